// The page of `ahc report` and `ahc serve`: takes a view's data from its source, and shows it as the address asks.
import { showCard } from "./cards.js";
import { CaseDialog } from "./case_dialog.js";
import { find, setText } from "./dom.js";
import { remember, rememberScrolls, restoreScrolls } from "./memory.js";
import { drawnPlots } from "./redraws.js";
import { showReport, sourceDiffShown } from "./report_view.js";
import { routed, runAliases } from "./route.js";
import { drawProgress } from "./run_plots.js";
import { Refusal, askServer, isServed, lastLoad, loadNewScores, loadView, messageOf, viewAddress } from "./sources.js";
import { showStudy } from "./study_view.js";
import { showWorkspace } from "./workspace_view.js";

/** @import { ViewData } from "./report.js" */

const PULSE_MS = 1500;
/** The leaderboard's ages change without the server. */
const AGEING_MS = 30_000;

const workspaceTitle = document.title;
const caseDialog = new CaseDialog();
/** @type {ViewData} */
let viewData = {};
let arePlotsBehind = false;
let shownAddress = "";

/** @param {ViewData} view */
function showProgress({ report, leaderboard, study }) {
  const progress = (report ?? leaderboard ?? study)?.progress;
  const isShown = study?.progress || (report?.runs ?? progress?.points ?? []).length > 1;
  const note = study
    ? "Each trial, and the best so far. A hollow point was pruned."
    : "The runs in order, and the best so far. A hollow point has other cases than the best run, or does not count.";
  showCard("progress", isShown, { note });
  if (isShown && progress) drawnPlots.run("progress", [], () => drawProgress(progress));
}

function showView() {
  runAliases.clear();
  for (const { id, name } of viewData.report?.runs ?? []) runAliases.set(name, String(id));
  if (viewData.report?.best) runAliases.set("best", String(viewData.report.best));
  const subject = viewData.report?.runs.map(({ name }) => name).join(", ") ?? routed("study");
  if (isServed) document.title = subject ? `${subject} · ${workspaceTitle}` : workspaceTitle;
  for (const show of [showWorkspace, showStudy, showReport, showProgress]) show(viewData);
  caseDialog.show(viewData);
}

function redrawPlots() {
  arePlotsBehind = false;
  drawnPlots.forget();
  showView();
}

function showNewView() {
  const [address, scrolls] = [shownAddress, history.state?.scrolls];
  redrawPlots();
  restoreScrolls(scrolls);
  if (scrolls) sourceDiffShown.then(() => address === shownAddress && restoreScrolls(scrolls)); // it moves what is below
}

/**
 * While the server is away, the view stays as it was, unless the reader has left it.
 * @param {unknown} error
 */
function complain(error) {
  setText(document, "#alert", messageOf(error));
  if (!(error instanceof Refusal) && shownAddress === viewAddress()) return;
  [viewData, shownAddress] = [{}, ""];
  redrawPlots();
}

/** @param {() => Promise<ViewData>} load */
async function reload(load) {
  const address = viewAddress();
  try {
    const data = await load();
    if (address !== viewAddress()) return;
    setText(document, "#alert", "");
    const isNewView = address !== shownAddress;
    if (data === viewData && !isNewView) return;
    [viewData, shownAddress] = [data, address];
    arePlotsBehind ||= load === loadView;
    if (isNewView) showNewView();
    else showView();
  } catch (error) {
    if (address === viewAddress()) complain(error);
  }
}

/**
 * Repeated work rests for longer when its data is larger. The time that it took would mislead on a busy machine.
 * @param {number} bytes
 * @returns {number} when it is due again
 */
function dueAfter(bytes, bytesPerMs = 40, shortestMs = 0) {
  return performance.now() + shortestMs + bytes / bytesPerMs;
}

/** Asks the server whether anything has changed, and has the view follow. A hidden page asks nothing. */
async function followServer() {
  const due = { scores: 0, tables: 0, plots: 0 };
  let [scoresVersion, tablesVersion] = ["", ""];
  let batchCount = 0;
  // The rest that one view has earned must not hold up the next.
  addEventListener("hashchange", () => (due.tables = 0));

  async function beat() {
    const { version, batches } = JSON.parse(await askServer("pulse"));
    setText(document, "#batches", batches.join(" · "));
    document.dispatchEvent(new Event("pulse"));
    const hasEnded = batches.length < batchCount;
    batchCount = batches.length;
    const wanted = version + (viewAddress().startsWith("leaderboard") ? Math.floor(Date.now() / AGEING_MS) : "");
    if (wanted !== tablesVersion && (hasEnded || performance.now() >= due.tables)) {
      scoresVersion = tablesVersion = wanted;
      await reload(loadView);
      due.tables = dueAfter(lastLoad.text.length);
    } else if (wanted !== scoresVersion && performance.now() >= due.scores) {
      scoresVersion = wanted;
      await reload(loadNewScores);
      due.scores = dueAfter(lastLoad.scoresBytes);
    }
    if (arePlotsBehind && (hasEnded || performance.now() >= due.plots)) {
      redrawPlots();
      due.plots = dueAfter(lastLoad.text.length, 10, 10_000);
    }
  }

  for (;;) {
    const began = performance.now();
    try {
      if (!document.hidden) await beat();
    } catch (error) {
      tablesVersion = "";
      complain(error);
    }
    await new Promise((wake) => setTimeout(wake, Math.max(PULSE_MS / 2, began + PULSE_MS - performance.now())));
  }
}

async function followAddress() {
  const isSameView = viewAddress() === shownAddress;
  remember({ isOverView: history.state?.isOverView ?? isSameView });
  if (!isSameView) return reload(loadView);
  rememberScrolls();
  showView();
  if (isServed && (routed("ticked") ?? "") !== lastLoad.ticked) await reload(loadView); // it lists every ticked run
}

history.scrollRestoration = "manual"; // the browser would scroll before the view is there
addEventListener("scrollend", () => viewAddress() === shownAddress && rememberScrolls(), true);
addEventListener("hashchange", followAddress);
document.addEventListener("themechange", redrawPlots);
let labelledWidth = innerWidth; // names are shortened to fit it
addEventListener("resize", () => {
  if (Math.abs(innerWidth / labelledWidth - 1) < 0.1) return;
  labelledWidth = innerWidth;
  redrawPlots();
});
find(document, "nav", HTMLElement).hidden = !isServed;
followAddress().then(() => (isServed ? followServer() : undefined));
