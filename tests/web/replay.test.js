// The page of `ahc vis`, used as a reader uses it.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Studio, drag, isInView, pixelsOf, pointIn, settle, textsOf } from "./harness.js";

const BOARD = ".panel canvas";
const SMALL_CELL = 96;
const studio = new Studio();
after(() => studio.close());

before(() => {
  studio.write("small.txt", "0 0\n0 0 1\n2 3 1\n4 5 5\n10 20 30\n40 5 60\n70 80 9\n");
  studio.write("a.txt", "DRD\n");
  studio.write("b.txt", "DDR\n");
  studio.run("ahc vis tiles small.txt a.txt --out small.html");
  studio.run("ahc gen tiles --seed 0 > in.txt && tiles_solver --work 60 < in.txt > out.txt");
  studio.run("ahc vis tiles in.txt out.txt --out full.html");
});

const scoreOn = async (page) => (await textsOf(page, ".score")).join();

async function smallCell(page, row, column) {
  const [x, y] = await pointIn(page, BOARD, 0.5, 0.5);
  return [x + (column - 1) * SMALL_CELL, y + (row - 1) * SMALL_CELL];
}

test("the last score is the scorer's, on both problems", async () => {
  studio.run("ahc gen maze --seed 1 > maze.txt && maze_solver --route < maze.txt > route.txt");
  studio.run("ahc vis maze maze.txt route.txt --out maze.html");
  for (const [file, operands] of [
    ["full.html", "tiles in.txt out.txt"],
    ["maze.html", "maze maze.txt route.txt"],
  ]) {
    const { score } = JSON.parse(studio.run(`ahc score ${operands} --json`));
    await studio.visit(file, async (page) => assert.equal(await scoreOn(page), score.toLocaleString("en-US")));
  }
});

test("keys, the number box and the slider move the running score", () =>
  studio.visit("small.html", async (page) => {
    for (const [key, score] of [
      ["ArrowLeft", "55"],
      ["Home", "10"],
      ["ArrowRight", "50"],
      ["Shift+ArrowRight", "135"],
    ]) {
      await page.keyboard.press(key);
      assert.equal(await scoreOn(page), score, key);
    }
    await page.locator(".position").click({ clickCount: 3, position: { x: 15, y: 15 } });
    await page.keyboard.type("2");
    assert.deepEqual(await textsOf(page, ".caption"), ["step 2 of 3 · 1 tile not reached yet · 2 tiles left out"]);
    await drag(page, await pointIn(page, ".slider", 0.66, 0.5), await pointIn(page, ".slider", 0, 0.5));
    assert.equal(await scoreOn(page), "10");
  }));

test("play runs at the chosen speed, pauses, and stops at the end", () =>
  studio.visit("full.html", async (page) => {
    const final = await scoreOn(page);
    await page.selectOption(".speed", "10");
    await page.click(".play");
    await page.waitForFunction(() => document.querySelector(".position").valueAsNumber >= 2);
    await page.keyboard.press("Space");
    const paused = await scoreOn(page);
    assert.notEqual(paused, final);
    await page.waitForTimeout(300);
    assert.equal(await scoreOn(page), paused);

    for (let notch = 0; notch < 6; notch++) await page.keyboard.press("ArrowUp");
    assert.equal(await page.inputValue(".speed"), "10000");
    await page.click(".play");
    await page.getByRole("button", { name: "Play" }).waitFor();
    assert.equal(await scoreOn(page), final);
  }));

test("the pointer tells of a cell, and a click goes to its step", () =>
  studio.visit("small.html", async (page) => {
    for (const [row, column, text] of [
      [0, 1, "(0, 1) · 20 points\nits tile is used at step 0"],
      [2, 0, "(2, 0) · 70 points\nleft out"],
      [1, 0, "(1, 0) · 40 points\nstep 1, score 50"],
    ]) {
      await page.mouse.move(...(await smallCell(page, row, column)));
      assert.deepEqual(await textsOf(page, ".tooltip"), [text]);
    }
    await page.mouse.click(...(await smallCell(page, 1, 0)));
    assert.equal(await scoreOn(page), "50");
  }));

test("the wheel zooms about the pointer, a drag pans, and 0 shows it all again", () =>
  studio.visit("full.html", async (page) => {
    const whole = await pixelsOf(page, BOARD);
    const point = await pointIn(page, BOARD, 0.403, 0.403);
    await page.mouse.move(...point);
    const pointed = await textsOf(page, ".tooltip");
    await page.mouse.wheel(0, -600);
    assert.deepEqual(await textsOf(page, ".tooltip"), pointed);
    await drag(page, point, [point[0] + 150, point[1] + 100]);
    assert.deepEqual(await textsOf(page, ".tooltip"), pointed);
    await page.mouse.move(0, 0);
    assert.notEqual(await pixelsOf(page, BOARD), whole);
    await page.keyboard.press("0");
    assert.equal(await pixelsOf(page, BOARD), whole);
  }));

