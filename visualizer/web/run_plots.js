// The report's plots with one mark for each run: box plots, paired differences, and progress.
import { axis, drawPlot } from "./plot.js";
import { colours } from "./theme.js";

/**
 * @import { PlotPoint, Series } from "./plot.js"
 * @import { Comparison, Measure, Report } from "./report.js"
 */

/**
 * An axis with a name at each whole number.
 * @param {string[]} names
 * @param {object} [more]
 */
function namedAxis(names, more) {
  const LONGEST_NAME = 24;
  const shortened = names.map((name) =>
    name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME / 2)}…${name.slice(1 - LONGEST_NAME / 2)}` : name,
  );
  return axis("", {
    min: -0.5,
    max: names.length - 0.5,
    grid: { display: false, borderColor: colours.border },
    afterBuildTicks: (/** @type {{ticks: object[]}} */ scale) => (scale.ticks = names.map((_, value) => ({ value }))),
    ticks: { callback: (/** @type {number} */ value) => shortened[value], autoSkipPadding: 0 },
    ...more,
  });
}

/**
 * Draws series that each lie on a named row, on a canvas that is tall enough for all the names.
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} names
 * @param {Series[]} series
 * @param {string} title
 */
function drawRows(canvas, names, series, title) {
  const ROW_HEIGHT = 22;
  const AXIS_HEIGHT = 70;
  canvas.parentElement?.style.setProperty("min-height", `${names.length * ROW_HEIGHT + AXIS_HEIGHT}px`);
  drawPlot(canvas, series, { x: axis(title), y: namedAxis(names, { reverse: true }) });
}

/**
 * @param {PlotPoint[]} data
 * @param {string} colour
 * @param {number} width
 * @returns {Series}
 */
function segment(data, colour, width) {
  return { data, showLine: true, borderColor: colour, borderWidth: width, pointRadius: 0, pointHoverRadius: 0 };
}

/**
 * @param {PlotPoint[]} data
 * @param {string} colour
 * @returns {Series}
 */
function dots(data, colour) {
  return {
    data,
    backgroundColor: colour,
    borderColor: colours.paper,
    pointRadius: 4.5,
    pointHoverRadius: 6,
    clip: false,
  };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Report} report
 * @param {{measure: Measure, title: string, colourOf: (run: number) => string}} style
 */
export function drawBoxes(canvas, { runs, bestFirst }, { measure, title, colourOf }) {
  const series = bestFirst.flatMap((index, y) => {
    const quartiles = runs[index].quartiles[measure];
    if (!quartiles) return [];
    const [least, lower, median, upper, greatest] = quartiles.map((x) => ({ x, y }));
    const note = `${runs[index].name}: ${quartiles.map((x) => x.toLocaleString("en-US")).join(" | ")}`;
    return [
      { ...dots([{ ...median, note }], colours.ink), pointRadius: 3.5 },
      segment([lower, upper], colourOf(index), 12),
      segment([least, greatest], colourOf(index), 2),
    ];
  });
  const names = bestFirst.map((index) => runs[index].name);
  drawRows(canvas, names, series, title);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Report} report
 * @param {Comparison} comparison
 */
export function drawDifferences(canvas, { runs, metric, isHigherBetter }, { differences }) {
  /** @type {Record<string, string | undefined>} */
  const colourOfVerdict = { better: colours.accent, worse: colours.fault };
  const series = differences.flatMap(({ run, mean, interval, verdict, words }, y) => {
    const colour = colourOfVerdict[verdict] ?? colours.muted;
    const ends = interval.map((x) => ({ x, y }));
    return [dots([{ x: mean, y, note: `${runs[run].name}: ${words}` }], colour), segment(ends, colour, 2.5)];
  });
  const zero = [-0.5, differences.length - 0.5].map((y) => ({ x: 0, y }));
  const names = differences.map(({ run }) => runs[run].name);
  const title = `difference in ${metric} score (${isHigherBetter ? "right" : "left"} is better)`;
  drawRows(canvas, names, [...series, segment(zero, colours.ink, 1.5)], title);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Report} report
 */
export function drawProgress(canvas, { runs, metric, isHigherBetter }) {
  const inOrder = runs.toSorted((a, b) => a.created.localeCompare(b.created) || a.id - b.id);
  const points = inOrder.flatMap(({ name, worth, worthText, created, comment }, x) =>
    worth === null ? [] : [{ x, y: worth, note: `${name}: ${worthText}, ${created} ${comment}` }],
  );
  const better = isHigherBetter ? Math.max : Math.min;
  let best = points[0]?.y;
  const records = points.map(({ x, y }) => ({ x, y: (best = better(best, y)) }));
  drawPlot(canvas, [dots(points, colours.accent), { ...segment(records, colours.shared, 2), stepped: "before" }], {
    x: namedAxis(inOrder.map(({ name }) => name)),
    y: axis(`mean ${metric} score`),
  });
}
