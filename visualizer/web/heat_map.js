// A cell for each run and case, coloured by how far it is from the best score ever seen on that case.
// It scrolls sideways, and only the columns in sight are painted.
import { clamp, element, find, freshContext, setText, showTooltip } from "./dom.js";
import { shortLabels } from "./labels.js";
import { Memo } from "./redraws.js";
import { casesInOrder, describeOutcome, hasFailed, routeOfCase } from "./report.js";
import { choose, goTo, routed, routedMenu } from "./route.js";
import { FONT, colours, mixChannels } from "./theme.js";

/** @import { Report } from "./report.js" */

const HEAT_ROW = 20;
const HEAT_LABELS = 20;
const NARROWEST_COLUMN = 9;
const WIDEST_COLUMN = 60;

/** Each band takes the results that are at most `gap` percent short of the best. */
function heatBands() {
  const blend = (/** @type {string} */ colour, /** @type {number} */ share, from = colours.closed) =>
    `rgb(${mixChannels(from, colour, share)})`;
  const [, orange] = colours.hues;
  return [
    { gap: 0, colour: colours.accent },
    { gap: 0.1, colour: blend(colours.accent, 0.7) },
    { gap: 0.3, colour: blend(colours.accent, 0.48) },
    { gap: 1, colour: blend(colours.accent, 0.28) },
    { gap: 3, colour: blend(colours.accent, 0.1) },
    { gap: 10, colour: blend(orange, 0.22) },
    { gap: 20, colour: blend(orange, 0.45) },
    { gap: 30, colour: blend(orange, 0.7) },
    { gap: 45, colour: orange },
    { gap: 60, colour: blend(colours.ink, 0.22, orange) },
    { gap: 75, colour: blend(colours.ink, 0.44, orange) },
    { gap: 90, colour: blend(colours.ink, 0.66, orange) },
    { gap: 100, colour: blend(colours.ink, 0.88, orange) },
  ];
}

/**
 * The run whose worst cases come first, if the address asks for that order.
 * @param {Report} report
 */
export function runThatOrders({ runs, bestFirst }) {
  if ((routed("order") ?? (runs.length === 1 ? "worst" : "plan")) !== "worst") return undefined;
  return bestFirst.find((run) => String(runs[run].id) === routed("worstOf")) ?? bestFirst[0];
}

export class HeatMap {
  /** @type {{row: number, column: number} | undefined} under the pointer, or chosen by the keys */
  #cursor;
  #memo = new Memo();
  /** @type {number[]} the case in each column */
  order = [];
  /** The row of the run whose worst cases come first, or else the top one. */
  #firstRow = 0;
  report = /** @type {Report} */ ({});
  section = find(document, "#heat", HTMLElement);
  scroller = find(this.section, ".scroll", HTMLElement);
  canvas = find(this.section, "canvas", HTMLCanvasElement);

  constructor() {
    this.scroller.addEventListener("blur", () => this.#moveCursor(this.#cursor));
    this.scroller.addEventListener("scroll", () => this.#paint());
    this.scroller.addEventListener("keydown", (event) => this.#handleKey(event));
    this.canvas.addEventListener("pointermove", (event) => this.#moveCursor(this.#cellUnder(event), event));
    this.canvas.addEventListener("pointerleave", (event) => this.#moveCursor(undefined, event));
    this.canvas.addEventListener("click", (event) => this.#open(this.#cellUnder(event)));
    addEventListener("resize", () => this.order.length > 0 && this.#paint());
  }

  /** @param {Report} report */
  show(report) {
    const { runs, bestFirst, picturesNote = "" } = report;
    this.report = report;
    const worstOf = runThatOrders(report);
    const order = routedMenu("#heat .order", "order", undefined, worstOf === undefined ? "plan" : "worst");
    const options = bestFirst.map((run) => [String(runs[run].id), runs[run].name]);
    const id = routedMenu("#heat .worst-of select", "worstOf", options);
    this.#firstRow = bestFirst.indexOf(worstOf ?? bestFirst[0]);
    find(this.section, ".worst-of", HTMLElement).hidden = worstOf === undefined || runs.length === 1;
    setText(this.section, ".pictures", picturesNote);
    const rows = options.join();
    this.#memo.run("names", [rows, innerWidth], () => this.#listNames());
    this.section
      .querySelectorAll(".names button")
      .forEach((name, row) => (name.ariaPressed = `${bestFirst[row] === worstOf}`));
    this.#memo.run("scale", [colours.paper], () => this.#listBands());
    this.#memo.run("start", [order, id, rows], () => {
      this.scroller.scrollLeft = 0;
      this.#cursor = worstOf === undefined ? undefined : { row: this.#firstRow, column: 0 };
    });
    this.#memo.run("cells", [runs, rows, order, id, colours.paper], () => {
      this.order = casesInOrder(report, worstOf);
      this.#paint();
    });
  }

  #listNames() {
    const { runs, bestFirst } = this.report;
    const labels = shortLabels(runs.map(({ name }) => name));
    const items = bestFirst.map((run) => {
      const { id, name } = runs[run];
      const onclick = () => choose({ order: "worst", worstOf: String(id) });
      const title = `The worst cases of ${name} first`;
      return element("li", {}, element("button", { type: "button", className: "link", title, onclick }, labels[run]));
    });
    const list = find(this.section, ".names", HTMLElement);
    list.style.setProperty("--row", `${HEAT_ROW}px`);
    list.replaceChildren(...items);
  }

  #listBands() {
    const entries = heatBands().map(({ gap, colour }) => [colour, gap === 0 ? "the best" : `within ${gap}%`]);
    entries[entries.length - 1][1] = "further off";
    entries.push([colours.fault, "× failed"], [colours.shared, "nothing to compare"]);
    const swatch = (/** @type {string} */ colour) => element("span", { style: `background: ${colour}` });
    const items = entries.map(([colour, meaning]) => element("li", {}, swatch(colour), meaning));
    find(this.section, ".scale", HTMLElement).replaceChildren(...items);
  }

  get #columnWidth() {
    return clamp(Math.floor(this.scroller.clientWidth / this.order.length), NARROWEST_COLUMN, WIDEST_COLUMN);
  }