test("a step looks the same from either direction", () =>
  studio.visit("full.html", async (page) => {
    const pictures = [];
    for (const steps of [["600"], ["3", "600"]]) {
      for (const step of steps) {
        await page.fill(".position", step);
        await settle(page);
      }
      pictures.push(await pixelsOf(page, BOARD));
    }
    assert.equal(pictures[0], pictures[1]);
  }));

test("two answers show where they differ", async () => {
  studio.run("ahc vis tiles small.txt a.txt --against b.txt --out two.html");
  await studio.visit("two.html", async (page) => {
    assert.equal(await scoreOn(page), "135,200");
    const summary = "They differ after step 1.\n1 cell only in a.txt\n1 cell only in b.txt";
    assert.deepEqual(await textsOf(page, ".summary"), [summary]);
    const highlighted = await pixelsOf(page, BOARD);
    await page.getByLabel("Show where they differ").uncheck();
    assert.notEqual(await pixelsOf(page, BOARD), highlighted);
    await page.getByText("Go to the first difference").click();
    assert.equal(await scoreOn(page), "55,120");
  });
});

test("a search is replayed by the keys and by dragging on its plot", async () => {
  studio.write("trace.tsv", "0.1\tD\n0.2\tDRD\n1\tDDR\n");
  studio.run("ahc vis tiles small.txt b.txt --trace trace.tsv --out search.html");
  await studio.visit("search.html", async (page) => {
    assert.equal(await scoreOn(page), "200");
    await page.keyboard.press("Home");
    assert.equal(await scoreOn(page), "50");
    const plot = ".search canvas";
    await drag(page, await pointIn(page, plot, 0.15, 0.5), await pointIn(page, plot, 0.6, 0.5));
    assert.deepEqual(await textsOf(page, ".panel h2"), ["The search at 0.200 s"]);
    assert.deepEqual(await textsOf(page, ".summary"), ["Since the previous answer: 2 new cells, score +85"]);
  });
});

test("the arrows move the timeline that was moved last, by whatever means", () =>
  studio.visit("search.html", async (page) => {
    const positions = async () => (await page.$$eval(".position", (boxes) => boxes.map((box) => box.value))).join();
    await page.mouse.click(...(await smallCell(page, 1, 0)));
    await page.keyboard.press("ArrowRight");
    assert.equal(await positions(), "2,2");
    const plot = ".search canvas";
    await drag(page, await pointIn(page, plot, 0.5, 0.5), await pointIn(page, plot, 0.6, 0.5));
    await page.keyboard.press("ArrowLeft");
    assert.equal(await positions(), "0,1");
  }));

test("late gains only zooms in, also when the trace starts late", async () => {
  studio.write("late.tsv", "1.5\tD\n1.7\tDRD\n2\tDDR\n");
  studio.run("ahc vis tiles small.txt b.txt --trace late.tsv --out late.html");
  await studio.visit("late.html", async (page) => {
    await page.getByLabel("late gains only").check();
    assert.equal(await page.$eval(".search canvas", (plot) => window.Chart.getChart(plot).scales.y.min), 135);
  });
});

test("the measures of a search are plotted below its score", async () => {
  studio.run("ahc run tiles 0 --strategy anneal --work 300000 --param report=yes --trace inside.tsv");
  studio.run("ahc vis --trace inside.tsv --out inside.html");
  await studio.visit("inside.html", async (page) => {
    const plot = "#measure-1 canvas";
    await page.locator("#measure-1 select").selectOption("new bests per second");
    assert.match((await textsOf(page, "#measure-1 .note")).join(), /anneal detour.*anneal bite/);
    const [atEnd, lastScore] = [await pixelsOf(page, plot), await scoreOn(page)];
    await drag(page, await pointIn(page, plot, 0.5, 0.5), await pointIn(page, plot, 0.3, 0.5));
    assert.notEqual(await scoreOn(page), lastScore);
    assert.notEqual(await pixelsOf(page, plot), atEnd);
  });
});

