// The sections of a report. Every menu and figure is drawn from the address, so they cannot disagree.
import { CasePlots } from "./case_plots.js";
import { counted, find, grouped, setLines, setMenu, setText } from "./dom.js";
import { HeatMap } from "./heat_map.js";
import { Memo } from "./redraws.js";
import { goTo, routeMenu, routed } from "./route.js";
import { drawBoxes, drawDifferences, drawProgress } from "./run_plots.js";
import { showSourceDiff } from "./source_diff.js";
import { ServerSource } from "./sources.js";
import { SortableTable } from "./table.js";

/**
 * @import { Comparison, Measure, Report, ViewData } from "./report.js"
 * @import { FileSource } from "./sources.js"
 */

/** @param {string} section */
function canvasOf(section) {
  return find(document, `#${section} canvas`, HTMLCanvasElement);
}

/**
 * @param {string} section
 * @param {unknown} isShown
 */
function showSection(section, isShown) {
  find(document, `#${section}`, HTMLElement).hidden = !isShown;
}

/** @param {Report} report */
function withComments({ table, runs, bestFirst }) {
  if (runs.every(({ comment }) => comment === "")) return table;
  /** @type {typeof table.rows} */
  const rows = table.rows.map((row, place) => [...row, [runs[bestFirst[place]].comment, "note"]]);
  return { columns: [...table.columns, { title: "comment", isNumber: false }], rows };
}

export class ReportView {
  #diffs = new Memo();

  /**
   * @param {FileSource | ServerSource} source
   * @param {Memo} plots
   */
  constructor(source, plots) {
    this.source = source;
    this.plots = plots;
    const tableIn = (/** @type {string} */ section, /** @type {number} */ firstRows) =>
      new SortableTable(find(document, `#${section} .scroll`, HTMLElement), { firstRows });
    this.scores = tableIn("scores", Infinity);
    this.paired = tableIn("paired", Infinity);
    this.failures = tableIn("failures", 10);
    this.cases = tableIn("cases", 15);
    this.heatMap = new HeatMap(find(document, "#heat", HTMLElement));
    this.baseline = routeMenu(find(document, "#paired select", HTMLSelectElement), "baseline");
    this.feature = routeMenu(find(document, "#features select", HTMLSelectElement), "feature");
    this.measure = routeMenu(find(document, "#measure", HTMLSelectElement), "measure");
    this.rival = find(document, "#rival select", HTMLSelectElement);
  }

  /** @param {ViewData} view */
  show({ report, rivals = [] }) {
    showSection("report-view", report);
    if (!report) return;
    this.#showScores(report, rivals);
    const comparison = this.#showPaired(report);
    this.#showCases(report, comparison);
    this.heatMap.show(report);
    this.#showCasePlots(report);
    showSection("progress", report.runs.length > 1);
    this.plots.run("progress", [], () => drawProgress(canvasOf("progress"), report.progress));

    const { source } = this;
    const pair = [report.runs[comparison.baseline], report.runs[1 - comparison.baseline]];
    const hasDiff = source instanceof ServerSource && report.runs.length === 2;
    showSection("sources", hasDiff);
    if (hasDiff)
      this.#diffs.run(
        "diff",
        pair.flatMap(({ id, name }) => [id, name]),
        () => showSourceDiff(source, pair, () => this.#diffs.forget()),
      );
  }

  /**
   * @param {Report} report
   * @param {NonNullable<ViewData["rivals"]>} rivals
   */
  #showScores(report, rivals) {
    const { runs, cases, metric, isHigherBetter, cautions, particulars = "" } = report;
    this.scores.show(withComments(report));
    const extent = `${counted(runs.length, "run")} on ${counted(cases.length, "case")}`;
    const order = `best first by ${metric} score${isHigherBetter ? "" : " (lower is better)"}`;
    setText(document, "#scores header .note", `${extent}, ${order}. Click a heading to sort.`);
    setText(document, "#scores pre", particulars);
    setLines(find(document, "#scores .cautions", HTMLElement), cautions);

    /** @type {[string, string][]} */
    const others = rivals.filter(({ id }) => id !== runs[0].id).map(({ id, name }) => [String(id), name]);
    showSection("rival", runs.length === 1 && others.length > 0);
    setMenu(this.rival, "", [["", "choose a run"], ...others.reverse()]);
    this.rival.onchange = () => goTo({ runs: `${this.rival.value},${runs[0].id}` });
  }

  /** @param {Report} report */
  #showPaired(report) {
    const { comparisons, runs } = report;
    /** @type {[string, string][]} */
    const options = comparisons.map(({ baseline }) => [String(runs[baseline].id), runs[baseline].name]);
    const baseline = setMenu(this.baseline, routed("baseline") ?? String(runs[report.baseline].id), options);
    const comparison = comparisons[this.baseline.selectedIndex];
    showSection("paired", runs.length > 1);
    this.paired.show(comparison.table);
    this.plots.run("paired", [baseline], () => drawDifferences(canvasOf("paired"), report, comparison));
    return comparison;
  }

  /**
   * @param {Report} report
   * @param {Comparison} comparison
   */
  #showCases({ runs, failures: { count, table }, caseTables }, { baseline }) {
    showSection("failures", count > 0);
    const listed = count > table.rows.length ? `, of which the first ${grouped(table.rows.length)} are listed` : "";
    setText(document, "#failures .note", `${counted(count, "case")}${listed}. Click one for its picture.`);
    this.failures.show(table);

    showSection("cases", caseTables);
    if (!caseTables) return;
    const order =
      runs.length === 1
        ? "The worst first."
        : `Against ${runs[baseline].name}: the largest losses first, and ties last.`;
    setText(document, "#cases .note", `${order} Click one for its picture.`);
    this.cases.show(caseTables[baseline]);
  }

  /** @param {Report} report */
  #showCasePlots(report) {
    const { cases, metric } = report;
    const features = [...new Set(cases.flatMap((input) => Object.keys(input.features)))];
    const varies = (/** @type {string} */ name) =>
      cases.some((input) => input.features[name] !== cases[0].features[name]);
    const feature = setMenu(
      this.feature,
      routed("feature") ?? features.find(varies),
      features.map((name) => [name, name]),
    );
    const sameness = varies(feature) ? "" : `All these inputs have the same ${feature}.`;
    setText(document, "#features .note", features.length === 0 ? "These inputs have no features." : sameness);
    const usual = metric === "absolute" ? "score" : "relative";
    const measure = /** @type {Measure} */ (setMenu(this.measure, routed("measure") ?? usual));

    const casePlots = new CasePlots(report, measure);
    const inputs = [measure, routed("plotted")];
    this.plots.run("cases", inputs, () => {
      casePlots.showCheckboxes(find(document, "#chosen", HTMLElement));
      drawBoxes(canvasOf("boxes"), report, casePlots);
      casePlots.drawSorted(canvasOf("sorted"));
      casePlots.drawAgainstTime(canvasOf("time"));
    });
    this.plots.run("features", [...inputs, feature], () => casePlots.drawAgainstFeature(canvasOf("features"), feature));
  }
}
