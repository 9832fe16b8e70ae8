// What the marks and colours of a board mean.
import { element, freshContext, grouped } from "./dom.js";
import { drawMark, endMark, jumpMark, lineMark, squareMark, startMark, symbolMark } from "./marks.js";
import { colours } from "./theme.js";

/**
 * @import { Highlight } from "./board_painter.js"
 * @import { Mark } from "./marks.js"
 * @import { WalkView } from "./walk_view.js"
 */

/**
 * @param {Mark[]} parts
 * @param {string | Node} meaning
 */
function legendItem(parts, meaning) {
  const SIZE = 18;
  const canvas = element("canvas");
  drawMark(freshContext(canvas, SIZE, SIZE), parts, SIZE / 2, SIZE / 2, SIZE - 2);
  return element("li", {}, canvas, meaning);
}

/**
 * The colours of the path, each with its meaning.
 * @param {WalkView[]} views
 * @param {Highlight[]} highlights
 */
function pathColours(views, highlights) {
  const { shades, shared } = colours;
  if (highlights.length > 1)
    return [...highlights.map(({ own }, at) => [own, `only in ${views[at].name}`]), [shared, "in both"]];
  const progress = [
    [shades[0], "early steps"],
    [shades[shades.length - 1], "late steps"],
  ];
  return [...(views[0].walk.legs.length > 0 ? [] : progress), ...highlights.map(({ own }) => [own, "new moves"])];
}

/**
 * A line for each leg, which goes to the step at which it begins.
 * @param {WalkView[]} views
 * @param {boolean} isColoured
 * @param {(step: number) => void} goTo
 */
function legItems(views, isColoured, goTo) {
  return views.flatMap(({ name, walk: { legs } }) => [
    ...(views.length > 1 && legs.length > 0 ? [element("li", { className: "owner" }, name)] : []),
    ...legs.map((leg) => {
      const text = `step ${grouped(leg.firstStep)}: ${leg.cause || leg.name}`;
      const button = element("button", { type: "button", className: "link", onclick: () => goTo(leg.firstStep) }, text);
      return legendItem(isColoured ? lineMark(colours.hues[leg.colour]) : [], button);
    }),
  ]);
}

/**
 * @param {WalkView[]} views
 * @param {Highlight[]} highlights one for each view, or none
 * @param {(step: number) => void} goTo
 */
export function legendItems(views, highlights, goTo) {
  const { pieceCount, names, symbols } = views[0].walk.board;
  const items = [legendItem(startMark(), "start"), legendItem(endMark(), "end so far")];
  items.push(...pathColours(views, highlights).map(([colour, meaning]) => legendItem(lineMark(colour), meaning)));
  if (views.some(({ walk }) => walk.cells.some((_, step) => walk.jumpsAt(step))))
    items.push(legendItem(jumpMark(), names.jump));
  if (pieceCount > 0) {
    items.push(legendItem(squareMark(colours.closed), `rest of a used ${names.piece}`));
    items.push(legendItem(squareMark(colours.ahead), "not reached yet"));
    items.push(legendItem(squareMark(colours.high), `left out, shaded by ${names.value}`));
  }
  const firstOfEachShape = symbols.filter((symbol) => symbols.find(({ shape }) => shape === symbol.shape) === symbol);
  items.push(...firstOfEachShape.map((symbol) => legendItem(symbolMark(symbol), symbol.name)));
  return [...items, ...legItems(views, highlights.length < 2, goTo)];
}
