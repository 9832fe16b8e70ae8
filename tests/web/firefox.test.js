// The main paths once more, in the system's Firefox. Playwright drives only its own build of it, so this uses Puppeteer.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { Studio, findProgram, setUpContest, settle } from "./harness.js";

const PATIENCE_MS = 120_000;
const studio = new Studio();
const errors = [];
let page;

before(async () => {
  const executablePath = findProgram("firefox-esr", "firefox");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: PATIENCE_MS });
  page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(error.message));
});

after(async () => {
  await page?.browser().close();
  await studio.close();
});

async function textOf(selector) {
  await settle(page);
  return page.$eval(selector, (found) => found.value ?? found.textContent);
}

test("a replay follows the keys, also from a menu", async () => {
  studio.write("small.txt", "0 0\n0 0 1\n2 3 1\n4 5 5\n10 20 30\n40 5 60\n70 80 9\n");
  studio.run("echo DRD | ahc vis tiles small.txt - --out small.html");
  await page.goto(pathToFileURL(studio.path("small.html")).href);
  assert.equal(await textOf(".score"), "135");
  await page.focus(".speed");
  for (const key of ["ArrowUp", "Home"]) await page.keyboard.press(key);
  assert.deepEqual([await textOf(".score"), await textOf(".speed"), errors], ["10", "3", []]);
});

test("the dashboard leads to a case in the web visualizer", async () => {
  setUpContest(studio);
  studio.run("ahc batch --seeds 1-2 --cmd cat --name echoed");
  await page.goto((await studio.serve()).url);
  for (const link of ["#leaderboard a", "#cases tr:last-child a"]) await page.locator(link).click();
  const frame = await page.waitForFrame((candidate) => candidate.url().includes("index.html"));
  await frame.waitForFunction(() => document.querySelector("#result")?.textContent === "2 gives 2");
  assert.deepEqual([await textOf("#case .score"), errors], ["2", []]);
});
