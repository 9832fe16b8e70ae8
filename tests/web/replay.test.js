// The page of `ahc vis`, used as a reader uses it.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Studio, drag, pixelsOf, pointIn, settle, textsOf } from "./harness.js";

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
    assert.deepEqual(await textsOf(page, ".caption"), ["step 2 of 3 · 3 tiles left out"]);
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
    const summary = "They part after step 1.\n1 cell only in a.txt\n1 cell only in b.txt";
    assert.deepEqual(await textsOf(page, ".summary"), [summary]);
    const highlighted = await pixelsOf(page, BOARD);
    await page.getByLabel("Show where they differ").uncheck();
    assert.notEqual(await pixelsOf(page, BOARD), highlighted);
    await page.getByText("Go to where they part").click();
    assert.equal(await scoreOn(page), "50,50");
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
    assert.deepEqual(await textsOf(page, ".summary"), ["Since the answer before: 2 new cells, score +85"]);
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
