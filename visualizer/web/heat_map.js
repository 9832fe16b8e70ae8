// A cell for each run and case, coloured by how far it is from the best score ever seen on that case.
// It scrolls sideways, and only the columns in sight are painted.
import { clamp, element, find, freshContext, showTooltip } from "./dom.js";
import { describeOutcome } from "./report.js";
import { FONT, colours, mixChannels } from "./theme.js";

/** @import { OpenCase, Report } from "./report.js" */

const HEAT_ROW = 20;
const HEAT_LABELS = 20;
const NARROWEST_COLUMN = 9;
const WIDEST_COLUMN = 60;

/** Each band takes the results that are at most `gap` percent short of the best. */
function heatBands() {
  const blend = (/** @type {string} */ colour, /** @type {number} */ share) =>
    `rgb(${mixChannels(colours.closed, colour, share)})`;
  return [
    { gap: 0, colour: colours.accent },
    { gap: 0.1, colour: blend(colours.accent, 0.7) },
    { gap: 0.3, colour: blend(colours.accent, 0.48) },
    { gap: 1, colour: blend(colours.accent, 0.28) },
    { gap: 3, colour: blend(colours.accent, 0.1) },
    { gap: 10, colour: blend(colours.hues[1], 0.25) },
    { gap: 30, colour: blend(colours.hues[1], 0.58) },
    { gap: 100, colour: colours.hues[1] },
  ];
}

export class HeatMap {
  /** @type {{row: number, column: number} | undefined} under the pointer, or chosen by the keys */
  #cursor;

