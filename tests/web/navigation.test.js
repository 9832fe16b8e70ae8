// The dashboard follows its reader: through sorts, reloads, Back, ticks, keys, and a server that comes and goes.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Studio, closeCase, cutTexts, sees, setUpContest, textsOf, visualizer } from "./harness.js";

const NO_SERVER = /ERR_CONNECTION|ERR_EMPTY_RESPONSE/;
const studio = new Studio();
after(() => studio.close());
let url;

before(async () => {
  setUpContest(studio);
  studio.run("ahc batch --seeds 1-20 --cmd cat --name rising");
  studio.run("ahc batch --seeds 1-20 --cmd 'read s; echo $((100 - s))' --name falling");
  ({ url } = await studio.serve());
});

const showsSeed = (page, seed) => page.getByRole("heading", { name: `seed ${seed}:` }).waitFor();

test("N follows a table as it is sorted, and Back does not open closed cases", () =>
  studio.visit(url, async (page) => {
    await page.getByRole("link", { name: "rising" }).click();
    await page.locator("#cases").getByRole("button", { name: "score" }).click();
    for (const picture of ["local", ""]) {
      await page.locator("#cases a").first().click();
      await showsSeed(page, 20);
      await page.getByLabel("Picture").selectOption(picture);
      await page.keyboard.press("N");
      await showsSeed(page, 19);
      await closeCase(page);
      assert.equal(page.url().includes("picture=local"), picture === "local");
    }
    await page.goBack();
    await page.getByRole("heading", { name: "Leaderboard" }).waitFor();
  }));

test("a step to the next case changes the history once, since browsers limit that", () =>
  studio.visit(`${url}#runs=1&run=1&case=1`, async (page) => {
    const stepTo = (seed) => page.keyboard.press("n").then(() => showsSeed(page, seed));
    await showsSeed(page, 1);
    await stepTo(2);
    const counter = await page.evaluateHandle(() => {
      const counter = { changes: 0 };
      window.navigation.addEventListener("currententrychange", () => counter.changes++);
      return counter;
    });
    for (const seed of [3, 4, 5]) await stepTo(seed);
    assert.deepEqual(await counter.jsonValue(), { changes: 3 });
  }));

test("each view keeps its own sort, rows and scroll, and the theme stays", () =>
  studio.visit(`${url}#runs=1,2`, async (page) => {
    const state = async () => {
      await page.locator("#cases a").first().waitFor();
      const [cases, theme] = [await textsOf(page, "#cases a"), await page.getAttribute("html", "data-theme")];
      return { first: cases[0], rows: cases.length, theme, top: await page.evaluate(() => scrollY) };
    };
    await sees(page, "-solver = cat");
    await page.getByText("Dark theme").click();
    await page.locator("#cases").getByRole("button", { name: "case", exact: true }).click();
    await page.getByText("Show all 20 rows").click();
    await page.evaluate(() => scrollTo(0, 1700));
    await page.waitForFunction(() => history.state.scrolls[0][1] === 1700);
    const chosen = { first: "20", rows: 20, theme: "dark", top: 1700 };
    await page.reload();
    await sees(page, "-solver = cat");
    assert.deepEqual(await state(), chosen);

    await page.evaluate(() => (location.hash = "runs=1"));
    await page.getByText("The worst first.").waitFor();
    assert.deepEqual(await state(), { first: "1", rows: 15, theme: "dark", top: 0 });
    await page.goBack();
    await sees(page, "-solver = cat");
    assert.deepEqual(await state(), chosen);
  }));

test("an address may name the best run", () =>
  studio.visit(`${url}#runs=best&run=best&case=3`, async (page) => {
    await sees(visualizer(page), "3 gives 97");
    await page.goto(`${url}#runs=rising&run=rising&case=4&beside=best`);
    await sees(visualizer(page, 1), "4 gives 96");
  }));

test("a loading visualizer says so, and keys leave its picture in view", () =>
  studio.visit(`${url}#runs=1`, async (page) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/*.wasm", (route) => held.then(() => route.continue()));
    await page.locator("#cases a").first().click();
    await page.locator(".frame[aria-busy=true]").waitFor();
    release();
    await sees(visualizer(page), "1 gives 1");
    await page.locator("[aria-busy=true]").waitFor({ state: "detached" });

    const frame = page.frames().at(-1);
    const isInView = () => {
      const [play, picture] = ["#play", "svg"].map((part) => document.querySelector(part).getBoundingClientRect());
      return play.top >= 0 && picture.bottom <= innerHeight;
    };
    await frame.waitForFunction(isInView);
    await visualizer(page).locator("#turn").click();
    await page.keyboard.press("Space");
    await visualizer(page).getByRole("button", { name: "playing" }).waitFor();
    for (let presses = 0; presses < 12; presses++) {
      await page.keyboard.press("Tab");
      assert.ok(await frame.evaluate(isInView));
    }
    await page.getByLabel("Beside").focus();
    for (const key of ["ArrowDown", "n"]) await page.keyboard.press(key);
    await sees(visualizer(page, 1), "2 gives 98");
  }));

test("a case and a diff load when the server is back", async () => {
  let server = await studio.serve();
  const whileAway = async (page, act) => {
    server.kill();
    await server.ended;
    await act();
    await page.locator("#case[open], #sources").getByText("The server does not answer").waitFor();
    server = await studio.serve(`ahc serve --port ${new URL(server.url).port}`);
  };
  const read = async (page) => {
    await sees(page, "-solver = cat");
    await whileAway(page, () => page.getByLabel("Baseline").selectOption("falling"));
    await sees(page, "+solver = cat");
    await page.locator("#cases a").first().click();
    await sees(visualizer(page), "1 gives 1");
    await whileAway(page, () => page.keyboard.press("n"));
    await sees(visualizer(page), "2 gives 2");
  };
  await studio.visit(`${server.url}#runs=1,2`, read, { expected: NO_SERVER });
});

test("a running batch comes beside a case when it reaches it", async () => {
  const gate = studio.path("gate");
  const solver = `until [ -e "${gate}" ]; do sleep 0.1; done; echo 7`;
  const batch = studio.start(`ahc batch --seeds 1-2 --name slow --cmd '${solver}'`);
  await studio.visit(`${url}#runs=1&run=1&case=2`, async (page) => {
    await page.getByLabel("Beside").selectOption("slow");
    await page.getByText("has no answer to this input yet").waitFor();
    studio.write("gate", "");
    await sees(visualizer(page, 1), "2 gives 7");
  });
  await batch.ended;
});

test("a ticked run stays listed, a duel has one row, and a phone shows all of it", () =>
  studio.visit(
    url,
    async (page) => {
      await page.getByLabel("Compare rising").check();
      studio.run("ahc batch --seeds 1 --cmd 'echo 1' --param x=1,2,3,4,5,6,7,8,9,10,11,12,13,14 --name many");
      studio.run("ahc duel --cmd 'echo $AHC_PARAM_x' --param x=1,2 --name pair");
      const duel = page.getByRole("row").filter({ hasText: " vs " }).filter({ hasText: "the second wins" });
      await duel.getByRole("checkbox").check();
      assert.deepEqual(await cutTexts(page), []);
      await page.setViewportSize({ width: 900, height: 800 });
      await page.locator("#leaderboard .scroll:not(.wrapped)").waitFor();
      await page.getByRole("button", { name: "Compare" }).click();
      await page.getByText("3 runs on").waitFor();
      assert.equal(new URL(page.url()).hash, "#runs=1,18,19");
    },
    { viewport: { width: 390, height: 800 } },
  ));
