// What the marks and colours of a board mean.
import { element, freshContext } from "./dom.js";
import { drawMark, endMark, lineMark, squareMark, startMark, symbolMark } from "./marks.js";
import { colours } from "./theme.js";

/**
 * @import { Highlight } from "./board_painter.js"
 * @import { Mark } from "./marks.js"
 * @import { Walk } from "./scene.js"
 */

/**
 * @param {Mark[]} parts
 * @param {string} meaning
 */
function legendItem(parts, meaning) {
  const SIZE = 18;
  const canvas = element("canvas");
  drawMark(freshContext(canvas, SIZE, SIZE), parts, SIZE / 2, SIZE / 2, SIZE - 2);
  return element("li", {}, canvas, meaning);
}

/**
 * The colours of the path, each with its meaning.
 * @param {Walk} walk
 * @param {Highlight[]} highlights
 */
function pathColours({ legs }, [first, second]) {
  if (second)
    return [
      [first.own, "only in the first"],
      [second.own, "only in the second"],
      [colours.shared, "in both"],
    ];
  const { hues, shades } = colours;
  const progress = [
    [shades[0], "early steps"],
    [shades[shades.length - 1], "late steps"],
  ];
  const usual = legs.length > 0 ? legs.map(({ colour, name }) => [hues[colour], name]) : progress;
  return first ? [...usual, [first.own, "new moves"]] : usual;
}

/**
 * @param {Walk} walk
 * @param {Highlight[]} highlights one for each board, or none
 */
export function legendItems(walk, highlights) {
  const { pieceCount, names, symbols } = walk.board;
  const items = [legendItem(startMark(), "start"), legendItem(endMark(), "end so far")];
  items.push(...pathColours(walk, highlights).map(([colour, meaning]) => legendItem(lineMark(colour), meaning)));
  if (pieceCount > 0) {
    items.push(legendItem(squareMark(colours.closed), `rest of a used ${names.piece}`));
    items.push(legendItem(squareMark(colours.high), `left out, shaded by ${names.value}`));
  }
  const firstOfEachShape = symbols.filter((symbol) => symbols.find(({ shape }) => shape === symbol.shape) === symbol);
  return [...items, ...firstOfEachShape.map((symbol) => legendItem(symbolMark(symbol), symbol.name))];
}
