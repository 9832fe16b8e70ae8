// Paints one moment of a walk on a canvas. Only what is in sight and large enough to see is drawn,
// so a frame's cost follows the size of the canvas and not that of the board.
import { element } from "./dom.js";
import { drawMark, endMark, faultMark, startMark, symbolMark } from "./marks.js";
import { PathLayer } from "./path_layer.js";
import { Memo } from "./redraws.js";
import { NEVER } from "./scene.js";
import { FONT, colours, pixelOf } from "./theme.js";

/**
 * @typedef {{isOwnMove: Uint8Array, own: string, rest?: string}} Highlight colours that make some moves stand out
 * @typedef {object} Moment
 * @property {CanvasRenderingContext2D} context
 * @property {import("./camera.js").View} view
 * @property {import("./scene.js").Walk} walk
 * @property {number} step
 * @property {Highlight} [highlight]
 * @property {number} [pointed] the cell under the pointer
 */

// The fewest pixels a cell at which each detail is drawn.
const PIXELS_FOR = { borders: 7, values: 12, everyValue: 34 };
// Marks are enlarged to this many pixels, unless there are so many that they would bury the board.
const SMALLEST_MARK = 16;
const MOST_ENLARGED_MARKS = 300;
const LARGEST_VALUE = 99;

/**
 * The colour of every cell, as an image with a pixel a cell. One scaled copy then paints a board of any size.
 * @param {Moment} moment
 */
function groundImage({ walk, step, view: { board } }) {
  const image = new ImageData(board.columns, board.rows);
  const pixels = new Uint32Array(image.data.buffer).fill(pixelOf(colours.paper));
  const [closed, toCome] = [pixelOf(colours.closed), pixelOf(colours.ahead)];
  const leftOut = Uint32Array.from({ length: LARGEST_VALUE + 1 }, (_, value) =>
    pixelOf(colours.low, colours.high, value / LARGEST_VALUE),
  );
  for (let cell = 0; cell < board.values.length; cell++) {
    const usedAt = walk.usedAt(cell);
    if (usedAt === NEVER) pixels[cell] = leftOut[board.values[cell]];
    else if (walk.walkedAt[cell] > step) pixels[cell] = usedAt > step ? toCome : closed;
  }
  const tint = board.marked.length > MOST_ENLARGED_MARKS ? 0.6 : 0;
  const pixelOfGlyph = board.symbolOfGlyph.map(({ shape, colour }) =>
    shape === "solid" ? pixelOf(colours.border) : pixelOf(colours.paper, colours.hues[colour], tint),
  );
  board.glyphs.forEach((glyph, cell) => (pixels[cell] = pixelOfGlyph[glyph] ?? pixels[cell]));
  return image;
}

/** @param {Moment} moment */
function paintBorders({ context, view }) {
  const { board, size } = view;
  const thickness = size >= PIXELS_FOR.everyValue ? 2 : 1;
  context.fillStyle = colours.border;
  for (const cell of view.cells()) {
    const { x, y } = view.middleOf(cell);
    const [left, top] = [Math.round(x - size / 2), Math.round(y - size / 2)];
    const [width, height] = [Math.round(x + size / 2) - left, Math.round(y + size / 2) - top];
    const isApartFrom = (/** @type {number} */ other) => board.pieces[other] !== board.pieces[cell];
    if (board.columnOf(cell) > 0 && isApartFrom(cell - 1)) context.fillRect(left - 1, top, thickness, height);
    if (cell >= board.columns && isApartFrom(cell - board.columns)) context.fillRect(left, top - 1, width, thickness);
  }
}

/**
 * In the middle of the cells that the path leaves free, and in a corner of the others if there is room.
 * @param {Moment} moment
 */
function paintValues({ context, view, walk, step }) {
  const hasRoom = view.size >= PIXELS_FOR.everyValue;
  /** @type {(colour: string, fontSize: number, shift: number, isWanted: (cell: number) => boolean) => void} */
  const write = (colour, fontSize, shift, isWanted) => {
    Object.assign(context, { fillStyle: colour, font: `${Math.round(fontSize)}px ${FONT}`, textAlign: "center" });
    for (const cell of view.cells()) {
      const { x, y } = view.middleOf(cell);
      if (isWanted(cell)) context.fillText(String(view.board.values[cell]), x + shift, y + shift + fontSize * 0.36);
    }
  };
  const fontSize = view.size * (hasRoom ? 0.35 : 0.53);
  const faint = hasRoom ? colours.muted : colours.shared;
  write(colours.ink, fontSize, 0, (cell) => walk.usedAt(cell) > step);
  write(faint, fontSize, 0, (cell) => walk.usedAt(cell) <= step && walk.walkedAt[cell] > step);
  if (hasRoom) write(faint, view.size * 0.24, -0.29 * view.size, (cell) => walk.walkedAt[cell] <= step);
}

/** @param {Moment} moment */
function paintMarks({ context, view, walk, step, pointed }) {
  const { board, size } = view;
  const markSize = Math.max(SMALLEST_MARK, Math.min(size, 0.4 * size + 11));
  const mark = (/** @type {number} */ cell, /** @type {import("./marks.js").Mark[]} */ parts) =>
    drawMark(context, parts, view.middleOf(cell), markSize);

  const inSight = board.marked.filter((cell) => view.shows(cell));
  const isCrowded = inSight.length > MOST_ENLARGED_MARKS && size < SMALLEST_MARK;
  for (const cell of inSight) {
    const symbol = board.symbolAt(cell);
    if (symbol && (!isCrowded || walk.walkedAt[cell] <= step)) mark(cell, symbolMark(symbol));
  }
  mark(walk.cells[0], startMark());
  if (step > 0) mark(walk.cells[step], endMark());
  const fault = walk.faultAt(step);
  if (fault) mark(fault.cell, faultMark());
  if (pointed === undefined) return;
  const [{ x, y }, side] = [view.middleOf(pointed), Math.max(size, 6)];
  Object.assign(context, { strokeStyle: colours.ink, lineWidth: 2 });
  context.strokeRect(x - side / 2, y - side / 2, side, side);
}

export class BoardPainter {
  #path = new PathLayer();
  #ground = element("canvas");
  #memo = new Memo();

  /** @param {Moment} moment */
  paint(moment) {
    const { context, view, walk, step } = moment;
    const { board, size, x, y, top, left } = view;
    this.#memo.run("ground", [colours.paper, ...(board.values.length > 0 ? [walk, step] : [])], () => {
      Object.assign(this.#ground, { width: board.columns, height: board.rows });
      this.#ground.getContext("2d")?.putImageData(groundImage(moment), 0, 0);
    });
    const [columns, rows] = [view.right - left, view.bottom - top];
    const corner = { x: x + left * size, y: y + top * size };
    context.imageSmoothingEnabled = size * devicePixelRatio < 2;
    context.drawImage(this.#ground, left, top, columns, rows, corner.x, corner.y, columns * size, rows * size);
    Object.assign(context, { strokeStyle: colours.border, lineWidth: 1 });
    context.strokeRect(x - 0.5, y - 0.5, Math.round(board.columns * size) + 1, Math.round(board.rows * size) + 1);
    if (board.pieceCount > 0 && size >= PIXELS_FOR.borders) paintBorders(moment);
    if (board.values.length > 0 && size >= PIXELS_FOR.values) paintValues(moment);
    this.#path.paint(moment);
    paintMarks(moment);
  }
}
