// The score of a search against time, with the record on show marked. A click or a drag chooses another.
import { find } from "./dom.js";
import { axis, drawPlot } from "./plot.js";
import { colours } from "./theme.js";

/** "Late gains only" leaves the scores of this first share of the time below the plot. */
const EARLY_SHARE = 0.1;

export class SearchPlot {
  /**
   * @param {HTMLElement} section
   * @param {{seconds: number, score: number}[]} records
   * @param {(index: number) => void} onChoose
   */
  constructor(section, records, onChoose) {
    const canvas = find(section, "canvas", HTMLCanvasElement);
    this.lateOnly = find(section, "input", HTMLInputElement);
    this.lateOnly.addEventListener("change", () => this.restyle());
    this.marked = records.length - 1;
    this.canvas = canvas;
    this.points = records.map(({ seconds, score }) => ({ x: seconds, y: score }));
    this.chart = this.#draw();
    const choose = (/** @type {PointerEvent} */ event) => {
      if (event.buttons === 0 || !this.chart) return;
      const seconds = this.chart.scales.x.getValueForPixel(event.offsetX) ?? 0;
      onChoose(
        Math.max(
          0,
          records.findLastIndex((record) => record.seconds <= seconds),
        ),
      );
    };
    canvas.addEventListener("pointerdown", choose);
    canvas.addEventListener("pointermove", choose);
  }

  #draw() {
    const earlyEnd = EARLY_SHARE * this.points[this.points.length - 1].x;
    const late = this.points.slice(
      Math.max(
        0,
        this.points.findLastIndex(({ x }) => x <= earlyEnd),
      ),
    );
    const range = this.lateOnly.checked
      ? { min: Math.min(...late.map(({ y }) => y)), ticks: { includeBounds: false } }
      : {};
    const line = { showLine: true, stepped: /** @type {const} */ ("before"), pointRadius: 0, pointHoverRadius: 0 };
    const marker = { pointRadius: 6, pointHoverRadius: 6, backgroundColor: colours.accent, borderColor: colours.paper };
    return drawPlot(
      this.canvas,
      [
        { ...marker, data: [], clip: 8 },
        { ...line, data: [], borderColor: colours.accent, borderWidth: 2.5 },
        { ...line, data: this.points, borderColor: colours.shared, borderWidth: 1.5 },
      ],
      { x: axis("seconds", { min: 0 }), y: axis("", range) },
    );
  }

  restyle() {
    this.chart = this.#draw();
    this.mark(this.marked);
  }

  /** @param {number} index */
  mark(index) {
    this.marked = index;
    if (!this.chart) return;
    const [marker, past] = this.chart.data.datasets;
    if (marker.data[0] === this.points[index]) return;
    marker.data = [this.points[index]];
    past.data = this.points.slice(0, index + 1);
    this.chart.update();
  }
}
