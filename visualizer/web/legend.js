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
 * A walk's jumps and legs, in order.
 * @param {import("./scene.js").Walk} walk
 * @param {boolean} isComparing then the legs have no colours
 */
function eventsOf(walk, isComparing) {
  const place = (/** @type {number} */ step) => walk.board.placeOf(walk.cells[step]);
  const jumps = [...walk.cells.keys()]
    .filter((step) => walk.jumpsAt(step))
    .map((step) => ({ step, mark: jumpMark(), words: `jump from ${place(step - 1)} to ${place(step)}` }));
  const legs = walk.legs.map(({ firstStep, colour, cause, name }) => {
    return { step: firstStep, mark: isComparing ? [] : lineMark(colours.hues[colour]), words: cause || name };
  });
  return [...jumps, ...legs].sort((a, b) => a.step - b.step);
}

/**
 * @param {import("./walk_view.js").WalkView[]} views
 * @param {import("./board_painter.js").Highlight[]} highlights one for each view, or none
 * @param {(step: number) => void} goTo for a click on a jump or a leg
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
    const events = eventsOf(walk, isComparing);
    if (views.length > 1 && events.length > 0) yield element("li", { className: "owner" }, name);
    for (const { step, mark, words } of events) {
      const text = `step ${grouped(step)}: ${words}`;
      yield legendItem(mark, element("button", { type: "button", className: "link", onclick: () => goTo(step) }, text));
    }
  }
}
