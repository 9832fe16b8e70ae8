// Prints how large and how fast the pages are, as a Markdown table: `npm run bench`.
import { statSync } from "node:fs";
import { Studio } from "./harness.js";

const RUNS = 20;
const CASES = Number(process.env.AHC_BENCH_CASES ?? 1000);
const FRAMES = 120;
const studio = new Studio();

/** The median time between frames, in ms, while each frame presses the next of some keys. */
async function frameTime(page, keys) {
  const times = await page.evaluate(
    async ([keys, frames]) => {
      const times = [];
      while (times.length <= frames) {
        document.dispatchEvent(new KeyboardEvent("keydown", { key: keys[times.length % keys.length] }));
        times.push(await new Promise(requestAnimationFrame));
      }
      return times;
    },
    [keys, FRAMES],
  );
  const gaps = times.slice(1).map((time, frame) => time - times[frame]);
  return gaps.sort((a, b) => a - b)[FRAMES / 2].toFixed(1);
}

async function measure(label, command, canPlay = true) {
  const began = performance.now();
  studio.run(`${command} --out page.html`);
  const written = performance.now() - began;
  await studio.visit("page.html", async (page) => {
    const opened = await page.evaluate(() => performance.now());
    const stepping = canPlay ? await frameTime(page, ["ArrowLeft"]) : "";
    const zooming = canPlay ? await frameTime(page, [..."++++----"]) : "";
    const mebibytes = statSync(studio.path("page.html")).size / 2 ** 20;
    const figures = [mebibytes, written / 1000, opened / 1000].map((figure) => figure.toFixed(2));
    console.log(`| ${[label, ...figures, stepping, zooming].join(" | ")} |`);
  });
}

console.log("| Page | MiB | Written in, s | Opens in, s | ms a frame, stepping | ms a frame, zooming |");
console.log("|---|--:|--:|--:|--:|--:|");
studio.run("ahc run tiles 0 --set n=160 --work 3000 --trace trace.tsv");
await measure("tiles, n=160", "ahc vis");
await measure("its search", "ahc vis --trace trace.tsv");
studio.run("ahc run maze 1 --set size=1000 --set style=corridors --set portals=0 --set kinds=1");
await measure("maze, 1000 x 1000", "ahc vis");

// Solving each case once is enough for answers of full length: the other runs give the same with their ends cut off.
studio.run(`ahc batch tiles --seeds 0-${CASES - 1} --work 100 --name run-0 && ahc best tiles --out answers`);
studio.run(`ahc gen tiles --seeds 0-${CASES - 1} --out in`);
studio.run(`for file in in/*; do mv "answers/\${file#in/}" "answers/$(cksum < "$file")"; done`);
studio.write("cut.sh", `#!/bin/sh\nexec head -c "-$1" "${studio.path("answers")}/$(cksum)"\n`);
for (let run = 1; run < RUNS; run++) {
  studio.run(`ahc batch tiles --seeds 0-${CASES - 1} --cmd './cut.sh ${run + 1}' --name run-${run}`);
}
await measure(`report, ${RUNS} runs of ${CASES} cases`, "ahc report", false);
await studio.close();