test("a fault is explained, and names stay text", async () => {
  const name = "<img src=x onerror=alert(1)>";
  studio.write(name, "D<");
  studio.run(`ahc vis tiles small.txt '${name}' --out wrong.html`, 1);
  await studio.visit("wrong.html", async (page) => {
    assert.deepEqual(await textsOf(page, ".panel h2"), [name]);
    assert.match((await textsOf(page, ".fault"))[0], /step 2: '<' \(U\+003C\) is not U, D, L or R/);
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("the theme follows the system until the button is pressed", () =>
  studio.visit(
    "small.html",
    async (page) => {
      assert.equal(await page.getAttribute("html", "data-theme"), "dark");
      const dark = await pixelsOf(page, BOARD);
      await page.getByText("Light theme").click();
      assert.equal(await page.getAttribute("html", "data-theme"), "light");
      assert.notEqual(await pixelsOf(page, BOARD), dark);
    },
    { colorScheme: "dark" },
  ));

test("a click on a 1000 x 1000 maze finds its cell", async () => {
  studio.run("ahc gen maze --seed 1 --set size=1000 > big.txt && ahc vis maze big.txt --out big.html");
  await studio.visit("big.html", async (page) => {
    await page.mouse.click(...(await pointIn(page, BOARD, 0.5, 0.5)));
    assert.match((await textsOf(page, ".tooltip"))[0], /^\((49|50)\d, (49|50)\d\)/);
  });
});

test("a failure shows its verdict and a score of 0, alone, beside another answer and in a trace", async () => {
  const crash = "ahc batch tiles --inputs cases --cmd 'echo DRD; exit 3' --name crash";
  studio.run(`mkdir cases && cp small.txt cases && ${crash}`, 1);
  studio.run("ahc vis crash --case small.txt --against b.txt --out crash.html");
  await studio.visit("crash.html", async (page) => {
    assert.equal(await scoreOn(page), "0,200");
    assert.deepEqual(await textsOf(page, ".fault"), ["RE (runtime error), score 0: exit status 3", ""]);
    assert.deepEqual(await textsOf(page, ".lead"), ["b.txt is ahead: crash failed with RE."]);
  });
  studio.write("wrong.tsv", "0.1\tDRU\n1\tDDR\n");
  studio.run("ahc vis tiles small.txt b.txt --trace wrong.tsv --out wrong-search.html");
  await studio.visit("wrong-search.html", async (page) => {
    await page.keyboard.press("Home");
    assert.equal(await scoreOn(page), "0");
    assert.match((await textsOf(page, ".fault"))[0], /^WA \(wrong answer\), score 0: step 3/);
  });
});

test("two answers are named, with who is ahead now and in the end", async () => {
  studio.run("ahc vis tiles small.txt a.txt --against b.txt --step 2 --out lead.html");
  await studio.visit("lead.html", async (page) => {
    const lead = "At step 2, b.txt is ahead of a.txt by 65. In the end, b.txt is ahead of a.txt by 65.";
    assert.deepEqual(await textsOf(page, ".lead"), [lead]);
    assert.ok((await textsOf(page, ".legend li")).includes("only in a.txt"));
  });
});

test("the keys do what the card says after any control is clicked", async () => {
  studio.run("ahc vis tiles small.txt a.txt --against b.txt --out keys.html");
  await studio.visit("keys.html", async (page) => {
    for (const control of await page.locator("button, input, select").filter({ visible: true }).all()) {
      for (const key of ["End", "Home", "ArrowUp", "Space"]) {
        await page.selectOption(".speed", "1");
        await page.fill(".position", "1");
        await control.click();
        if (await control.evaluate((clicked) => clicked.matches("select"))) await page.keyboard.press("Escape");
        const state = () =>
          page.evaluate(() => ({
            others: [document.documentElement.dataset.theme, document.querySelector(".differences input").checked],
            speed: document.querySelector(".speed").value,
            isPlaying: document.querySelector(".play").textContent === "Pause",
          }));
        const before = await state();
        await page.keyboard.press(key);
        const isPlaying = { Space: !before.isPlaying, ArrowUp: before.isPlaying }[key] ?? false;
        assert.deepEqual(await state(), { ...before, isPlaying, speed: key === "ArrowUp" ? "3" : "1" }, key);
        if (key === "End" || key === "Home") assert.equal(await scoreOn(page), key === "End" ? "135,200" : "10,10");
      }
    }
  });
});

test("a control that Tab reaches keeps its own keys", () =>
  studio.visit("small.html", async (page) => {
    for (const key of ["Tab", "Space"]) await page.keyboard.press(key);
    assert.equal(await page.getAttribute("html", "data-theme"), "dark");
    assert.deepEqual(await textsOf(page, ".play"), ["Play"]);
  }));

test("board, score and Play share the first view of a small window", async () => {
  studio.write("steps.tsv", "0.1\tD\n1\tDRD\n");
  studio.run("ahc vis tiles small.txt a.txt --trace steps.tsv --against b.txt --out crowded.html");
  for (const [width, height] of [
    [683, 650],
    [375, 667],
    [667, 375],
  ]) {
    for (const file of ["full.html", "crowded.html"]) {
      const check = async (page) => {
        for (const part of [BOARD, ".panel:last-child .score", ".timeline:last-child .play"])
          assert.ok(await isInView(page, part), `${part} of ${file} at ${width}`);
      };
      await studio.visit(file, check, { viewport: { width, height } });
    }
  }
});

test("a tap tells of a cell, and a pinch zooms", () =>
  studio.visit(
    "full.html",
    async (page) => {
      const [x, y] = await pointIn(page, BOARD, 0.5, 0.5);
      const columnAtTheRight = async () => {
        await page.touchscreen.tap(x + 120, y);
        assert.ok(await page.isVisible(".tooltip"), "the tap showed no cell");
        return Number((await textsOf(page, ".tooltip"))[0].match(/, (\d+)\)/)[1]);
      };
      assert.ok((await columnAtTheRight()) > 40);
      const session = await page.context().newCDPSession(page);
      for (const [type, reach] of [["touchStart", 20], ["touchMove", 50], ["touchMove", 100], ["touchEnd"]]) {
        const touchPoints = reach ? [-reach, reach].map((offset, id) => ({ x: x + offset, y, id })) : [];
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      assert.ok((await columnAtTheRight()) < 32);
    },
    { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true },
  ));

test("a swipe scrolls to the legend, until the board is zoomed", () =>
  studio.visit(
    "full.html",
    async (page) => {
      const session = await page.context().newCDPSession(page);
      const scrollAfterSwipe = async () => {
        await page.$eval(".player", (player) => player.scrollTo(0, 0));
        await settle(page);
        const [x, y] = await pointIn(page, BOARD, 0.5, 0.8);
        for (const [type, up] of [
          ["touchStart", 0],
          ["touchMove", 60],
          ["touchMove", 200],
          ["touchMove", 300],
        ])
          await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: y - up }] });
        await settle(page);
        await session.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
        return page.$eval(".player", (player) => player.scrollTop);
      };
      await page.keyboard.press("+");
      assert.equal(await scrollAfterSwipe(), 0);
      await page.keyboard.press("0");
      await scrollAfterSwipe();
      await page.waitForFunction(() => document.querySelector(".player").scrollTop > 100);
    },
    { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true },
  ));

