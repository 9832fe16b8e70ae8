// The report's plots with one point for each case of the runs that the reader has ticked.
import { element } from "./dom.js";
import { axis, drawPlot } from "./plot.js";
import { describeOutcome, valueOf } from "./report.js";
import { colours } from "./theme.js";

/**
 * @import { PlotPoint, Series } from "./plot.js"
 * @import { Measure, OpenCase, Report } from "./report.js"
 * @typedef {PlotPoint & {run: number, index: number}} CasePoint
 */

const TICKED_AT_FIRST = 4;
/** A run has a shape as well as a colour. Five shapes and six hues tell thirty runs apart. */
const POINT_SHAPES = /** @type {const} */ ([
  ["circle", "●"],
  ["triangle", "▲"],
  ["rect", "■"],
  ["rectRot", "◆"],
  ["crossRot", "×"],
]);

export class CasePlots {
  /**
   * @param {Report} report
   * @param {OpenCase} openCase
   */
  constructor(report, openCase) {
    this.report = report;
    this.openCase = openCase;
    this.ticked = new Set(report.bestFirst.slice(0, TICKED_AT_FIRST));
    /** @type {Measure} */
    this.measure = "score";
  }

  get title() {
    return this.measure === "score" ? "score" : "% of the best";
  }

  /** @param {number} run */
  #styleOf(run) {
    const place = this.report.bestFirst.indexOf(run);
    const [shape, letter] = POINT_SHAPES[place % POINT_SHAPES.length];
    return { colour: colours.hues[place % (colours.hues.length - 1)], shape, letter };
  }

  /** @param {number} run */
  colourOf(run) {
    return this.ticked.has(run) ? this.#styleOf(run).colour : colours.shared;
  }

  /**
   * A checkbox for each run. Together they are the plots' legend.
   * @param {() => void} onChange
   */
  checkboxes(onChange) {
    return this.report.bestFirst.map((run) => {
      const { colour, letter } = this.#styleOf(run);
      const box = element("input", { type: "checkbox", checked: this.ticked.has(run) });
      box.addEventListener("change", () => {
        if (!this.ticked.delete(run)) this.ticked.add(run);
        onChange();
      });
      const sample = element("span", {}, letter);
      sample.style.color = colour;
      const name = element("span", { className: "name" }, this.report.runs[run].name);
      return element("li", {}, element("label", {}, box, sample, name));
    });
  }

  /**
   * @param {number} run
   * @param {(index: number) => number} xOf
   * @returns {CasePoint[]}
   */
  #points(run, xOf) {
    const { cases, runs } = this.report;
    const points = cases.map(({ description }, index) => ({
      run,
      index,
      x: xOf(index),
      y: valueOf(runs[run], index, this.measure),
      get note() {
        return `${runs[run].name}, ${description}: ${describeOutcome(runs[run], index)}`;
      },
    }));
    return points.filter(({ x, y }) => Number.isFinite(x + y));
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string} xTitle
   * @param {(run: number) => Series} seriesOf
   */
  #draw(canvas, xTitle, seriesOf) {
    const series = [...this.ticked].map((run) => {
      const { colour, shape } = this.#styleOf(run);
      const pointRadius = this.report.cases.length > 300 ? 2 : 3;
      return { pointStyle: shape, pointRadius, borderColor: colour, backgroundColor: `${colour}80`, ...seriesOf(run) };
    });
    drawPlot(canvas, series, { x: axis(xTitle), y: axis(this.title) }, (point) => {
      const { run, index } = /** @type {CasePoint} */ (point);
      this.openCase(run, index);
    });
  }

  /** @param {HTMLCanvasElement} canvas */
  drawSorted(canvas) {
    this.#draw(canvas, "% of the cases", (run) => {
      const data = this.#points(run, () => 0).sort((a, b) => a.y - b.y);
      data.forEach((point, place) => (point.x = (100 * (place + 0.5)) / data.length));
      return { data, showLine: true, borderWidth: 2, pointRadius: data.length > 30 ? 0 : 3 };
    });
  }

  /** @param {HTMLCanvasElement} canvas */
  drawAgainstTime(canvas) {
    this.#draw(canvas, "ms", (run) => ({ data: this.#points(run, (index) => this.report.runs[run].ms[index]) }));
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string} feature
   */
  drawAgainstFeature(canvas, feature) {
    const { cases } = this.report;
    this.#draw(canvas, feature, (run) => ({ data: this.#points(run, (index) => cases[index].features[feature]) }));
  }
}
