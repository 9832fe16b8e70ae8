// Times `ahc serve` in the workspace that tests/benchmarks/history.py makes, and prints rows of a Markdown table.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Studio, settle } from "./harness.js";

const WATCHED_SECONDS = 45;
const TICKS_A_SECOND = Number(execFileSync("getconf", ["CLK_TCK"]));
const studio = new Studio(process.argv[2]);
const row = (what, figure) => console.log(`| ${what} | ${figure} |`);

async function medianSeconds(work) {
  const samples = [];
  for (let round = 0; round < 5; round++) {
    const began = await work(round);
    samples.push((performance.now() - began) / 1000);
  }
  return `${samples.sort((a, b) => a - b)[2].toFixed(2)} s`;
}

function serverSeconds({ pid }) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
  return (user + system) / TICKS_A_SECOND;
}

async function browserSeconds(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

async function timeViews(page, url) {
  const load = (address, selector) => async () => {
    await page.goto("about:blank");
    const began = performance.now();
    await page.goto(url + address);
    await page.waitForFunction((wanted) => document.querySelector(wanted), selector);
    await settle(page);
    return began;
  };
  row("The leaderboard appears", await medianSeconds(load("", "#leaderboard tbody tr")));
  row("Two runs are compared", await medianSeconds(load("#runs=1,250", "#cases tbody tr")));
  row("One run's cases appear", await medianSeconds(load("#runs=1", "#cases tbody tr")));
  const openCase = async (round) => {
    await page.keyboard.press("Escape");
    const began = performance.now();
    await page.locator("#cases a").nth(round).dispatchEvent("click");
    await page.waitForFunction(() => document.querySelector("#case .panel canvas"));
    await settle(page);
    return began;
  };
  row("A case opens", await medianSeconds(openCase));
}

/** Each case notes when it ends, and the page when its table shows a higher count. */
async function watchBatch(page, server, name, address) {
  const solver = `sleep 0.03; date +%s%3N >> "${studio.path(name)}.log"`;
  const batch = studio.start(`ahc batch tiles --set n=8 --seeds 1-2000 --jobs 1 --name ${name} --cmd '${solver}'`);
  await sleep(3000);
  await page.goto("about:blank");
  await page.goto(server.url + address);
  await sleep(2000);
  await page.evaluate((run) => {
    window.sightings = [];
    const table = document.querySelector(":is(#leaderboard, #report-view:not([hidden]) #scores):not([hidden]) table");
    const column = [...table.rows[0].cells].findIndex((cell) => cell.textContent === "cases");
    const count = () =>
      parseInt([...table.rows].find((line) => line.textContent.includes(run)).cells[column].textContent);
    const note = () => window.sightings.push([Date.now(), count()]);
    new MutationObserver(note).observe(table, { childList: true, subtree: true });
  }, name);
  const before = [serverSeconds(server), await browserSeconds(page)];
  await sleep(WATCHED_SECONDS * 1000);
  const after = [serverSeconds(server), await browserSeconds(page)];
  const sightings = await page.evaluate(() => window.sightings);
  batch.kill();
  const ends = readFileSync(`${studio.path(name)}.log`, "utf8")
    .split("\n")
    .map(Number);
  const delay = Math.max(...sightings.slice(1).map(([time], at) => time - ends[sightings[at][1]]));
  const [ours, theirs] = after.map((seconds, at) => ((100 * (seconds - before[at])) / WATCHED_SECONDS).toFixed(1));
  return `server ${ours}% of a core, Chromium ${theirs}%; a case is in the table within ${(delay / 1000).toFixed(1)} s`;
}

console.log("| `ahc serve` | Measured |\n|---|---|");
const began = performance.now();
const server = await studio.serve();
row("It prints its address", `${((performance.now() - began) / 1000).toFixed(2)} s`);
await studio.visit(server.url, async (page) => {
  await timeViews(page, server.url);
  row("The leaderboard, beside a batch", await watchBatch(page, server, "first", ""));
  row("That batch's own run", await watchBatch(page, server, "second", "#runs=second"));
  row("That run against an earlier one", await watchBatch(page, server, "third", "#runs=1,third"));
});
await studio.close();
