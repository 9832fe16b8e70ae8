// The page of `ahc report`, used as a reader uses it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { Studio, closeCase, cutTexts, isInView, pixelsOf, pointIn, textsOf } from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const COMMENT = "</script><b>良い</b>";
const NAMES = "#scores tbody td:first-child";
const studio = new Studio();
after(() => studio.close());
let runs;

before(() => {
  const batch = "ahc batch tiles --seeds 0-5 --set n=12";
  studio.run(`${batch} --strategy greedy --name greedy --comment '${COMMENT}'`);
  studio.run(`${batch} --work 60 --name strip`);
  studio.run(`${batch} --cmd 'echo "<b>"' --name '${MARKUP}'`, 1);
  studio.run("ahc report --out report.html");
  runs = JSON.parse(studio.run("ahc compare --format json")).runs;
});

const casesOf = (run) => studio.run(`ahc export ${run} --format jsonl`).trim().split("\n").map(JSON.parse);

/** The series of a section's plot, each point with its place in the window. */
async function seriesOf(page, section) {
  await page.locator(`#${section}`).scrollIntoViewIfNeeded();
  return page.$eval(`#${section} canvas`, (canvas) => {
    const { data, scales } = window.Chart.getChart(canvas);
    const { left, top } = canvas.getBoundingClientRect();
    const place = (x, y) => [left + scales.x.getPixelForValue(x), top + scales.y.getPixelForValue(y)];
    return data.datasets.map((series) => series.data.map(({ x, y }) => ({ x, y, place: place(x, y) })));
  });
}

async function clickHeatCell(page, row, column) {
  const [left, top] = await pointIn(page, "#heat canvas", 0, 0);
  await page.mouse.click(left + 60 * (column + 0.5), top + 20 * (row + 0.5));
}

test("the table has the totals of ahc compare, keeps text as text, and sorts", () =>
  studio.visit("report.html", async (page) => {
    assert.deepEqual(await textsOf(page, NAMES), ["strip", "greedy", MARKUP]);
    const totals = runs.map(({ total }) => total).sort((a, b) => b - a);
    const shown = await textsOf(page, "#scores tbody td:nth-child(3)");
    assert.equal(shown.join(" ").replaceAll(",", ""), totals.join(" "));
    assert.ok((await textsOf(page, "#scores td")).includes(COMMENT));
    assert.equal(await page.locator("img, b").count(), 0);

    await page.getByRole("button", { name: "failures" }).click();
    assert.equal((await textsOf(page, NAMES))[0], MARKUP);
    await page.getByRole("button", { name: "total" }).dblclick();
    assert.deepEqual(await textsOf(page, NAMES), [MARKUP, "greedy", "strip"]);
  }));

test("paired differences follow the baseline", () =>
  studio.visit("report.html", async (page) => {
    await page.getByLabel("Baseline").selectOption("greedy");
    assert.deepEqual(await textsOf(page, "#paired td:last-child"), ["better", "6 new failures, worse"]);
    const [[mean], [low, high]] = await seriesOf(page, "paired");
    const meanOf = (name) => runs.find((run) => run.name === name).mean;
    assert.ok(Math.abs(mean.x - (meanOf("strip") - meanOf("greedy"))) < 0.01);
    assert.ok(low.x < mean.x && mean.x < high.x);
  }));

test("the plots hold the runs' scores, and follow the reader's choices", () =>
  studio.visit("report.html", async (page) => {
    const scores = casesOf("strip").map(({ score }) => score);
    const sorted = scores.toSorted((a, b) => a - b);
    const heights = async (section) => (await seriesOf(page, section))[0].map(({ y }) => y);
    assert.deepEqual(await heights("time"), scores);
    assert.deepEqual(await heights("sorted"), sorted);
    assert.equal((await seriesOf(page, "boxes"))[0][0].x, (sorted[2] + sorted[3]) / 2);
    assert.equal((await heights("progress")).length, 3);

    await page.locator("#features select").selectOption("N");
    assert.ok((await seriesOf(page, "features"))[0].every(({ x }) => x === 12));
    await page.selectOption("#measure", "relative");
    assert.deepEqual(await heights("time"), Array(6).fill(100));
    await page.getByRole("checkbox", { name: "strip" }).uncheck();
    assert.ok((await heights("time")).every((percent) => percent < 100));

    const light = await pixelsOf(page, "#progress canvas");
    await page.getByText("Dark theme").click();
    assert.notEqual(await pixelsOf(page, "#progress canvas"), light);
  }));

test("a cell of the heat map opens its case, alone or beside another run", () =>
  studio.visit("report.html", async (page) => {
    const scores = ["greedy", "strip"].map((run) => casesOf(run)[4].score.toLocaleString("en-US"));
    await clickHeatCell(page, 1, 4);
    assert.deepEqual(await textsOf(page, "#case .score"), [scores[0]]);
    await page.getByLabel("Beside").selectOption("strip");
    assert.deepEqual(await textsOf(page, "#case .score"), scores);
    const [command] = await textsOf(page, "#case code");
    assert.ok(studio.run(command).includes(`score ${scores[0].replace(",", "")},`));
    await closeCase(page);

    await page.locator("#heat .scroll").focus();
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    assert.match((await textsOf(page, "#case .fault"))[0], /'<' \(U\+003C\) is not U, D, L or R/);
  }));

