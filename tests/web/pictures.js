// Makes the pictures in docs/images from real runs: `npm run pictures`.
import { copyFileSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT, Studio, settle } from "./harness.js";

const studio = new Studio(join(tmpdir(), "walking-on-tiles")); // the dashboard shows its name
mkdirSync(studio.folder);
const image = (name) => join(ROOT, "docs", "images", name);

function draw(name) {
  studio.run(`ahc vis last --seed 0 --out ${name}`);
  copyFileSync(studio.path(name), image(name));
}

studio.run("ahc batch maze --seeds 0 --set format=allkeys --set size=33 --name shortest");
draw("maze.svg");
studio.run("ahc batch tiles --seeds 0 --name default");
draw("tiles.svg");

studio.run("ahc rm default && ahc run tiles 0 --trace trace.tsv && ahc vis --trace trace.tsv --out replay.html");
await studio.visit(
  "replay.html",
  async (page) => {
    await page.getByLabel("late gains only").check();
    for (let record = 0; record < 16; record++) await page.keyboard.press("ArrowLeft");
    await settle(page);
    await page.screenshot({ path: image("replay.png") });
  },
  { colorScheme: "dark", viewport: { width: 1280, height: 860 } },
);

studio.run("ahc batch tiles --seeds 0-29 --time-limit 0.5 --jobs 1 --strategy beam,chokudai,anneal,strip");
studio.run("ahc report --out report.html");
await studio.visit("report.html", (page) => page.screenshot({ path: image("report.png") }), {
  viewport: { width: 1280, height: 1120 },
});

studio.run("ahc rm shortest last~3..last");
studio.write("ahc.toml", '[problems.tiles]\ntime_limit = 0.5\nseeds = "0-29"\n');
const batch = "ahc batch tiles --jobs 1";
studio.run(`${batch} --strategy greedy --name greedy --comment 'first try'`);
studio.run(`${batch} --strategy beam --param width=10,100`);
studio.run(`${batch} --strategy anneal --name anneal --comment 'rewrite a part of the path'`);
studio.run(`${batch} --strategy chokudai --name chokudai`);
studio.run(`${batch} --strategy strip --name strip --comment 'exact search in a window'`);
studio.start(`${batch} --strategy anneal --param hot=100 --name cooler`);
await studio.visit(
  (await studio.serve()).url,
  async (page) => {
    await page.getByText(/^cooler: 1\d of/).waitFor();
    await page.reload();
    await page.getByText(/^cooler: /).waitFor();
    await page.screenshot({ path: image("dashboard.png"), fullPage: true });
  },
  { viewport: { width: 1180, height: 600 } },
);
await studio.close();
