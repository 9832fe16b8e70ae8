// Makes the pictures in docs/images from real runs: `npm run pictures`.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, Studio, settle } from "./harness.js";

const studio = new Studio();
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

studio.run("ahc batch tiles --seeds 0-29 --time-limit 0.3 --strategy beam,chokudai,anneal,strip");
studio.run("ahc report --out report.html");
await studio.visit("report.html", (page) => page.screenshot({ path: image("report.png") }), {
  viewport: { width: 1280, height: 1095 },
});
await studio.close();
