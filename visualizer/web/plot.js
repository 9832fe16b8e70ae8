// Chart.js in the colours of the theme.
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
 * Failures have no score to plot, so they are crosses along the worse edge.
 * @template {PlotPoint} Point
 * @param {Point[]} points
 * @param {boolean} isHigherBetter
 * @returns {Series}
 */
export function failureMarks(points, isHigherBetter) {
  const data = points.map((point) => Object.assign(point, { y: isHigherBetter ? 0 : 1 }));
  const cross = { pointStyle: "crossRot", pointRadius: 6, pointHoverRadius: 7, borderWidth: 2, hoverBorderWidth: 2 };
  return { ...cross, data, yAxisID: "edges", borderColor: colours.fault, clip: false };
}

/**
 * Draws on a canvas in place of any plot that is there. A point's `note` is its tooltip.
 * @param {HTMLCanvasElement} canvas
 * @param {Series[]} datasets
 * @param {{x: Axis, y: Axis}} scales
 * @param {(point: PlotPoint) => void} [onPick] for a click on a point
 */
export function drawPlot(canvas, datasets, scales, onPick) {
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
      scales: { ...scales, edges: { type: "linear", axis: "y", display: false, min: 0, max: 1 } },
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
