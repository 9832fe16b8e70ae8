// Asks the server whether anything has changed, and has the view follow. A hidden page asks nothing.
import { setText } from "./dom.js";
import { Pace } from "./redraws.js";
import { routed } from "./route.js";

/**
 * @import { ViewData } from "./report.js"
 * @import { ServerSource } from "./sources.js"
 */

const PULSE_MS = 1500;
/** The leaderboard's ages change without the server. */
const AGEING_MS = 30_000;

/**
 * @param {ServerSource} source
 * @param {object} page
 * @param {(load: () => Promise<ViewData>) => Promise<void>} page.reload takes new data into the tables
 * @param {() => void} page.redrawPlots
 * @param {(error: unknown) => void} page.complain
 */
export function followServer(source, { reload, redrawPlots, complain }) {
  const [scores, tables, plots] = [new Pace(40), new Pace(40), new Pace(10, 10_000)];
  let [scoresVersion, tablesVersion] = ["", ""];
  let batchCount = 0;
  let arePlotsBehind = false;

  async function beat() {
    const { version, batches } = await source.pulse();
    setText(document, "#batches", batches.join(" · "));
    const hasEnded = batches.length < batchCount;
    batchCount = batches.length;
    const isLeaderboard = routed("runs") === null && routed("study") === null;
    const wanted = version + (isLeaderboard ? Math.floor(Date.now() / AGEING_MS) : "");
    if (wanted !== tablesVersion && (hasEnded || tables.isDue)) {
      scoresVersion = tablesVersion = wanted;
      arePlotsBehind = true;
      await reload(() => source.view());
      tables.restAfter(source.viewBytes);
    } else if (wanted !== scoresVersion && scores.isDue) {
      scoresVersion = wanted;
      await reload(() => source.viewWithNewScores());
      scores.restAfter(source.scoresBytes);
    }
    if (arePlotsBehind && (hasEnded || plots.isDue)) {
      arePlotsBehind = false;
      redrawPlots();
      plots.restAfter(source.viewBytes);
    }
  }

  // The rest that one view has earned must not hold up the next.
  addEventListener("hashchange", () => tables.restAfter(0));

  async function keepBeating() {
    const began = performance.now();
    try {
      if (!document.hidden) await beat();
    } catch (error) {
      tablesVersion = "";
      complain(error);
    }
    setTimeout(keepBeating, Math.max(PULSE_MS / 2, began + PULSE_MS - performance.now()));
  }
  keepBeating();
}
