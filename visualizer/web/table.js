// A table that a click on a heading sorts.
import { element } from "./dom.js";

/** @import { TableData } from "./report.js" */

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
 * @param {HTMLTableElement} table
 * @param {TableData} data
 */
export function fillTable(table, { columns, rows }) {
  const alignment = columns.map(({ isNumber }) => (isNumber ? "number" : ""));
  const lines = rows.map((row) => {
    const cells = row.map(([text, tint], at) =>
      element("td", { className: `${alignment[at]} ${tint}`, title: text }, text),
    );
    return element("tr", {}, ...cells);
  });
  const body = element("tbody", {}, ...lines);

  const headings = columns.map(({ title, isNumber }, column) => {
    const heading = element("th", { className: alignment[column] }, element("button", { type: "button" }, title));
    heading.addEventListener("click", () => {
      const isAscending = heading.ariaSort ? heading.ariaSort === "descending" : !isNumber;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = isAscending ? "ascending" : "descending";
      const direction = isAscending ? 1 : -1;
      const sorted = lines.toSorted((...pair) => {
        const [a, b] = pair.map((line) => line.cells[column].title);
        return isNumber ? compareNumbers(a, b, direction) : direction * naturalOrder.compare(a, b);
      });
      body.append(...sorted);
    });
    return heading;
  });
  table.replaceChildren(element("thead", {}, element("tr", {}, ...headings)), body);
}
