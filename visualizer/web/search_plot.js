// The score of a search against time, above its other measures, with the record on show marked.
// A click or a drag chooses another.
import { find } from "./dom.js";
import { ALIGNED, MeasurePlot, chooseByDragging, measuresOf, timeAxis } from "./measure_plot.js";
import { axis, directed, dots, drawScores, segment } from "./plot.js";
import { colours } from "./theme.js";

/** @import { Replay } from "./replay.js" */

const SEARCH_CARD = ".player .search";
/** "Late gains only" leaves the scores of this first share of the trace outside the plot. */
const EARLY_SHARE = 0.1;

export class SearchPlot {
  /**
   * @param {Replay} replay
   * @param {(index: number) => void} onChoose
   */
  constructor({ search, plots = [], isHigherBetter }, onChoose) {
    const canvas = find(document, `${SEARCH_CARD} canvas`, HTMLCanvasElement);
    this.lateOnly = find(document, `${SEARCH_CARD} input`, HTMLInputElement);
    this.lateOnly.addEventListener("change", () => this.restyle());
    this.isHigherBetter = isHigherBetter;
    this.marked = search.length - 1;
    this.records = search.map(({ seconds = 0, score, rejection }, index) => ({
      index,
      x: seconds,
      y: Number(score),
      hasFailed: rejection !== undefined,
    }));
    this.points = this.records.filter(({ hasFailed }) => !hasFailed);
    const chooseAt = (/** @type {number} */ seconds) =>
      onChoose(this.records.findLast(({ x }) => x <= seconds)?.index ?? 0);
    this.end = [...this.records.map(({ x }) => x), ...plots.map(([x]) => x)].reduce((a, b) => Math.max(a, b));
    const names = measuresOf(plots);
    this.measures = names.slice(0, 2).map((_, at) => new MeasurePlot(plots, names, at, this.end, chooseAt));
    find(document, SEARCH_CARD, HTMLElement).after(...this.measures.map(({ root }) => root));
    this.restyle();
    chooseByDragging(canvas, () => this.chart, chooseAt);
  }

  #lateRange() {
    const [first, last] = [this.records[0].x, this.records[this.records.length - 1].x];
    const late = this.points.filter(({ x }) => x > first + EARLY_SHARE * (last - first)).map(({ y }) => y);
    const bound = this.isHigherBetter ? { min: Math.min(...late) } : { max: Math.max(...late) };
    return this.lateOnly.checked && late.length > 0 ? { ...bound, ticks: { includeBounds: false } } : {};
  }

  restyle() {
    const { points, isHigherBetter } = this;
    /** @type {import("./plot.js").Series[]} the marker, the past, and the whole search */
    const series = [
      { ...dots([], colours.accent), pointRadius: 6, clip: 8 },
      { ...segment([], colours.accent, 2.5), stepped: "before" },
      { ...segment(points, colours.shared, 1.5), stepped: "before" },
    ];
    const failures = this.records.filter(({ hasFailed }) => hasFailed);
    const y = axis(directed("score", isHigherBetter), { ...this.#lateRange(), ...ALIGNED });
    this.chart = drawScores(SEARCH_CARD, { series, failures, x: timeAxis(this.end), y, isHigherBetter });
    this.measures.forEach((plot) => plot.restyle());
    this.mark(this.marked);
  }

  /** @param {number} marked */
  mark(marked) {
    this.marked = marked;
    this.measures.forEach((plot) => plot.mark(this.records[marked].x));
    if (!this.chart) return;
    const [marker, past] = this.chart.data.datasets;
    const record = this.records[marked];
    Object.assign(marker, { data: [record], yAxisID: record.hasFailed ? "failed" : "y" });
    past.data = this.points.filter(({ index }) => index <= marked);
    this.chart.update();
  }
}
