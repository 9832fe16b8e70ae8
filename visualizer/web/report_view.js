// The sections of a report. Every menu and figure is drawn from the address, so they cannot disagree.
import { showCasePlots } from "./case_plots.js";
import { counted, element, find, grouped, setMenu, setText } from "./dom.js";
import { HeatMap } from "./heat_map.js";
import { directed } from "./plot.js";
import { Memo, drawnPlots } from "./redraws.js";
import { goTo, routedMenu } from "./route.js";
import { drawDifferences } from "./run_plots.js";
import { Section } from "./section.js";
import { Refusal, askServer, isServed } from "./sources.js";

/** @import { Report, Run, ViewData } from "./report.js" */

const TINT_OF_LINE = /** @type {const} */ ([
  [/^(---|\+\+\+) /, "strong"],
  [/^\+/, "added"],
  [/^-/, "removed"],
  [/^@@/, "note"],
]);

const sections = {
  all: new Section("report-view"),
  scores: new Section("scores", { firstRows: Infinity }),
  rival: new Section("rival"),
  paired: new Section("paired", { firstRows: Infinity }),
  failures: new Section("failures", { firstRows: 10 }),
  cases: new Section("cases", { firstRows: 15 }),
  sources: new Section("sources"),
};
const heatMap = new HeatMap(find(document, "#heat", HTMLElement));
const fetchedDiffs = new Memo();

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
  sections.scores.show(true, { note, table: withComments(report), cautions });
  setText(document, "#scores pre", particulars);

  const others = rivals.filter(({ id }) => id !== runs[0].id).map(({ id, name }) => [String(id), name]);
  sections.rival.show(runs.length === 1 && others.length > 0);
  const menu = find(document, "#rival select", HTMLSelectElement);
  setMenu(menu, [], [["", "choose a run"], ...others.reverse()]);
  menu.onchange = () => goTo({ runs: `${menu.value},${runs[0].id}` });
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
  sections.paired.show(runs.length > 1, comparison);
  drawnPlots.run("paired", [id], () => drawDifferences(sections.paired.canvas, report, comparison));
  return comparison.baseline;
}

/**
 * @param {Report} report
 * @param {number} baseline
 */
function showCases({ runs, failures: { count, table }, caseTables }, baseline) {
  const listed = count > table.rows.length ? `, of which the first ${grouped(table.rows.length)} are listed` : "";
  sections.failures.show(count > 0, { table, note: `${counted(count, "case")}${listed}. Click one for its picture.` });
  const losses = `Against ${runs[baseline].name}: the largest losses first, and ties last.`;
  const note = `${runs.length === 1 ? "The worst first." : losses} Click one for its picture.`;
  sections.cases.show(caseTables, { note, table: caseTables?.[baseline] });
}

/**
 * As `ahc diff` prints it.
 * @param {Run[]} runs the earlier and the later
 */
async function showSourceDiff([earlier, later]) {
  const listing = element("pre", { tabIndex: 0 });
  find(document, "#sources pre", HTMLElement).replaceWith(listing);
  sections.sources.show(true, { note: `From ${earlier.name} to ${later.name}.` });
  const text = await askServer(`diff?runs=${earlier.id},${later.id}`).then(JSON.parse, (error) => {
    if (!(error instanceof Refusal)) fetchedDiffs.forget();
    return `${error.message}`;
  });
  for (const line of (text || "The sources and the parameters are the same.").split(/(?<=\n)/)) {
    const className = TINT_OF_LINE.find(([pattern]) => pattern.test(line))?.[1] ?? "";
    listing.append(element("span", { className }, line));
  }
}

/** @param {ViewData} view */
export function showReport({ report, rivals = [] }) {
  sections.all.show(report);
  if (!report) return;
  showScores(report, rivals);
  const baseline = showPaired(report);
  showCases(report, baseline);
  heatMap.show(report);
  showCasePlots(report);

  const hasDiff = isServed && report.runs.length === 2;
  sections.sources.show(hasDiff);
  if (!hasDiff) return;
  const pair = [report.runs[baseline], report.runs[1 - baseline]];
  const names = pair.flatMap(({ id, name }) => [id, name]);
  fetchedDiffs.run("diff", names, () => showSourceDiff(pair));
}
