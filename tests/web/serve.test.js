// The page of `ahc serve`, and a contest's web visualizer in it, used as a reader uses them.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Studio, isInView, sees, setUpContest, settle, textsOf, visualizer } from "./harness.js";

const NOT_FOUND = /status of 404/;
const studio = new Studio();
after(() => studio.close());
let url;

before(async () => {
  setUpContest(studio);
  studio.run("ahc batch --seeds 1-3 --cmd 'echo 2' --name steady");
  studio.run(`ahc batch --seeds 1-3 --cmd 'read s; echo "<b>log $s" >&2; [ $s != 2 ] && echo $s' --name shaky`, 1);
  ({ url } = await studio.serve());
});

test("every view has an address that reloads, and Back returns", () =>
  studio.visit(url, async (page) => {
    for (const run of ["steady", "shaky"]) await page.getByLabel(`Compare ${run}`).check();
    await page.getByRole("button", { name: "Compare" }).click();
    await sees(page, "-solver = echo 2");
    await page.locator("#failures a").click();
    await page.reload();
    await page.getByLabel("Standard error of shaky").getByText("<b>log 2").waitFor();
    assert.deepEqual(await textsOf(page, "#case .fault"), ["RE (runtime error), score 0: exit status 1: <b>log 2"]);
    await page.goBack();
    await page.locator("#case").waitFor({ state: "hidden" });
    assert.equal((await textsOf(page, "#paired th"))[0], "against steady");
    await page.goBack();
    assert.ok(await page.getByLabel("Compare shaky").isChecked());
    await page.getByRole("link", { name: "shaky" }).click();
    await page.locator("#cases").getByText("The worst first.").waitFor();
    assert.deepEqual(await textsOf(page, "#cases a"), ["2", "1", "3"]);
  }));

test("a case opens in the web visualizer, which moves through the cases beside another run", () =>
  studio.visit(`${url}#runs=2&run=2&case=1`, async (page) => {
    await sees(visualizer(page), "1 gives 1");
    await page.getByRole("button", { name: "Next case" }).click();
    await sees(visualizer(page), "3 gives 3");
    await page.getByLabel("Beside").selectOption("1");
    await sees(visualizer(page, 1), "3 gives 2");
    assert.deepEqual(await textsOf(page, ".lead"), ["shaky is ahead of steady by 1."]);
    await page.keyboard.press("Space");
    for (const at of [0, 1]) await visualizer(page, at).getByRole("button", { name: "playing" }).waitFor();
    await page.getByLabel("Picture").selectOption("local");
    await sees(page.locator("iframe.picture").first().contentFrame(), "drawn 3");
  }));

test("Next follows the table that the reader came from", () =>
  studio.visit(`${url}#runs=1,2`, async (page) => {
    const labels = await page
      .locator("#cases a")
      .first()
      .waitFor()
      .then(() => textsOf(page, "#cases a"));
    assert.deepEqual(labels, ["2", "1", "3"]);
    await page.locator("#cases a").first().click();
    for (const label of labels) {
      await page.getByRole("heading", { name: `shaky, seed ${label}:` }).waitFor();
      await sees(visualizer(page), label === "2" ? "2 gives" : `${label} gives ${label}`);
      await page.keyboard.press("n");
    }
    await page.getByRole("button", { name: "Close" }).click();
    await page.locator("#failures a").click();
    await sees(page, "1 of 1");
  }));

test("on a small window the web visualizer's Play and picture are in view", () =>
  studio.visit(
    `${url}#runs=1&run=1&case=1`,
    async (page) => {
      await sees(visualizer(page), "1 gives 2");
      const frame = page.frames().at(-1);
      for (const [width, height] of [
        [683, 650],
        [667, 375],
        [375, 667],
      ]) {
        await page.setViewportSize({ width, height });
        await settle(page);
        await frame.waitForFunction(() => {
          const [picture, play] = ["svg", "#play"].map((part) => document.querySelector(part).getBoundingClientRect());
          return play.top >= 0 && picture.bottom <= innerHeight && picture.right <= innerWidth;
        });
        assert.ok(await isInView(page, "iframe.web"));
      }
    },
    { viewport: { width: 683, height: 650 } },
  ));

