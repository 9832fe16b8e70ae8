// The report's plots with one point for each case of the runs that the reader has ticked.
import { showCard } from "./cards.js";
import { element, find } from "./dom.js";
import { shortLabels } from "./labels.js";
import { axis, directed, drawScores } from "./plot.js";
import { drawnPlots } from "./redraws.js";
import { describeOutcome, hasFailed, routeOfCase, valueOf } from "./report.js";
import { choose, goTo, routed, routedMenu } from "./route.js";
import { drawBoxes } from "./run_plots.js";
import { colours } from "./theme.js";

/**
 * @import { PlotPoint } from "./plot.js"
 * @import { Measure, Report } from "./report.js"
 * @typedef {PlotPoint & {run: number, index: number, isFailure: boolean}} CasePoint
 */

const TICKED_AT_FIRST = 4;
/** A run has a shape as well as a colour. Five shapes and six hues tell thirty runs apart. */
const POINT_SHAPES = /** @type {const} */ ([
  ["circle", "●"],
  ["triangle", "▲"],
  ["rect", "■"],
  ["rectRot", "◆"],
  ["star", "✳"],
]);

/** @param {Report} report */
function plottedRuns({ runs, bestFirst }) {
  const ids = routed("plotted")?.split(",");
  const labels = shortLabels(runs.map(({ name }) => name));
  return bestFirst.map((run, place) => {
    const [shape, letter] = POINT_SHAPES[place % POINT_SHAPES.length];
    const colour = colours.hues[place % (colours.hues.length - 1)];
    const isTicked = ids?.includes(`${runs[run].id}`) ?? place < TICKED_AT_FIRST;
    return { run, id: runs[run].id, name: runs[run].name, label: labels[run], shape, letter, colour, isTicked };
  });
}

/** @param {ReturnType<typeof plottedRuns>} plotted each gets a checkbox; together they are the plots' legend */
function showCheckboxes(plotted) {
  const list = find(document, "#chosen", HTMLElement);
  const focused = [...list.querySelectorAll("input")].findIndex((box) => box === document.activeElement);
  const boxes = plotted.map(({ isTicked }) =>
    element("input", { type: "checkbox", checked: isTicked, autocomplete: "off" }),
  );
  list.onchange = () => choose({ plotted: plotted.flatMap(({ id }, at) => (boxes[at].checked ? [id] : [])).join() });
  const items = plotted.map(({ name, label, letter, colour }, at) => {
    const sample = element("span", { style: `color: ${colour}` }, letter);
    return element("li", {}, element("label", { title: name }, boxes[at], sample, label));
  });
  list.replaceChildren(...items);
  boxes[focused]?.focus({ preventScroll: true });
}

/** @param {Report} report */
function chosenFeature({ cases }) {
  const features = [...new Set(cases.flatMap((input) => Object.keys(input.features)))];
  const varies = (/** @type {string} */ name) =>
    cases.some((input) => input.features[name] !== cases[0].features[name]);
  const options = features.map((name) => [name, name]);
  const feature = routedMenu("#features select", "feature", options, features.find(varies));
  const sameness = varies(feature) ? "" : `All these inputs have the same ${feature}.`;
  showCard("features", true, { note: features.length === 0 ? "These inputs have no features." : sameness });
  return feature;
}

/** @param {Report} report */
export function showCasePlots(report) {
  const { runs, cases, metric, isHigherScoreBetter } = report;
  const hasShares = runs.some((run) => run.relative.some(Boolean));
  const usual = metric === "absolute" || !hasShares ? "score" : "relative";
  const measure = /** @type {Measure} */ (routedMenu("#measure", "measure", undefined, usual));
  const isHigherBetter = measure === "relative" || isHigherScoreBetter;
  const title = directed(measure === "score" ? "score" : "% of the best", isHigherBetter);
  const plotted = plottedRuns(report);
  const ticked = plotted.filter(({ isTicked }) => isTicked);

  /** @type {(run: number, xOf: (index: number) => number) => CasePoint[]} */
  const pointsOf = (run, xOf) => {
    const points = cases.map(({ description }, index) => ({
      run,
      index,
      x: xOf(index),
      y: valueOf(runs[run], index, measure),
      isFailure: hasFailed(runs[run], index),
      get note() {
        return `${runs[run].name}, ${description}: ${describeOutcome(runs[run], index)}`;
      },
    }));
    return points.filter(({ x, y, isFailure }) => Number.isFinite(isFailure ? x : x + y));
  };

  /** @type {(card: string, xTitle: string, seriesOf: (run: number) => {data: CasePoint[]}) => void} */
  const draw = (card, xTitle, seriesOf) => {
    const pointRadius = cases.length > 300 ? 2 : 3;
    const all = ticked.map(({ run, colour, shape }) => {
      return { pointStyle: shape, pointRadius, borderColor: colour, backgroundColor: `${colour}80`, ...seriesOf(run) };
    });
    const series = all.map((one) => ({ ...one, data: one.data.filter(({ isFailure }) => !isFailure) }));
    const failures = all.flatMap(({ data }) => data.filter(({ isFailure }) => isFailure));
    const plot = { series, failures, x: axis(xTitle), y: axis(title), isHigherBetter };
    drawScores(card, plot, (point) => {
      const { run, index } = /** @type {CasePoint} */ (point);
      goTo(routeOfCase(report, run, index));
    });
  };

  const choices = [measure, routed("plotted")];
  drawnPlots.run("cases", choices, () => {
    showCheckboxes(plotted);
    const colourOf = (/** @type {number} */ run) => ticked.find((one) => one.run === run)?.colour ?? colours.shared;
    drawBoxes(report, { measure, title, colourOf });
    const worst = isHigherBetter ? -Number.MAX_VALUE : Number.MAX_VALUE;
    const heightOf = (/** @type {CasePoint} */ { y, isFailure }) => (isFailure ? worst : y);
    draw("#sorted", "% of the cases", (run) => {
      const data = pointsOf(run, () => 0).sort((a, b) => heightOf(a) - heightOf(b));
      data.forEach((point, place) => (point.x = (100 * (place + 0.5)) / data.length));
      return { data, showLine: true, borderWidth: 2, pointRadius: data.length > 30 ? 0 : 3 };
    });
    draw("#time", "ms", (run) => ({ data: pointsOf(run, (index) => runs[run].ms[index]) }));
  });
  const feature = chosenFeature(report);
  drawnPlots.run("features", [...choices, feature], () =>
    draw("#features", feature, (run) => ({ data: pointsOf(run, (index) => cases[index].features[feature]) })),
  );
}
