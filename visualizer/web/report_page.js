// The page of `ahc report` and `ahc serve`: takes a view's data from its source, and shows it as the address asks.
import { CaseDialog } from "./case_dialog.js";
import { find, readData, setText } from "./dom.js";
import { followServer } from "./live.js";
import { Memo } from "./redraws.js";
import { ReportView } from "./report_view.js";
import { routed } from "./route.js";
import { FileSource, Refusal, ServerSource } from "./sources.js";
import { startTheme } from "./theme.js";
import { WorkspaceView } from "./workspace_view.js";

/** @import { ViewData } from "./report.js" */

startTheme();
const savedReport = readData("report");
const source = savedReport ? new FileSource(savedReport) : new ServerSource();
const workspaceTitle = document.title;
const drawnPlots = new Memo();
const parts = [new WorkspaceView(drawnPlots), new ReportView(source, drawnPlots), new CaseDialog(source)];
/** @type {ViewData} */
let viewData = {};
/** @type {ViewData} what the plots were last drawn from */
let plottedData = {};
let viewAddress = "";

function showView() {
  const subject = viewData.report?.runs.map(({ name }) => name).join(", ") ?? routed("study");
  if (source instanceof ServerSource) document.title = subject ? `${subject} · ${workspaceTitle}` : workspaceTitle;
  for (const part of parts) part.show(viewData);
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
find(document, "nav", HTMLElement).hidden = source instanceof FileSource;
reload().then(() => {
  if (source instanceof ServerSource)
    followServer(source, { reload, complain, redrawPlots: () => plottedData === viewData || redrawPlots() });
});