  #paint() {
    const { runs, bestFirst, cases } = this.report;
    const { clientWidth, scrollLeft } = this.scroller;
    const width = this.#columnWidth;
    const height = bestFirst.length * HEAT_ROW + HEAT_LABELS;
    find(this.section, ".extent", HTMLElement).style.width = `${this.order.length * width}px`;
    Object.assign(this.canvas.style, { width: `${clientWidth}px`, height: `${height}px` });
    const context = freshContext(this.canvas);
    context.translate(-scrollLeft, 0);
    Object.assign(context, { font: `11px ${FONT}`, textAlign: "center" });

    const bands = heatBands();
    const paintCell = (/** @type {number} */ row, /** @type {number} */ column) => {
      const [run, index] = [runs[bestFirst[row]], this.order[column]];
      if (run.outcomes[index] === "") return;
      const percent = run.relative[index];
      const band = percent === null ? undefined : bands.find(({ gap }) => percent >= 100 - gap);
      context.fillStyle = hasFailed(run, index) ? colours.fault : (band?.colour ?? colours.shared);
      context.fillRect(column * width, row * HEAT_ROW, width - 1, HEAT_ROW - 1);
      if (!hasFailed(run, index)) return;
      context.fillStyle = colours.paper;
      context.fillText("×", (column + 0.5) * width - 0.5, (row + 0.65) * HEAT_ROW);
    };
    const first = Math.floor(scrollLeft / width);
    const end = Math.min(this.order.length, Math.ceil((scrollLeft + clientWidth) / width));
    const labels = this.order.slice(first, end).map((index) => cases[index].label);
    const labelRoom = Math.max(...labels.map((label) => context.measureText(label).width)) + 10;
    const labelEvery = labelRoom <= width ? 1 : 5 * Math.ceil(labelRoom / width / 5);
    for (let column = first; column < end; column++) {
      for (let row = 0; row < bestFirst.length; row++) paintCell(row, column);
      context.fillStyle = colours.muted;
      const [label, x] = [labels[column - first], (column + 0.5) * width];
      const reach = context.measureText(label).width / 2;
      const isWhole = x - reach >= scrollLeft && x + reach <= scrollLeft + clientWidth;
      if (column % labelEvery === 0 && isWhole) context.fillText(label, x, height - 6);
    }
    Object.assign(context, { strokeStyle: colours.ink, lineWidth: 2 });
    if (this.#cursor)
      context.strokeRect(this.#cursor.column * width, this.#cursor.row * HEAT_ROW, width - 1, HEAT_ROW - 1);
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
    const [run, index] = [this.report.bestFirst[cell.row], this.order[cell.column]];
    this.#moveCursor(cell);
    if (this.report.runs[run].outcomes[index]) goTo(routeOfCase(this.report, run, index));
  }

  /**
   * @param {{row: number, column: number} | undefined} cell
   * @param {{clientX: number, clientY: number}} [pointer] without one, there is no tooltip
   */
  #moveCursor(cell, pointer) {
    const lines = [];
    if (cell && pointer) {
      const run = this.report.runs[this.report.bestFirst[cell.row]];
      const index = this.order[cell.column];
      lines.push(`${run.name}, ${this.report.cases[index].description}`, describeOutcome(run, index));
    }
    showTooltip(find(document, "#heat-tooltip", HTMLElement), lines, pointer);
    this.#cursor = cell;
    this.#paint();
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    const from = this.#cursor ?? { row: this.#firstRow, column: 0 };
    if (this.order.length === 0 || (event.key !== "Enter" && !event.key.startsWith("Arrow"))) return;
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