test("moving through a search shows each answer whole, with no old tooltip", async () => {
  studio.write("whole.tsv", "0.1\tDRD\n1\tDDR\n");
  studio.run("ahc vis tiles small.txt b.txt --trace whole.tsv --out whole.html");
  await studio.visit("whole.html", async (page) => {
    await page.mouse.click(...(await smallCell(page, 1, 0)));
    assert.equal(await scoreOn(page), "50");
    await page.getByRole("slider", { name: "Search" }).press("ArrowLeft");
    assert.equal(await scoreOn(page), "135");
    assert.ok(await page.isHidden(".tooltip"));
  });
});

test("every maze of a file can be reached, with its keys and jumps", async () => {
  studio.write("mazes.txt", "2\n1 2 0\nSE\n1 6 1\nS3$#$E\n");
  studio.write("routes.txt", "1 R\n3 RR(0,4)R\n");
  studio.run("ahc vis maze mazes.txt routes.txt --out mazes.html");
  await studio.visit("mazes.html", async (page) => {
    await page.getByLabel("Maze").selectOption("2 of 2");
    assert.equal(await scoreOn(page), "3");
    await page.getByText("step 1: took key 3").click();
    assert.equal(await scoreOn(page), "1");
    for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    assert.match((await textsOf(page, ".caption"))[0], /^step 3 of 4 · portal jump \(adds no length\)/);
    const events = ["step 0: no keys", "step 1: took key 3", "step 3: jump from (0, 2) to (0, 4)"];
    assert.deepEqual(await textsOf(page, ".legend button"), events);
  });
});

test("a maze without a route has no length", async () => {
  studio.write("closed.txt", "1\n1 3 0\nS#E\n");
  studio.run("maze_solver < closed.txt | ahc vis maze closed.txt - --out closed.html");
  await studio.visit("closed.html", async (page) =>
    assert.deepEqual(await textsOf(page, ".score-name, .score"), ["", "no route"]),
  );
});
