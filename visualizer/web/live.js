// Asks the server whether anything has changed, and has the view follow. A hidden page asks nothing.
import { setText } from "./dom.js";
import { Pace } from "./redraws.js";
import { routed } from "./route.js";

/** @import { ServerSource } from "./sources.js" */

const PULSE_MS = 1500;
/** The leaderboard's ages change without the server. */
const AGEING_MS = 30_000;

/**
 * @param {ServerSource} source
 * @param {object} page
 * @param {() => Promise<void>} page.reload takes new data into the tables
 * @param {() => void} page.redrawPlots
 * @param {(error: unknown) => void} page.complain
 */
export function followServer(source, { reload, redrawPlots, complain }) {
  const tables = new Pace(1 / 100);
  const plots = new Pace(1 / 800);
  let shownVersion = "";
  let batchCount = 0;
  let arePlotsBehind = false;

  async function beat() {
    const { version, batches } = await source.pulse();
    setText(document, "#batches", batches.join(" · "));
    const hasEnded = batches.length < batchCount;
    batchCount = batches.length;
    const isSmall = ["runs", "study", "rows"].every((key) => routed(key) === null);
    const wanted = version + (isSmall ? Math.floor(Date.now() / AGEING_MS) : "");
    if (wanted !== shownVersion && (isSmall || hasEnded || tables.isDue)) {
      shownVersion = wanted;
      arePlotsBehind = true;
      await tables.run(reload);
    }
    if (arePlotsBehind && (hasEnded || plots.isDue)) {
      arePlotsBehind = false;
      await plots.run(redrawPlots);
    }
  }

  async function keepBeating() {
    const began = performance.now();
    try {
      if (!document.hidden) await beat();
    } catch (error) {
      shownVersion = "";
      complain(error);
    }
    setTimeout(keepBeating, Math.max(PULSE_MS / 2, began + PULSE_MS - performance.now()));
  }
  keepBeating();
}
