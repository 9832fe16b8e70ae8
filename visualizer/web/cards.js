// The cards of a view, and their tables, which a click on a heading sorts. The order stands in the address.
// New data changes only the cells that differ, so the focus stays.
import { element, find, grouped, setText } from "./dom.js";
import { Memo } from "./redraws.js";
import { choose, linkTo, routed } from "./route.js";

/**
 * @import { TableData } from "./report.js"
 * @typedef {object} TableOptions
 * @property {number} [firstRows] more are shown on request
 * @property {(cell: HTMLTableCellElement, row: string[][], link: Record<string, string>) => void} [fillLead]
 *   for a column before the others
 */

const FIRST_ROWS = 50;
const naturalOrder = new Intl.Collator("en", { numeric: true });

/**
 * Cells without a number go last, whichever the direction.
 * @param {string} a
 * @param {string} b
 * @param {number} direction 1 or -1
 */
function compareNumbers(a, b, direction) {
  const [first, second] = [a, b].map((text) => parseFloat(text.replaceAll(",", "")));
  if (Number.isNaN(first) || Number.isNaN(second)) return Number(Number.isNaN(first)) - Number(Number.isNaN(second));
  // Totals beyond 2^53 can be equal as numbers and differ as text.
  return direction * (first - second || Math.sign(first) * naturalOrder.compare(a, b));
}

/**
 * @param {HTMLTableCellElement} cell
 * @param {string} className
 * @param {string} text
 * @param {string} [href]
 */
function setCell(cell, className, text, href) {
  if (cell.className !== className) cell.className = className;
  if (cell.textContent === text && cell.querySelector("a")?.getAttribute("href") === href) return;
  const link = cell.querySelector("a") ?? element("a");
  if (href !== undefined) Object.assign(link, { href, textContent: text });
  if (!link.isConnected) cell.replaceChildren(href === undefined ? text : link);
}

/**
 * The column that the address sorts a card's table by, from 1. It is negative for a descending order, and 0 for none.
 * @param {string} card
 */
function sortOf(card) {
  return Number(routed(`sort-${card}`));
}

/**
 * The rows of a card's table, as the reader has sorted them.
 * @param {string} card
 * @param {TableData} table
 */
export function rowsInOrder(card, { columns, rows }) {
  const [column, direction] = [Math.abs(sortOf(card)) - 1, Math.sign(sortOf(card))];
  if (!columns[column]) return [...rows.keys()];
  return [...rows.keys()].sort((...pair) => {
    const [a, b] = pair.map((row) => rows[row][column][0]);
    return columns[column].isNumber ? compareNumbers(a, b, direction) : direction * naturalOrder.compare(a, b);
  });
}

class SortableTable {
  #columns = "";
  #fits = new Memo();
  #heading = element("tr");
  #body = element("tbody");
  #more = element("button", { type: "button", className: "more", hidden: true });

  /**
   * @param {string} card
   * @param {HTMLElement} container
   * @param {TableOptions} options
   */
  constructor(card, container, { firstRows = FIRST_ROWS, fillLead }) {
    this.card = card;
    this.container = container;
    this.firstRows = firstRows;
    this.fillLead = fillLead;
    container.append(element("table", {}, element("thead", {}, this.#heading), this.#body), this.#more);
    this.#more.onclick = () => choose({ [`all-${card}`]: "1" });
    addEventListener("resize", () => this.#fit());
  }

  /** @param {TableData} data */
  show(data) {
    if (JSON.stringify(data.columns) !== this.#columns) this.#fillHeading(data);
    const sort = sortOf(this.card);
    [...this.#heading.querySelectorAll("th:has(button)")].forEach((heading, column) => {
      heading.ariaSort = { [column + 1]: "ascending", [-column - 1]: "descending" }[sort] ?? null;
    });
    this.#fillBody(data);
    this.#fits.run("fit", [data.rows, this.#body.rows.length], () => this.#fit());
  }

  /** @param {TableData} data */
  #fillHeading({ columns }) {
    this.#columns = JSON.stringify(columns);
    this.#body.replaceChildren();
    const headings = columns.map(({ title, isNumber }, column) => {
      const first = isNumber ? -column - 1 : column + 1;
      const onclick = () => choose({ [`sort-${this.card}`]: String(sortOf(this.card) === first ? -first : first) });
      const button = element("button", { type: "button" }, title);
      return element("th", { className: isNumber ? "number" : "", onclick }, button);
    });
    this.#heading.replaceChildren(...(this.fillLead ? [element("th")] : []), ...headings);
  }

  /** @param {TableData} data */
  #fillBody(data) {
    const { columns, rows, links, linkColumn } = data;
    const shown = rowsInOrder(this.card, data).slice(0, routed(`all-${this.card}`) ? Infinity : this.firstRows);
    const lines = [...this.#body.rows];
    for (const line of lines.slice(shown.length)) line.remove();
    shown.forEach((row, place) => {
      const line = lines[place] ?? this.#body.appendChild(element("tr"));
      const cellAt = (/** @type {number} */ at) => line.cells[at] ?? line.insertCell();
      this.fillLead?.(cellAt(0), rows[row], links?.[row] ?? {});
      rows[row].forEach(([text, tint], column) => {
        const href = links && column === linkColumn ? linkTo(links[row]) : undefined;
        const kind = columns[column].isNumber ? "number" : text.length > 24 ? "long" : "";
        const cell = cellAt(column + (this.fillLead ? 1 : 0));
        if (column > (linkColumn ?? 0)) cell.dataset.title ??= columns[column].title;
        setCell(cell, `${kind} ${tint}`, text, href);
      });
    });
    this.#more.hidden = shown.length === rows.length;
    if (!this.#more.hidden) this.#more.textContent = `Show all ${grouped(rows.length)} rows`;
  }

  // The edge of a table that scrolls would cut a number, and what is left looks like another. So its rows wrap.
  #fit() {
    const { classList, style, offsetHeight } = this.container;
    if (classList.contains("wrapped")) style.minHeight = `${offsetHeight}px`; // or the page would scroll meanwhile
    classList.remove("wrapped");
    classList.toggle("wrapped", this.container.scrollWidth > this.container.clientWidth);
    style.minHeight = "";
  }
}

/** @type {Record<string, SortableTable>} by the id of their card */
const tablesOfCards = {};

/**
 * Shows or hides a card of report_page.html, and fills whichever of these it has: a note, a table and cautions.
 * @param {string} id
 * @param {unknown} isShown
 * @param {{note?: string, table?: TableData, cautions?: string[]} & TableOptions} [content]
 */
export function showCard(id, isShown, { note, table, cautions, ...options } = {}) {
  const card = find(document, `#${id}`, HTMLElement);
  card.hidden = !isShown;
  if (note !== undefined) setText(card, "header .note", note);
  if (table) (tablesOfCards[id] ??= new SortableTable(id, find(card, ".scroll", HTMLElement), options)).show(table);
  if (!cautions) return;
  const list = find(card, ".cautions", HTMLElement);
  if (list.textContent !== cautions.join("")) list.replaceChildren(...cautions.map((line) => element("li", {}, line)));
}
