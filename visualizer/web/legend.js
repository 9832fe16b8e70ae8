// What the marks and colours of a board mean.
import { element, freshContext, grouped } from "./dom.js";
import { drawMark, endMark, jumpMark, lineMark, squareMark, startMark, symbolMark } from "./marks.js";
import { colours } from "./theme.js";

/**
 * @param {import("./marks.js").Mark[]} parts
 * @param {string | Node} meaning
 */
function legendItem(parts, meaning) {
  const SIZE = 18;
  const canvas = element("canvas");
  drawMark(freshContext(canvas, SIZE, SIZE), parts, { x: SIZE / 2, y: SIZE / 2 }, SIZE - 2);
  return element("li", {}, canvas, meaning);
}

/**
 * @param {import("./walk_view.js").WalkView[]} views
 * @param {import("./board_painter.js").Highlight[]} highlights one for each view, or none
 * @param {(step: number) => void} goTo for a click on a leg
 */
export function* legendItems(views, highlights, goTo) {
  const { pieceCount, names, symbols } = views[0].walk.board;
  const isComparing = highlights.length > 1;
  yield legendItem(startMark(), "start");
  yield legendItem(endMark(), "end so far");
  if (!isComparing && views[0].walk.legs.length === 0) {
    yield legendItem(lineMark(colours.shades[0]), "early steps");
    yield legendItem(lineMark(colours.shades[colours.shades.length - 1]), "late steps");
  }
  for (const [at, { own }] of highlights.entries())
    yield legendItem(lineMark(own), isComparing ? `only in ${views[at].name}` : "new moves");
  if (isComparing) yield legendItem(lineMark(colours.shared), "in both");
  if (views.some(({ walk }) => walk.cells.some((_, step) => walk.jumpsAt(step))))
    yield legendItem(jumpMark(), names.jump);
  if (pieceCount > 0) {
    yield legendItem(squareMark(colours.closed), `rest of a used ${names.piece}`);
    yield legendItem(squareMark(colours.ahead), "not reached yet");
    yield legendItem(squareMark(colours.high), `left out, shaded by ${names.value}`);
  }
  for (const symbol of symbols) {
    if (symbols.find(({ shape }) => shape === symbol.shape) === symbol)
      yield legendItem(symbolMark(symbol), symbol.name);
  }
  for (const { name, walk } of views) {
    if (views.length > 1 && walk.legs.length > 0) yield element("li", { className: "owner" }, name);
    for (const leg of walk.legs) {
      const text = `step ${grouped(leg.firstStep)}: ${leg.cause || leg.name}`;
      const button = element("button", { type: "button", className: "link", onclick: () => goTo(leg.firstStep) }, text);
      yield legendItem(isComparing ? [] : lineMark(colours.hues[leg.colour]), button);
    }
  }
}