test("the web visualizer cannot read the workspace", () =>
  studio.visit(
    `${url}#runs=1&run=1&case=1`,
    async (page) => {
      await sees(visualizer(page), "1 gives 2");
      const attempts = await page
        .frames()
        .at(-1)
        .evaluate(async (dashboard) => {
          const tries = [() => fetch(`${dashboard}api/pulse`), async () => parent.document.title];
          return (await Promise.allSettled(tries.map((attempt) => attempt()))).map(({ status }) => status);
        }, url);
      assert.deepEqual(attempts, ["rejected", "rejected"]);
    },
    { expected: /Content Security Policy/ },
  ));

test("a running batch fills in, and a removed run is explained", () =>
  studio.visit(
    url,
    async (page) => {
      const gate = studio.path("gate");
      const batch = studio.start(
        `ahc batch --seeds 1-2 --name late --cmd 'read s; until [ $s = 1 -o -e "${gate}" ]; do sleep 0.1; done; echo 1'`,
      );
      await page.getByRole("cell", { name: "1 of 2" }).waitFor();
      await page.getByRole("link", { name: "late" }).click();
      await page.locator("#scores").getByRole("cell", { name: "1 of 2" }).waitFor();
      await page.locator("#cases a").waitFor();
      studio.write("gate", "");
      await page.locator("#cases a").nth(1).waitFor();
      await batch.ended;
      studio.run("ahc rm late");
      await page.getByRole("alert").getByText("It may have been removed").waitFor();
      await page.goto(`${url}#ticked=1,3`);
      await page.getByRole("link", { name: "steady" }).waitFor();
      assert.ok(await page.getByRole("button", { name: "Compare" }).isDisabled());
    },
    { expected: NOT_FOUND },
  ));

test("a study's trials are listed", () => {
  studio.run("ahc tune --seeds 1-2 --cmd 'echo ${AHC_PARAM_x:-1}' --space x=1..9 --trials 3 --fresh 0 --name search");
  return studio.visit(url, async (page) => {
    await page.getByRole("link", { name: "search" }).click();
    await sees(page, "Study search");
    assert.deepEqual(await textsOf(page, "#trials td:first-child"), ["2", "1", "0"]);
  });
});

test("ahc vis --web replays a search in the web visualizer, and a page shows it with the local tool", async () => {
  studio.write("trace.tsv", "0.1\t4\n0.2\t7\n");
  studio.run("ahc run 1 --cmd 'echo 7' && ahc vis --trace trace.tsv --against steady --out search.html");
  const server = await studio.serve("ahc vis --web --port 0 --trace trace.tsv");
  await studio.visit(server.url, async (page) => {
    await sees(visualizer(page), "1 gives 7");
    await page.keyboard.press("ArrowLeft");
    await sees(visualizer(page), "1 gives 4");
  });
  await studio.visit("search.html", async (page) => {
    const picture = page.locator(".panel").first().locator("iframe").last();
    await picture.contentFrame().getByText("drawn 7").click();
    await page.waitForFunction(() => document.activeElement.matches(".player"));
    await page.keyboard.press("Home");
    await sees(picture.contentFrame(), "drawn 4");
    assert.deepEqual(await textsOf(page, ".score"), ["4", "2"]);
  });
});

test("a web visualizer that fails gives way to the local picture, with the reason", () => {
  studio.run("rm web/stand_in.js");
  return studio.serve().then((server) =>
    studio.visit(
      `${server.url}#runs=1&run=1&case=1`,
      async (page) => {
        await sees(page.frameLocator("iframe.picture"), "drawn 2");
        assert.match((await textsOf(page, ".remark"))[0], /^The web visualizer is not shown: it could not load/);
      },
      { expected: NOT_FOUND },
    ),
  );
});