test("a point of a plot opens its case", () =>
  studio.visit("report.html", async (page) => {
    await page.locator("#features select").selectOption("points");
    await page.mouse.click(...(await seriesOf(page, "features"))[0][2].place);
    await page.getByRole("heading", { name: /^strip, seed 2/ }).waitFor();
  }));

test("only a sweep of speed or work gets a plot of the score against the speed", async () => {
  await studio.visit("report.html", async (page) => assert.ok(await page.locator("#speed").isHidden()));
  const own = new Studio();
  try {
    const sweep = own.run(
      "ahc batch tiles --seeds 0-5 --strategy anneal --work 100,200,800 && ahc report --out s.html",
    );
    const { runs: swept } = JSON.parse(own.run("ahc compare --format json"));
    const gain = (run) => 100 * (10 ** (swept[run].log - swept[0].log) - 1);
    await own.visit("s.html", async (page) => {
      const [points] = await seriesOf(page, "speed");
      assert.deepEqual(
        points.map(({ x, y }) => [x, y.toFixed(1)]),
        [1, 2, 8].map((speed, run) => [speed, gain(run).toFixed(1)]),
      );
      assert.ok(sweep.includes((await textsOf(page, "#speed .note"))[0]));
    });
  } finally {
    await own.close();
  }
});

test("a report without pictures says so", async () => {
  studio.run("ahc report strip --pictures 0 --out bare.html");
  await studio.visit("bare.html", async (page) => {
    assert.match((await textsOf(page, "#heat .pictures"))[0], /0 of the 6 answers/);
    await clickHeatCell(page, 0, 0);
    assert.match((await textsOf(page, "#case .stage"))[0], /not in the file/);
  });
});

test("a build without Chart.js still gives tables and pictures", async () => {
  const withLibrary = readFileSync(studio.path("report.html"), "utf8");
  studio.write("plain.html", withLibrary.replace(/<script>.*?<\/script>/s, ""));
  await studio.visit("plain.html", async (page) => {
    assert.match(await page.getAttribute("#time .plot", "data-missing"), /install libjs-chart.js/);
    await clickHeatCell(page, 0, 0);
    assert.equal((await textsOf(page, "#case .score")).length, 1);
  });
});

test("menus and figures agree after Back and after a reload", () =>
  studio.visit("report.html", async (page) => {
    await page.getByLabel("Baseline").selectOption("greedy");
    await page.goto("about:blank");
    for (const move of ["goBack", "reload"]) {
      await page[move]();
      assert.deepEqual(await textsOf(page, "#paired option:checked"), ["greedy"]);
      assert.equal((await textsOf(page, "#paired th"))[0], "against greedy");
    }
  }));

test("worst first is by the chosen run, for the keyboard too", () =>
  studio.visit("report.html", async (page) => {
    const bests = casesOf("strip").map(({ score }) => score);
    const shares = casesOf("greedy").map(({ score }, seed) => score / bests[seed]);
    const worstFirst = [...shares.keys()].sort((a, b) => shares[a] - shares[b]);
    await page.locator("#heat").getByRole("button", { name: "greedy" }).press("Enter");
    await page.locator("#heat .scroll").press("Enter");
    for (const seed of worstFirst) {
      assert.match((await textsOf(page, "#case > header h2"))[0], new RegExp(`^greedy, seed ${seed}:`));
      await page.keyboard.press("n");
    }
  }));

test("the dialog of a small window has board, score and Play in view", async () => {
  for (const width of [760, 375]) {
    const check = async (page) => {
      await clickHeatCell(page, 0, 0);
      await page.getByLabel("Beside").selectOption("greedy");
      await textsOf(page, "#case");
      for (const part of [".panel canvas", ".panel:last-child .score", ".play", "#case .close"])
        assert.ok(await isInView(page, part), `${part} at ${width}`);
    };
    await studio.visit("report.html", check, { viewport: { width, height: 650 } });
  }
});

test("the runs of a sweep have labels that differ, and whole verdicts", async () => {
  const sweep = "--param starting_temperature=100,1000 --param final_temperature=1,10 --name annealing-experiment";
  studio.run(`ahc batch tiles --seeds 0-2 --set n=6 --cmd true ${sweep} && ahc report last~3..last --out sweep.html`);
  await studio.visit("sweep.html", async (page) => {
    const ticks = await page.$eval("#boxes canvas", (canvas) => window.Chart.getChart(canvas).scales.y.ticks);
    for (const labels of [await textsOf(page, "#heat .names li"), ticks.map(({ label }) => label)])
      assert.equal(new Set(labels.filter((label) => label.length <= 30)).size, 4);
    assert.ok(await page.$eval("#paired .scroll", (box) => box.scrollWidth <= box.clientWidth));
  });
});

