// Chart.js in the colours of the theme.
import { find } from "./dom.js";
import { FONT, colours } from "./theme.js";

/**
 * @import { Chart as ChartClass, ChartDataset, ChartOptions } from "chart.js"
 * @typedef {{x: number, y: number, note?: string}} PlotPoint
 * @typedef {ChartDataset<"scatter", PlotPoint[]>} Series
 * @typedef {NonNullable<NonNullable<ChartOptions<"scatter">["scales"]>[string]>} Axis
 */

const NO_LIBRARY = "This ahc was built without Chart.js. For plots, install libjs-chart.js and build it again.";

/**
 * @param {string} title
 * @param {object} [more] options of Chart.js
 * @returns {Axis}
 */
export function axis(title, more = {}) {
  return {
    type: "linear",
    title: { display: title !== "", text: title },
    grid: { color: colours.rule, borderColor: colours.border },
    ticks: { maxRotation: 0, autoSkipPadding: 12 },
    ...more,
  };
}

/**
 * @param {string} title
 * @param {boolean} isHigherBetter
 */
export function directed(title, isHigherBetter) {
  return isHigherBetter ? title : `${title} (lower is better)`;
}

/**
 * @param {PlotPoint[]} data
 * @param {string} colour
 * @param {number} width
 * @returns {Series}
 */
export function segment(data, colour, width) {
  return { data, showLine: true, borderColor: colour, borderWidth: width, pointRadius: 0, pointHoverRadius: 0 };
}

/**
 * @param {PlotPoint[]} data
 * @param {string} colour
 * @returns {Series}
 */
export function dots(data, colour) {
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
 * Draws in place of any plot that is there. A point's `note` is its tooltip.
 * @param {string} card a selector
 * @param {Series[]} datasets
 * @param {Record<string, Axis>} scales
 * @param {(point: PlotPoint) => void} [onPick] for a click on a point
 */
export function drawPlot(card, datasets, scales, onPick) {
  const canvas = find(document, `${card} canvas`, HTMLCanvasElement);
  const { Chart } = /** @type {{Chart?: typeof ChartClass}} */ (/** @type {unknown} */ (window));
  if (!Chart) {
    canvas.parentElement?.setAttribute("data-missing", NO_LIBRARY);
    return undefined;
  }
  Chart.getChart(canvas)?.destroy();
  Chart.defaults.color = colours.muted;
  Chart.defaults.font.family = FONT;
  const noteOf = (/** @type {{raw: unknown}} */ { raw }) => /** @type {PlotPoint} */ (raw).note;
  return new Chart(canvas, {
    type: "scatter",
    data: { datasets },
    options: {
      scales,
      locale: "en-US",
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "nearest", intersect: true },
      datasets: { scatter: { yAxisID: "y" } },
      elements: { point: { hitRadius: 4 } },
      onClick: (_, [hit]) => hit && onPick?.(datasets[hit.datasetIndex].data[hit.index]),
      plugins: {
        legend: { display: false },
        tooltip: { filter: (item) => noteOf(item) !== undefined, callbacks: { label: (item) => noteOf(item) ?? "" } },
      },
    },
  });
}

/**
 * A plot of scores. Failures have none, so they are crosses in a row of their own, beyond the worse end of the axis.
 * @param {string} card a selector
 * @param {{series: Series[], failures: PlotPoint[], x: Axis, y: Axis, isHigherBetter: boolean}} plot
 * @param {(point: PlotPoint) => void} [onPick]
 */
export function drawScores(card, { series, failures, x, y, isHigherBetter }, onPick) {
  const data = failures.map((point) => Object.assign(point, { y: 0 }));
  const cross = { pointStyle: "crossRot", pointRadius: 6, pointHoverRadius: 7, borderWidth: 2, hoverBorderWidth: 2 };
  /** @type {Series[]} */
  const all = [...series, { ...cross, data, yAxisID: "failed", borderColor: colours.fault, clip: false }];
  const ticks = { callback: (/** @type {number} */ value) => (value === 0 ? "failed" : null), stepSize: 1 };
  const row = { axis: "y", position: "left", min: -1, max: 1, ticks, grid: { display: false, drawBorder: false } };
  if (data.length === 0) return drawPlot(card, all, { x, y, failed: axis("", { ...row, display: false }) }, onPick);
  const failed = axis("", { ...row, stack: "scores", weight: isHigherBetter ? -1 : 1 });
  return drawPlot(card, all, { x, y: { ...y, stack: "scores", stackWeight: 7 }, failed }, onPick);
}
