// Asks the server whether anything has changed, and has the view follow. A hidden page asks nothing.
import { setText } from "./dom.js";
import { routed } from "./route.js";

const PULSE_MS = 1500;
/** The leaderboard's ages change without the server. */
const AGEING_MS = 30_000;

/**
 * Repeated work rests for longer when its data is larger. The time that it took would mislead on a busy machine.
 * @param {number} bytes
 * @returns {number} when it is due again
 */
function dueAfter(bytes, bytesPerMs = 40, shortestMs = 0) {
  return performance.now() + shortestMs + bytes / bytesPerMs;
}

/**
 * @param {import("./sources.js").ServerSource} source
 * @param {object} page
 * @param {(load: () => Promise<import("./report.js").ViewData>) => Promise<void>} page.reload updates the tables
 * @param {() => void} page.redrawPlots
 * @param {(error: unknown) => void} page.complain
 */
export function followServer(source, { reload, redrawPlots, complain }) {
  const due = { scores: 0, tables: 0, plots: 0 };
  let [scoresVersion, tablesVersion] = ["", ""];
  let batchCount = 0;
  let arePlotsBehind = false;

  async function beat() {
    const { version, batches } = await source.ask("pulse");
    setText(document, "#batches", batches.join(" · "));
    const hasEnded = batches.length < batchCount;
    batchCount = batches.length;
    const isLeaderboard = routed("runs") === null && routed("study") === null;
    const wanted = version + (isLeaderboard ? Math.floor(Date.now() / AGEING_MS) : "");
    if (wanted !== tablesVersion && (hasEnded || performance.now() >= due.tables)) {
      scoresVersion = tablesVersion = wanted;
      arePlotsBehind = true;
      await reload(() => source.view());
      due.tables = dueAfter(source.viewBytes);
    } else if (wanted !== scoresVersion && performance.now() >= due.scores) {
      scoresVersion = wanted;
      await reload(() => source.viewWithNewScores());
      due.scores = dueAfter(source.scoresBytes);
    }
    if (arePlotsBehind && (hasEnded || performance.now() >= due.plots)) {
      arePlotsBehind = false;
      redrawPlots();
      due.plots = dueAfter(source.viewBytes, 10, 10_000);
    }
  }

  // The rest that one view has earned must not hold up the next.
  addEventListener("hashchange", () => (due.tables = 0));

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
