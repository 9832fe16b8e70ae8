// The page of `ahc report`: fills its sections, and draws them again when a choice or the theme changes.
import { CaseDialog } from "./case_dialog.js";
import { CasePlots } from "./case_plots.js";
import { counted, element, find, readData, setText } from "./dom.js";
import { HeatMap } from "./heat_map.js";
import { drawBoxes, drawDifferences, drawProgress } from "./run_plots.js";
import { fillTable } from "./table.js";
import { startTheme } from "./theme.js";

/** @import { Measure, OpenCase, Report } from "./report.js" */

/** @type {Report} */
const report = readData("report");
const caseDialog = new CaseDialog(report);
/** @type {OpenCase} */
const openInDialog = (run, index) => caseDialog.open(run, index);
const casePlots = new CasePlots(report, openInDialog);
const heatMap = new HeatMap(find(document, "#heat", HTMLElement), report, openInDialog);
const baselineChoice = find(document, "#paired select", HTMLSelectElement);
const featureChoice = find(document, "#features select", HTMLSelectElement);
const measureChoice = find(document, "#measure", HTMLSelectElement);

/** @param {string} section */
function canvasOf(section) {
  return find(document, `#${section} canvas`, HTMLCanvasElement);
}

function fillScores() {
  const { table, runs, cases, bestFirst, metric, cautions } = report;
  if (runs.some(({ comment }) => comment !== "")) {
    table.columns.push({ title: "comment", isNumber: false });
    table.rows.forEach((row, place) => row.push([runs[bestFirst[place]].comment, "note"]));
  }
  fillTable(find(document, "#scores table", HTMLTableElement), table);
  const extent = `${counted(runs.length, "run")} on ${counted(cases.length, "case")}`;
  setText(document, "#scores header .note", `${extent}, best first by ${metric} score. Click a heading to sort.`);
  find(document, ".cautions", HTMLElement).append(...cautions.map((caution) => element("li", {}, caution)));
}

function fillChoices() {
  const { comparisons, runs, cases } = report;
  baselineChoice.append(
    ...comparisons.map(({ baseline }) =>
      element("option", { selected: baseline === report.baseline }, runs[baseline].name),
    ),
  );
  const features = [...new Set(cases.flatMap((input) => Object.keys(input.features)))];
  featureChoice.append(...features.map((feature) => element("option", { value: feature }, feature)));
  const varies = (/** @type {string} */ name) =>
    cases.some((input) => input.features[name] !== cases[0].features[name]);
  featureChoice.value = features.find(varies) ?? features[0];
  if (features.length === 0) setText(document, "#features .note", "These inputs have no features.");
  if (report.metric !== "absolute") measureChoice.value = "relative";
}

function drawPaired() {
  const comparison = report.comparisons[baselineChoice.selectedIndex];
  fillTable(find(document, "#paired table", HTMLTableElement), comparison.table);
  drawDifferences(canvasOf("paired"), report, comparison);
}

function drawFeature() {
  casePlots.drawAgainstFeature(canvasOf("features"), featureChoice.value);
}

function drawMeasured() {
  const measure = /** @type {Measure} */ (measureChoice.value);
  casePlots.measure = measure;
  drawBoxes(canvasOf("boxes"), report, { measure, title: casePlots.title, colourOf: (run) => casePlots.colourOf(run) });
  casePlots.drawSorted(canvasOf("sorted"));
  casePlots.drawAgainstTime(canvasOf("time"));
  drawFeature();
}

function drawEverything() {
  find(document, "#chosen", HTMLElement).replaceChildren(...casePlots.checkboxes(drawMeasured));
  heatMap.draw();
  drawPaired();
  drawMeasured();
  drawProgress(canvasOf("progress"), report);
}

fillScores();
fillChoices();
setText(document, "#heat .pictures", report.picturesNote);
find(document, "#paired", HTMLElement).hidden = report.runs.length < 2;
baselineChoice.addEventListener("change", drawPaired);
featureChoice.addEventListener("change", drawFeature);
measureChoice.addEventListener("change", drawMeasured);
document.addEventListener("themechange", drawEverything);
startTheme();