test("no width of the window cuts a number, a name or a verdict", async () => {
  const sweep = "--param beam_width=2,20,200 --param evaluation_noise=1,10 --name beam-search-with-a-long-name";
  studio.run(`ahc batch tiles --seeds 0-2 --set n=6 --cmd true ${sweep} && ahc report last~5..last --out long.html`);
  for (const [file, width] of [390, 480, 600, 800].flatMap((width) => [
    ["long.html", width],
    ["report.html", width],
  ])) {
    const check = async (page) => {
      assert.deepEqual(await cutTexts(page), [], `${file} at ${width}`);
      const names = await textsOf(page, "#heat .names li");
      assert.equal(new Set(names).size, names.length);
      await page.locator("#heat .scroll").press("Enter");
      await page.locator(".score").waitFor();
      assert.deepEqual(await cutTexts(page, "#case"), [], `a case of ${file} at ${width}`);
    };
    await studio.visit(file, check, { viewport: { width, height: 800 } });
  }
});

test("progress has no false record, failures are marked, and lower is better", async () => {
  const tools = ['generator = "echo {seed}"', 'scorer = "cat {answer}"', 'objective = "min"', "time_limit = 100"];
  studio.write("ahc.toml", ["[problems.cost]", ...tools].join("\n"));
  const batch = "ahc batch cost --seeds 0-5 --name";
  studio.run(`${batch} first --cmd 'echo 50' && ${batch} long --cmd 'echo 10' --no-best`);
  studio.run("ahc batch cost --seeds 0-1 --name trial --cmd 'echo 20'");
  studio.run(`${batch} second --cmd 'echo 40' && ${batch} broken --cmd 'read s; [ $s != 3 ] && echo 45'`, 1);
  studio.run("ahc report first..broken --pictures 0 --out cost.html");
  await studio.visit("cost.html", async (page) => {
    const [, hollow, records, meanless] = await seriesOf(page, "progress");
    assert.deepEqual(
      records.map(({ y }) => y),
      [50, 50, 50, 40, 40],
    );
    assert.deepEqual([hollow.length, meanless.length], [2, 1]);
    await page.getByRole("checkbox", { name: "broken" }).check();
    assert.equal((await seriesOf(page, "time")).at(-1).length, 1);
    const title = await page.$eval("#time canvas", (plot) => window.Chart.getChart(plot).options.scales.y.title.text);
    assert.equal(title, "score (lower is better)");
    await page.locator("#failures a").click();
    assert.deepEqual(await textsOf(page, "#case .fault"), ["RE, score 0: exit status 1"]);
  });
});

test("a contest's own picture is shown, in a sandbox", async () => {
  const picture = "<svg><text>drawn</text></svg>";
  studio.write("judge.sh", `#!/bin/sh\necho '${picture}' > vis.html\necho "Score = $(cat "$2")"\n`);
  const tools = ['generator = "echo {seed}"', 'scorer = "./judge.sh {input} {answer}"', 'objective = "max"'];
  studio.write("ahc.toml", ["[problems.echo]", ...tools].join("\n"));
  studio.run("ahc batch echo --seeds 1-2 --cmd cat --name echoed && ahc report echoed --out contest.html");
  await studio.visit("contest.html", async (page) => {
    await clickHeatCell(page, 0, 1);
    assert.equal(await page.frameLocator("#case iframe").locator("text").textContent(), "drawn");
    assert.equal(await page.getAttribute("#case iframe", "sandbox"), "");
  });
});

test("pictures are compressed, and the runs share the room with their worst cases", async () => {
  // Each picture has 3 MB, and about 90 kB of it cannot be compressed.
  const noise = "head -c 66000 /dev/urandom | base64; head -c 3000000 /dev/zero | tr '\\0' ' '";
  const picture = `{ echo "<svg><text>drawn $(cat "$2")</text></svg><!--"; ${noise}; echo '-->'; } > vis.html`;
  studio.write("judge.sh", `#!/bin/sh\n${picture}\necho "Score = $(cat "$2")"\n`);
  for (const [name, score] of [
    ["top", "100"],
    ["rising", "10 + s"],
    ["falling", "50 - s"],
  ])
    studio.run(`ahc batch echo --seeds 1-9 --name ${name} --cmd 'read s; echo $((${score}))'`);
  studio.run("ahc report top rising falling --pictures 1 --out shared.html");
  await studio.visit("shared.html", async (page) => {
    const url = page.url();
    for (const [run, seed, score] of [
      ["best", 1, 100],
      ["rising", 1, 11],
      ["falling", 9, 41],
      ["best", 9, 100],
    ]) {
      await page.goto(`${url}#run=${run}&case=${seed}`);
      await page.locator("#case iframe").last().contentFrame().getByText(`drawn ${score}`).waitFor();
    }
    await page.goto(`${url}#run=rising&case=9`);
    await page.getByText("it is not in the file").waitFor();
  });
});