  /**
   * @param {HTMLElement} section
   * @param {Report} report
   * @param {OpenCase} openCase
   */
  constructor(section, report, openCase) {
    this.section = section;
    this.report = report;
    this.openCase = openCase;
    this.scroller = find(section, ".scroll", HTMLElement);
    this.canvas = find(section, "canvas", HTMLCanvasElement);
    /** The case in each column. */
    this.order = [...report.cases.keys()];

    const names = find(section, ".names", HTMLElement);
    names.style.lineHeight = `${HEAT_ROW}px`;
    names.append(...report.bestFirst.map((run) => element("li", {}, report.runs[run].name)));
    const select = find(section, "select", HTMLSelectElement);
    select.addEventListener("change", () => this.#sort(select.value === "worst"));
    this.scroller.addEventListener("scroll", () => this.#paint());
    this.scroller.addEventListener("keydown", (event) => this.#handleKey(event));
    this.canvas.addEventListener("pointermove", (event) => this.#moveCursor(this.#cellUnder(event), event));
    this.canvas.addEventListener("pointerleave", (event) => this.#moveCursor(undefined, event));
    this.canvas.addEventListener("click", (event) => this.#open(this.#cellUnder(event)));
    addEventListener("resize", () => this.#paint());
  }

  draw() {
    const entries = heatBands().map(({ gap, colour }) => [colour, gap === 0 ? "the best" : `within ${gap}%`]);
    entries[entries.length - 1][1] = "further off";
    entries.push([colours.fault, "× failed"], [colours.shared, "no score"]);
    const items = entries.map(([colour, meaning]) => {
      const swatch = element("span");
      swatch.style.background = colour;
      return element("li", {}, swatch, meaning);
    });
    find(this.section, ".scale", HTMLElement).replaceChildren(...items);
    this.#paint();
  }

  get #columnWidth() {
    return clamp(Math.floor(this.scroller.clientWidth / this.order.length), NARROWEST_COLUMN, WIDEST_COLUMN);
  }

  /** @param {boolean} isWorstFirst */
  #sort(isWorstFirst) {
    const { cases, runs } = this.report;
    const worst = cases.map((_, index) => Math.min(...runs.map((run) => run.relative[index] ?? 100)));
    this.order.sort((a, b) => (isWorstFirst && worst[a] - worst[b]) || a - b);
    this.#paint();
  }

  #paint() {
    const { bestFirst, cases } = this.report;
    const { clientWidth, scrollLeft } = this.scroller;
    const width = this.#columnWidth;
    const height = bestFirst.length * HEAT_ROW + HEAT_LABELS;
    find(this.section, ".extent", HTMLElement).style.width = `${this.order.length * width}px`;
    Object.assign(this.canvas.style, { width: `${clientWidth}px`, height: `${height}px` });
    const context = freshContext(this.canvas);
    context.translate(-scrollLeft, 0);
    context.font = `11px ${FONT}`;

    const bands = heatBands();
    const first = Math.floor(scrollLeft / width);
    const end = Math.min(this.order.length, Math.ceil((scrollLeft + clientWidth) / width));
    const labels = this.order.slice(first, end).map((index) => cases[index].label);
    const labelRoom = Math.max(...labels.map((label) => context.measureText(label).width)) + 10;
    const labelEvery = labelRoom <= width ? 1 : 5 * Math.ceil(labelRoom / width / 5);
    for (let column = first; column < end; column++) {
      for (let row = 0; row < bestFirst.length; row++) this.#paintCell(context, bands, row, column, width);
      Object.assign(context, { fillStyle: colours.muted, textAlign: "center" });
      if (column % labelEvery === 0) context.fillText(labels[column - first], (column + 0.5) * width, height - 6);
    }
    Object.assign(context, { strokeStyle: colours.ink, lineWidth: 2 });
    if (this.#cursor)
      context.strokeRect(this.#cursor.column * width, this.#cursor.row * HEAT_ROW, width - 1, HEAT_ROW - 1);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {ReturnType<typeof heatBands>} bands
   * @param {number} row
   * @param {number} column
   * @param {number} width
   */
  #paintCell(context, bands, row, column, width) {
    const run = this.report.runs[this.report.bestFirst[row]];
    const index = this.order[column];
    if (run.outcomes[index] === "") return;
    const percent = run.relative[index];
    const hasFailed = run.messages[index] !== undefined && percent !== null;
    const band = percent === null ? undefined : bands.find(({ gap }) => percent >= 100 - gap);
    context.fillStyle = hasFailed ? colours.fault : (band?.colour ?? colours.shared);
    context.fillRect(column * width, row * HEAT_ROW, width - 1, HEAT_ROW - 1);
    if (!hasFailed) return;
    Object.assign(context, { fillStyle: colours.paper, textAlign: "center" });
    context.fillText("×", (column + 0.5) * width - 0.5, (row + 0.65) * HEAT_ROW);
  }

  /** @param {MouseEvent} event */
  #cellUnder({ offsetX, offsetY }) {
    const row = Math.floor(offsetY / HEAT_ROW);
    const column = Math.floor((offsetX + this.scroller.scrollLeft) / this.#columnWidth);
    return row in this.report.bestFirst && column in this.order ? { row, column } : undefined;
  }

  /** @param {{row: number, column: number} | undefined} cell */
  #open(cell) {
    if (!cell) return;
    find(document, "#heat-tooltip", HTMLElement).hidden = true;
    this.openCase(this.report.bestFirst[cell.row], this.order[cell.column]);
  }

  /**
   * @param {{row: number, column: number} | undefined} cell
   * @param {{clientX: number, clientY: number}} pointer
   */
  #moveCursor(cell, pointer) {
    const lines = [];
    if (cell) {
      const run = this.report.runs[this.report.bestFirst[cell.row]];
      const index = this.order[cell.column];
      lines.push(`${run.name}, ${this.report.cases[index].description}`, describeOutcome(run, index));
    }
    showTooltip(find(document, "#heat-tooltip", HTMLElement), pointer, lines);
    this.#cursor = cell;
    this.#paint();
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    const from = this.#cursor ?? { row: 0, column: 0 };
    if (event.key !== "Enter" && !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    if (event.key === "Enter") return this.#open(from);
    const pressed = (/** @type {string} */ side) => Number(event.key === `Arrow${side}`);
    const row = clamp(from.row + pressed("Down") - pressed("Up"), 0, this.report.bestFirst.length - 1);
    const column = clamp(from.column + pressed("Right") - pressed("Left"), 0, this.order.length - 1);
    const { scroller } = this;
    const x = column * this.#columnWidth;
    scroller.scrollLeft = clamp(scroller.scrollLeft, x + this.#columnWidth - scroller.clientWidth, x);
    const { left, top } = scroller.getBoundingClientRect();
    this.#moveCursor({ row, column }, { clientX: left + x - scroller.scrollLeft, clientY: top + row * HEAT_ROW });
  }
}
