// The page of `ahc report` and `ahc serve`: takes a view's data from its source, and shows it as the address asks.
import { CaseDialog } from "./case_dialog.js";
import { find, setText } from "./dom.js";
import { followServer } from "./live.js";
import { drawnPlots } from "./redraws.js";
import { showReport } from "./report_view.js";
import { routed } from "./route.js";
import { drawProgress } from "./run_plots.js";
import { Section } from "./section.js";
import { Refusal, server, source } from "./sources.js";
import { startTheme } from "./theme.js";
import { showWorkspace } from "./workspace_view.js";

/** @import { ViewData } from "./report.js" */

startTheme();
const workspaceTitle = document.title;
const caseDialog = new CaseDialog();
const progressCard = new Section("progress");
/** @type {ViewData} */
let viewData = {};
/** @type {ViewData} what the plots were last drawn from */
let plottedData = {};
let viewAddress = "";

/** @param {ViewData} view */
function showProgress({ report, leaderboard, study }) {
  const progress = (report ?? leaderboard ?? study)?.progress;
  const isShown = study || (report?.runs ?? progress?.points ?? []).length > 1;
  const note = study
    ? "Each trial, and the best so far. A hollow point was pruned."
    : "The runs in order, and the best so far. A hollow point has other cases than the best run, or does not count.";
  progressCard.show(isShown, { note });
  setText(progressCard.root, "h2", study ? `Study ${routed("study")}` : "Progress");
  if (isShown && progress) drawnPlots.run("progress", [], () => drawProgress(progressCard.canvas, progress));
}

function showView() {
  const subject = viewData.report?.runs.map(({ name }) => name).join(", ") ?? routed("study");
  if (server) document.title = subject ? `${subject} · ${workspaceTitle}` : workspaceTitle;
  for (const show of [showWorkspace, showReport, showProgress]) show(viewData);
  caseDialog.show(viewData);
}

function redrawPlots() {
  plottedData = viewData;
  drawnPlots.forget();
  showView();
}

/**
 * While the server is away, the view stays as it was, unless the reader has left it.
 * @param {unknown} error
 */
function complain(error) {
  setText(document, "#alert", error instanceof Error ? error.message : String(error));
  if (!(error instanceof Refusal) && viewAddress === source.viewAddress()) return;
  [viewData, viewAddress] = [{}, ""];
  redrawPlots();
}

/** @param {() => Promise<ViewData>} load */
async function reload(load = () => source.view()) {
  const address = source.viewAddress();
  try {
    const data = await load();
    if (address !== source.viewAddress()) return;
    setText(document, "#alert", "");
    const isNewView = address !== viewAddress;
    if (data === viewData && !isNewView) return;
    [viewData, viewAddress] = [data, address];
    if (isNewView) redrawPlots();
    else showView();
  } catch (error) {
    if (address === source.viewAddress()) complain(error);
  }
}

addEventListener("hashchange", () => (source.viewAddress() === viewAddress ? showView() : reload()));
document.addEventListener("themechange", redrawPlots);
find(document, "nav", HTMLElement).hidden = !server;
reload().then(() => {
  if (server) followServer(server, { reload, complain, redrawPlots: () => plottedData === viewData || redrawPlots() });
});
