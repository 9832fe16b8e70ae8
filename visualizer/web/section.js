// The cards of a view, and their tables, which a click on a heading sorts.
// New data changes only the cells that differ, so the focus stays.
import { element, find, grouped, setText } from "./dom.js";
import { linkTo } from "./route.js";

/** @import { TableData } from "./report.js" */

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
   * @param {object} [options]
   * @param {number} [options.firstRows] more are shown on request
   * @param {(cell: HTMLTableCellElement, row: string[][]) => void} [options.fillLead] for a column before the others
   */
  constructor(container, { firstRows = FIRST_ROWS, fillLead } = {}) {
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

/** A card of report_page.html, with whichever of these it has: a note, a table, cautions and a plot. */
export class Section {
  /** @type {SortableTable | undefined} */
  #table;

  /**
   * @param {string} id
   * @param {ConstructorParameters<typeof SortableTable>[1]} [tableOptions]
   */
  constructor(id, tableOptions) {
    this.root = find(document, `#${id}`, HTMLElement);
    this.tableOptions = tableOptions;
  }

  get canvas() {
    return find(this.root, "canvas", HTMLCanvasElement);
  }

  /**
   * @param {unknown} isShown
   * @param {{note?: string, table?: TableData, cautions?: string[]}} [content]
   */
  show(isShown, { note, table, cautions } = {}) {
    this.root.hidden = !isShown;
    if (note !== undefined) setText(this.root, "header .note", note);
    if (table)
      (this.#table ??= new SortableTable(find(this.root, ".scroll", HTMLElement), this.tableOptions)).show(table);
    if (!cautions) return;
    const list = find(this.root, ".cautions", HTMLElement);
    if (list.textContent !== cautions.join(""))
      list.replaceChildren(...cautions.map((line) => element("li", {}, line)));
  }
}
