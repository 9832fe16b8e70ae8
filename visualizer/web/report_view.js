// The sections of a report. Every menu and figure is drawn from the address, so they cannot disagree.
import { showCard } from "./cards.js";
import { showCasePlots } from "./case_plots.js";
import { counted, element, find, grouped, setText } from "./dom.js";
import { HeatMap } from "./heat_map.js";
import { directed } from "./plot.js";
import { Memo, drawnPlots } from "./redraws.js";
import { routedMenu } from "./route.js";
import { drawDifferences, drawSweeps } from "./run_plots.js";
import { Refusal, askServer, isServed, messageOf, nextPulse } from "./sources.js";

/** @import { Report, Run, ViewData } from "./report.js" */

const TINT_OF_LINE = /** @type {const} */ ([
  [/^(---|\+\+\+) /, "strong"],
  [/^\+/, "added"],
  [/^-/, "removed"],
  [/^@@/, "note"],
]);

const heatMap = new HeatMap();
const fetchedDiffs = new Memo();
export let sourceDiffShown = Promise.resolve();

/** @param {Report} report */
function withComments({ table, runs, bestFirst }) {
  if (runs.every(({ comment }) => comment === "")) return table;
  /** @type {typeof table.rows} */
  const rows = table.rows.map((row, place) => [...row, [runs[bestFirst[place]].comment, "note"]]);
  return { columns: [...table.columns, { title: "comment", isNumber: false }], rows };
}

/**
 * @param {Report} report
 * @param {NonNullable<ViewData["rivals"]>} rivals
 */
function showScores(report, rivals) {
  const { runs, cases, metric, isHigherBetter, cautions, particulars = "" } = report;
  const extent = `${counted(runs.length, "run")} on ${counted(cases.length, "case")}`;
  const note = `${extent}, best first by ${directed(`${metric} score`, isHigherBetter)}. Click a heading to sort.`;
  showCard("scores", true, { note, table: withComments(report), cautions, firstRows: Infinity });
  setText(document, "#scores pre", particulars);

  const others = rivals.filter(({ id }) => id !== runs[0].id).map(({ id, name }) => [`${id},${runs[0].id}`, name]);
  showCard("rival", runs.length === 1 && others.length > 0);
  routedMenu("#rival select", "runs", [["", "choose a run"], ...others.reverse()]);
}

/**
 * @param {Report} report
 * @returns {number} the baseline that the reader chose
 */
function showPaired(report) {
  const { comparisons, runs } = report;
  const options = comparisons.map(({ baseline }) => [String(runs[baseline].id), runs[baseline].name]);
  const id = routedMenu("#paired select", "baseline", options, String(runs[report.baseline].id));
  const comparison = comparisons[options.findIndex(([value]) => value === id)];
  showCard("paired", runs.length > 1, { table: comparison.table, firstRows: Infinity });
  drawnPlots.run("paired", [id], () => drawDifferences(report, comparison));
  return comparison.baseline;
}

/**
 * @param {Report} report
 * @param {number} baseline
 */
function showCases({ runs, failures: { count, table }, caseTables }, baseline) {
  const listed = count > table.rows.length ? `, of which the first ${grouped(table.rows.length)} are listed` : "";
  const failed = `${counted(count, "case")}${listed}. Click one for its picture.`;
  showCard("failures", count > 0, { note: failed, table, firstRows: 10 });
  const losses = `Against ${runs[baseline].name}: the largest losses first, and ties last.`;
  const note = `${runs.length === 1 ? "The worst first." : losses} Click one for its picture.`;
  showCard("cases", caseTables, { note, table: caseTables?.[baseline], firstRows: 15 });
}

/** @param {string} diff */
function tintedLines(diff) {
  const tintOf = (/** @type {string} */ line) => TINT_OF_LINE.find(([pattern]) => pattern.test(line))?.[1] ?? "";
  const lines = new DocumentFragment();
  for (const line of diff.split(/(?<=\n)/)) lines.append(element("span", { className: tintOf(line) }, line));
  return lines;
}

/**
 * As `ahc diff` prints it.
 * @param {Run[]} runs the earlier and the later
 */
async function showSourceDiff([earlier, later]) {
  const listing = element("pre", { tabIndex: 0 });
  find(document, "#sources pre", HTMLElement).replaceWith(listing);
  showCard("sources", true, { note: `From ${earlier.name} to ${later.name}.` });
  for (; listing.isConnected; await nextPulse()) {
    try {
      const text = JSON.parse(await askServer(`diff?runs=${earlier.id},${later.id}`));
      return listing.replaceChildren(tintedLines(text || "The sources and the parameters are the same."));
    } catch (error) {
      listing.textContent = messageOf(error);
      if (error instanceof Refusal) return;
    }
  }
}

/** @param {ViewData} view */
export function showReport({ report, rivals = [] }) {
  showCard("report-view", report);
  if (!report) return;
  showScores(report, rivals);
  const baseline = showPaired(report);
  showCases(report, baseline);
  showCard("speed", report.sweeps.length > 0, { note: report.sweeps.map(({ sentence }) => sentence).join(" ") });
  if (report.sweeps.length > 0) drawnPlots.run("speed", [], () => drawSweeps(report));
  heatMap.show(report);
  showCasePlots(report);

  const hasDiff = isServed && report.runs.length === 2;
  showCard("sources", hasDiff);
  if (!hasDiff) return;
  const pair = [report.runs[baseline], report.runs[1 - baseline]];
  const names = pair.flatMap(({ id, name }) => [id, name]);
  fetchedDiffs.run("diff", names, () => (sourceDiffShown = showSourceDiff(pair)));
}
