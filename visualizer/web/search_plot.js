// The score of a search against time, with the record on show marked. A click or a drag chooses another.
import { find } from "./dom.js";
import { axis, directed, dots, drawScores, segment } from "./plot.js";
import { colours } from "./theme.js";

/** @import { Replay } from "./replay.js" */

const SEARCH_CARD = ".player .search";
/** "Late gains only" leaves the scores of this first share of the time outside the plot. */
const EARLY_SHARE = 0.1;

export class SearchPlot {
  /**
   * @param {Replay} replay
   * @param {(index: number) => void} onChoose
   */
  constructor({ search, isHigherBetter }, onChoose) {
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
    this.restyle();
    const choose = (/** @type {PointerEvent} */ event) => {
      if (event.buttons === 0 || !this.chart) return;
      const seconds = this.chart.scales.x.getValueForPixel(event.offsetX) ?? 0;
      onChoose(this.records.findLast(({ x }) => x <= seconds)?.index ?? 0);
    };
    canvas.addEventListener("pointerdown", choose);
    canvas.addEventListener("pointermove", choose);
  }

  #lateRange() {
    const earlyEnd = EARLY_SHARE * this.records[this.records.length - 1].x;
    const firstLate = this.points.findLast(({ x }) => x <= earlyEnd)?.index ?? 0;
    const late = this.points.filter(({ index }) => index >= firstLate).map(({ y }) => y);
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
    const y = axis(directed("score", isHigherBetter), this.#lateRange());
    this.chart = drawScores(SEARCH_CARD, { series, failures, x: axis("seconds", { min: 0 }), y, isHigherBetter });
    this.mark(this.marked);
  }

  /** @param {number} marked */
  mark(marked) {
    this.marked = marked;
    if (!this.chart) return;
    const [marker, past] = this.chart.data.datasets;
    const record = this.records[marked];
    Object.assign(marker, { data: [record], yAxisID: record.hasFailed ? "failed" : "y" });
    past.data = this.points.filter(({ index }) => index <= marked);
    this.chart.update();
  }
}
