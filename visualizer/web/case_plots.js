// The report's plots with one point for each case of the runs that the reader has ticked.
import { element } from "./dom.js";
import { shortLabels } from "./labels.js";
import { axis, directed, drawScores } from "./plot.js";
import { describeOutcome, hasFailed, routeOfCase, valueOf } from "./report.js";
import { choose, goTo, routed } from "./route.js";
import { colours } from "./theme.js";

/**
 * @import { PlotPoint, Series } from "./plot.js"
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

export class CasePlots {
  /**
   * @param {Report} report
   * @param {Measure} measure
   */
  constructor(report, measure) {
    const { runs, bestFirst, isHigherScoreBetter } = report;
    const ids = routed("plotted")?.split(",");
    this.report = report;
    this.measure = measure;
    this.isHigherBetter = measure === "relative" || isHigherScoreBetter;
    this.title = directed(measure === "score" ? "score" : "% of the best", this.isHigherBetter);
    this.ticked = new Set(
      bestFirst.filter((run, place) => ids?.includes(`${runs[run].id}`) ?? place < TICKED_AT_FIRST),
    );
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
   * @param {HTMLElement} list
   */
  showCheckboxes(list) {
    const { runs, bestFirst } = this.report;
    const labels = shortLabels(runs.map(({ name }) => name));
    const focused = [...list.querySelectorAll("input")].findIndex((box) => box === document.activeElement);
    const items = bestFirst.map((run) => {
      const { colour, letter } = this.#styleOf(run);
      const box = element("input", { type: "checkbox", checked: this.ticked.has(run), autocomplete: "off" });
      box.addEventListener("change", () => {
        if (!this.ticked.delete(run)) this.ticked.add(run);
        choose({ plotted: [...this.ticked].map((ticked) => runs[ticked].id).join() });
      });
      const sample = element("span", {}, letter);
      sample.style.color = colour;
      return element("li", {}, element("label", { title: runs[run].name }, box, sample, labels[run]));
    });
    list.replaceChildren(...items);
    list.querySelectorAll("input")[focused]?.focus({ preventScroll: true });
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
      isFailure: hasFailed(runs[run], index),
      get note() {
        return `${runs[run].name}, ${description}: ${describeOutcome(runs[run], index)}`;
      },
    }));
    return points.filter(({ x, y, isFailure }) => Number.isFinite(isFailure ? x : x + y));
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string} xTitle
   * @param {(run: number) => Series & {data: CasePoint[]}} seriesOf
   */
  #draw(canvas, xTitle, seriesOf) {
    const all = [...this.ticked].map((run) => {
      const { colour, shape } = this.#styleOf(run);
      const pointRadius = this.report.cases.length > 300 ? 2 : 3;
      return { pointStyle: shape, pointRadius, borderColor: colour, backgroundColor: `${colour}80`, ...seriesOf(run) };
    });
    const series = all.map((one) => ({ ...one, data: one.data.filter(({ isFailure }) => !isFailure) }));
    const failures = all.flatMap(({ data }) => data.filter(({ isFailure }) => isFailure));
    const { title, isHigherBetter } = this;
    drawScores(canvas, { series, failures, x: axis(xTitle), y: axis(title), isHigherBetter }, (point) => {
      const { run, index } = /** @type {CasePoint} */ (point);
      goTo(routeOfCase(this.report, run, index));
    });
  }

  /** @param {HTMLCanvasElement} canvas */
  drawSorted(canvas) {
    const worst = this.isHigherBetter ? -Number.MAX_VALUE : Number.MAX_VALUE;
    const heightOf = (/** @type {CasePoint} */ { y, isFailure }) => (isFailure ? worst : y);
    this.#draw(canvas, "% of the cases", (run) => {
      const data = this.#points(run, () => 0).sort((a, b) => heightOf(a) - heightOf(b));
      data.forEach((point, place) => (point.x = (100 * (place + 0.5)) / data.length));
      return { data, showLine: true, borderWidth: 2, pointRadius: data.length > 30 ? 0 : 3 };
    });
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string} title
   * @param {(run: number, index: number) => number} xOf
   */
  drawAgainst(canvas, title, xOf) {
    this.#draw(canvas, title, (run) => ({ data: this.#points(run, (index) => xOf(run, index)) }));
  }
}
