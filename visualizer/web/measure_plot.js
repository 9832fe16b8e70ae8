// One measure from inside a search against time, with a line for each phase and kind of move. A menu chooses another.
import { element, find, fromTemplate } from "./dom.js";
import { axis, drawPlot, segment } from "./plot.js";
import { colours } from "./theme.js";

/** @import { Replay } from "./replay.js" */

/** Gives the plots of a search the same left edge, so that their times stand one above another. */
export const ALIGNED = {
  afterFit: (/** @type {{width: number}} */ scale) => (scale.width = Math.max(scale.width, 84)),
};

/**
 * Those that last the longest come first.
 * @param {NonNullable<Replay["plots"]>} plots
 */
export function measuresOf(plots) {
  const begins = new Map(plots.toReversed().map(([seconds, measure]) => [measure, seconds]));
  const ends = new Map(plots.map(([seconds, measure]) => [measure, seconds]));
  const span = (/** @type {string} */ measure) => (ends.get(measure) ?? 0) - (begins.get(measure) ?? 0);
  return [...ends.keys()].sort((a, b) => span(b) - span(a));
}

/** @param {number} end in seconds */
export function timeAxis(end, title = "seconds") {
  return axis(title, { min: 0, suggestedMax: end });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {() => ReturnType<typeof drawPlot>} chartOf
 * @param {(seconds: number) => void} onChoose
 */
export function chooseByDragging(canvas, chartOf, onChoose) {
  const choose = (/** @type {PointerEvent} */ event) => {
    const seconds = chartOf()?.scales.x.getValueForPixel(event.offsetX);
    if (event.buttons !== 0 && seconds !== undefined) onChoose(seconds);
  };
  canvas.addEventListener("pointerdown", choose);
  canvas.addEventListener("pointermove", choose);
}

export class MeasurePlot {
  marked = 0;

  /**
   * @param {NonNullable<Replay["plots"]>} plots
   * @param {string[]} measures
   * @param {number} place among the plots, and of the measure that it shows first
   * @param {number} end
   * @param {(seconds: number) => void} onChoose
   */
  constructor(plots, measures, place, end, onChoose) {
    this.plots = plots;
    this.end = end;
    this.root = Object.assign(fromTemplate("measure"), { id: `measure-${place}` });
    this.menu = find(this.root, "select", HTMLSelectElement);
    this.menu.append(...measures.map((name, at) => element("option", { value: name, selected: at === place }, name)));
    this.menu.addEventListener("change", () => this.restyle());
    chooseByDragging(find(this.root, "canvas", HTMLCanvasElement), () => this.chart, onChoose);
  }

  restyle() {
    const shown = this.plots.filter(([, measure]) => measure === this.menu.value);
    const names = [...new Set(shown.map(([, , series]) => series))];
    const colourOf = (/** @type {number} */ at) => colours.hues[at % (colours.hues.length - 1)];
    const lines = names.map((name, at) => {
      const points = shown
        .filter(([, , series]) => series === name)
        .map(([x, , , y]) => ({ x, y, note: `${name}: ${y}` }));
      return { ...segment(points, colourOf(at), 1.5), pointRadius: points.length > 1 ? 0 : 3 };
    });
    const keys = names.map((name, at) =>
      element("span", {}, element("b", { style: `color: ${colourOf(at)}` }, "━ "), name),
    );
    find(this.root, ".note", HTMLElement).replaceChildren(...keys);
    const now = { ...segment([], colours.muted, 1), yAxisID: "now" };
    const scales = {
      x: timeAxis(this.end, ""),
      y: axis("", ALIGNED),
      now: axis("", { axis: "y", display: false, min: 0, max: 1 }),
    };
    this.chart = drawPlot(`#${this.root.id}`, [now, ...lines], scales);
    this.mark(this.marked);
  }

  /** @param {number} x in seconds */
  mark(x) {
    this.marked = x;
    if (!this.chart) return;
    this.chart.data.datasets[0].data = [0, 1].map((y) => ({ x, y }));
    this.chart.update();
  }
}
