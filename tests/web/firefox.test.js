// The main paths once more, in Firefox.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Studio, launchFirefox, setUpContest, textsOf } from "./harness.js";

/** Firefox cannot be told to pretend these. */
const AS_IT_IS = { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null };
const studio = new Studio({ launch: launchFirefox });
after(() => studio.close());

test("a replay follows the keys, also from a menu", async () => {
  studio.write("small.txt", "0 0\n0 0 1\n2 3 1\n4 5 5\n10 20 30\n40 5 60\n70 80 9\n");
  studio.run("echo DRD | ahc vis tiles small.txt - --out small.html");
  await studio.visit(
    "small.html",
    async (page) => {
      assert.deepEqual(await textsOf(page, ".score"), ["135"]);
      await page.focus(".speed");
      for (const key of ["ArrowUp", "Home"]) await page.keyboard.press(key);
      assert.deepEqual([await textsOf(page, ".score"), await page.inputValue(".speed")], [["10"], "3"]);
    },
    AS_IT_IS,
  );
});

test("the dashboard leads to a case in the web visualizer", async () => {
  setUpContest(studio);
  studio.run("ahc batch --seeds 1-2 --cmd cat --name echoed");
  await studio.visit(
    (await studio.serve()).url,
    async (page) => {
      await page.getByRole("link", { name: "echoed" }).click();
      await page.locator("#cases a").last().click();
      await page.frameLocator("iframe.web").getByText("2 gives 2").waitFor();
      assert.deepEqual(await textsOf(page, "#case .score"), ["2"]);
    },
    AS_IT_IS,
  );
});
