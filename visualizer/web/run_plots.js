// The report's plots with one mark for each run: box plots, paired differences, and progress.
import { find } from "./dom.js";
import { shortLabels, widthOfLabels } from "./labels.js";
import { axis, directed, dots, drawPlot, drawScores, segment } from "./plot.js";
import { colours } from "./theme.js";

/**
 * @import { Series } from "./plot.js"
 * @import { Comparison, Measure, Progress, Report } from "./report.js"
 */

/**
 * An axis with a name at each whole number.
 * @param {string[]} names
 * @param {object} [more]
 */
export function namedAxis(names, more) {
  return axis("", {
    min: -0.5,
    max: names.length - 0.5,
    grid: { display: false, borderColor: colours.border },
    afterBuildTicks: (/** @type {{ticks: object[]}} */ scale) => (scale.ticks = names.map((_, value) => ({ value }))),
    ticks: { callback: (/** @type {number} */ value) => names[value], autoSkipPadding: 4 },
    ...more,
  });
}

/**
 * Draws series that each lie on a named row, on a canvas that is tall enough for all the names.
 * @param {string} card a selector
 * @param {string[]} names
 * @param {Series[]} series
 * @param {string} title
 */
function drawRows(card, names, series, title) {
  const ROW_HEIGHT = 22;
  const AXIS_HEIGHT = 70;
  find(document, `${card} .plot`, HTMLElement).style.minHeight = `${names.length * ROW_HEIGHT + AXIS_HEIGHT}px`;
  // Chart.js would cut the names where they take much of the width.
  const afterFit = (/** @type {{width: number}} */ scale) => (scale.width = widthOfLabels(names) + 8);
  drawPlot(card, series, { x: axis(title), y: namedAxis(names, { reverse: true, afterFit }) });
}

/**
 * @param {Report} report
 * @param {{measure: Measure, title: string, colourOf: (run: number) => string}} style
 */
export function drawBoxes({ runs, bestFirst }, style) {
  const series = bestFirst.flatMap((index, y) => {
    const quartiles = runs[index].quartiles[style.measure];
    if (!quartiles) return [];
    const [least, lower, median, upper, greatest] = quartiles.map((x) => ({ x, y }));
    const note = `${runs[index].name}: ${quartiles.map((x) => x.toLocaleString("en-US")).join(" | ")}`;
    return [
      { ...dots([{ ...median, note }], colours.ink), pointRadius: 3.5 },
      segment([lower, upper], style.colourOf(index), 12),
      segment([least, greatest], style.colourOf(index), 2),
    ];
  });
  const labels = shortLabels(runs.map(({ name }) => name));
  const names = bestFirst.map((run) => labels[run] + (runs[run].failures > 0 ? ` (${runs[run].failures} failed)` : ""));
  drawRows("#boxes", names, series, style.title);
}

/**
 * @param {Report} report
 * @param {Comparison} comparison
 */
export function drawDifferences({ runs, metric, isHigherBetter }, { differences }) {
  /** @type {Record<string, string | undefined>} */
  const colourOfVerdict = { better: colours.accent, worse: colours.fault };
  const series = differences.flatMap(({ run, mean, interval, verdict, words }, y) => {
    const colour = colourOfVerdict[verdict] ?? colours.muted;
    const ends = interval.map((x) => ({ x, y }));
    return [dots([{ x: mean, y, note: `${runs[run].name}: ${words}` }], colour), segment(ends, colour, 2.5)];
  });
  const zero = [-0.5, differences.length - 0.5].map((y) => ({ x: 0, y }));
  const labels = shortLabels(runs.map(({ name }) => name));
  const names = differences.map(({ run }) => labels[run]);
  const title = `difference in ${metric} score (${isHigherBetter ? "right" : "left"} is better)`;
  drawRows("#paired", names, [...series, segment(zero, colours.ink, 1.5)], title);
}

/** @param {Report} report */
export function drawSweeps({ sweeps }) {
  const series = sweeps.flatMap(({ points }) => [dots(points, colours.accent), segment(points, colours.accent, 2)]);
  const ticks = [...new Set(sweeps.flatMap(({ points }) => points.map(({ x }) => x)))].map((value) => ({ value }));
  const x = axis("speed, relative to the slowest run", {
    type: "logarithmic",
    afterBuildTicks: (/** @type {{ticks: object[]}} */ scale) => (scale.ticks = ticks),
    ticks: { callback: (/** @type {number} */ value) => `${Number(value.toPrecision(3))}×` },
  });
  drawPlot("#speed", series, { x, y: axis("gain over the slowest run (%)") });
}

/** @param {Progress} progress */
export function drawProgress({ title, isHigherBetter, points }) {
  const placed = points.map(({ worth, ...point }, x) => ({ ...point, x, y: worth ?? NaN }));
  const measured = placed.filter(({ y }) => !Number.isNaN(y));
  const [counting, others] = [true, false].map((wanted) => measured.filter(({ counts }) => counts === wanted));
  const records = placed.flatMap(({ x, record }) => (record === null ? [] : [{ x, y: record }]));
  const failures = placed.filter(({ y }) => Number.isNaN(y));
  const series = [
    dots(counting, colours.accent),
    { ...dots(others, colours.paper), borderColor: colours.muted },
    { ...segment(records, colours.shared, 2), stepped: /** @type {const} */ ("before") },
  ];
  const x = namedAxis(shortLabels(points.map(({ name }) => name)));
  const y = axis(directed(title, isHigherBetter));
  drawScores("#progress", { series, failures, x, y, isHigherBetter });
}
