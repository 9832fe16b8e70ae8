// The cards of a view, and their tables, which a click on a heading sorts.
// New data changes only the cells that differ, so the focus stays.
import { element, find, grouped, setText } from "./dom.js";
import { linkTo } from "./route.js";

/**
 * @import { TableData } from "./report.js"
 * @typedef {object} TableOptions
 * @property {number} [firstRows] more are shown on request
 * @property {(cell: HTMLTableCellElement, row: string[][]) => void} [fillLead] for a column before the others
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

class SortableTable {
  /** @type {TableData} */
  #data = { columns: [], rows: [] };
  /** @type {{column: number, direction: number} | undefined} */
  #order;
  #heading = element("tr");
  #body = element("tbody");
  #more = element("button", { type: "button", className: "more", hidden: true });

  /**
   * @param {HTMLElement} container
   * @param {TableOptions} options
   */
  constructor(container, { firstRows = FIRST_ROWS, fillLead }) {
    this.firstRows = firstRows;
    this.mostRows = firstRows;
    this.fillLead = fillLead;
    container.append(element("table", {}, element("thead", {}, this.#heading), this.#body), this.#more);
    this.#more.onclick = () => {
      this.mostRows = Infinity;
      this.#fillBody();
    };
  }

  /** @param {TableData} data */
  show(data) {
    const hasNewColumns = JSON.stringify(data.columns) !== JSON.stringify(this.#data.columns);
    this.#data = data;
    if (hasNewColumns) this.#fillHeading();
    this.#fillBody();
  }

  #fillHeading() {
    this.#order = undefined;
    this.mostRows = this.firstRows;
    this.#body.replaceChildren();
    const headings = this.#data.columns.map(({ title, isNumber }, column) => {
      const button = element("button", { type: "button" }, title);
      const heading = element("th", { className: isNumber ? "number" : "" }, button);
      heading.addEventListener("click", () => {
        const isAscending = heading.ariaSort ? heading.ariaSort === "descending" : !isNumber;
        for (const other of headings) other.ariaSort = null;
        heading.ariaSort = isAscending ? "ascending" : "descending";
        this.#order = { column, direction: isAscending ? 1 : -1 };
        this.#fillBody();
      });
      return heading;
    });
    this.#heading.replaceChildren(...(this.fillLead ? [element("th")] : []), ...headings);
  }

  #sortedRows() {
    const { columns, rows } = this.#data;
    if (!this.#order) return [...rows.keys()];
    const { column, direction } = this.#order;
    return [...rows.keys()].sort((...pair) => {
      const [a, b] = pair.map((row) => rows[row][column][0]);
      return columns[column].isNumber ? compareNumbers(a, b, direction) : direction * naturalOrder.compare(a, b);
    });
  }

  #fillBody() {
    const { columns, rows, links, linkColumn } = this.#data;
    const shown = this.#sortedRows().slice(0, this.mostRows);
    const lines = [...this.#body.rows];
    for (const line of lines.slice(shown.length)) line.remove();
    shown.forEach((row, place) => {
      const line = lines[place] ?? this.#body.appendChild(element("tr"));
      const cellAt = (/** @type {number} */ at) => line.cells[at] ?? line.insertCell();
      this.fillLead?.(cellAt(0), rows[row]);
      rows[row].forEach(([text, tint], column) => {
        const href = links && column === linkColumn ? linkTo(links[row]) : undefined;
        const kind = columns[column].isNumber ? "number" : text.length > 24 ? "long" : "";
        setCell(cellAt(column + (this.fillLead ? 1 : 0)), `${kind} ${tint}`, text, href);
      });
    });
    this.#more.hidden = shown.length === rows.length;
    if (!this.#more.hidden) this.#more.textContent = `Show all ${grouped(rows.length)} rows`;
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
  if (table) (tablesOfCards[id] ??= new SortableTable(find(card, ".scroll", HTMLElement), options)).show(table);
  if (!cautions) return;
  const list = find(card, ".cautions", HTMLElement);
  if (list.textContent !== cautions.join("")) list.replaceChildren(...cautions.map((line) => element("li", {}, line)));
}
