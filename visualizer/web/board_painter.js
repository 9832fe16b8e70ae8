// Paints one moment of a walk on a canvas. Only what is in sight and large enough to see is drawn,
// so a frame's cost follows the size of the canvas and not that of the board.
import { middleX, middleY } from "./camera.js";
import { freshContext } from "./dom.js";
import { MOST_ENLARGED_MARKS, drawMark, endMark, faultMark, startMark, symbolMark } from "./marks.js";
import { FONT, colours } from "./theme.js";

/**
 * @import { View } from "./camera.js"
 * @import { Mark } from "./marks.js"
 * @import { PathLayer } from "./path_layer.js"
 * @import { Walk } from "./scene.js"
 * @typedef {{isOwnMove: Uint8Array, own: string, rest?: string}} Highlight colours that make some moves stand out
 * @typedef {object} Moment
 * @property {Walk} walk
 * @property {number} step
 * @property {HTMLCanvasElement} ground
 * @property {PathLayer} path
 * @property {Highlight} [highlight]
 * @property {number} [pointed] the cell under the pointer
 */

// The fewest pixels a cell at which each detail is drawn.
const PIXELS_FOR = { borders: 7, values: 12, everyValue: 34 };
// Marks are enlarged to this many pixels.
const SMALLEST_MARK = 16;

export class BoardPainter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {View} view
   * @param {Moment} moment
   */
  constructor(canvas, view, moment) {
    this.context = freshContext(canvas);
    this.view = view;
    this.moment = moment;
    this.board = moment.walk.board;
  }

  paint() {
    this.#paintGround();
    if (this.board.pieceCount > 0 && this.view.size >= PIXELS_FOR.borders) this.#paintBorders();
    if (this.board.values.length > 0 && this.view.size >= PIXELS_FOR.values) this.#paintValues();
    this.moment.path.paint(this.context, this.view, this.moment);
    this.#paintMarks();
    if (this.moment.pointed !== undefined) this.#outline(this.moment.pointed);
  }

  /** @param {number} cell */
  #x(cell) {
    return middleX(this.view, this.board, cell);
  }

  /** @param {number} cell */
  #y(cell) {
    return middleY(this.view, this.board, cell);
  }

  /** @param {number} cell */
  #isInSight(cell) {
    const { top, bottom, left, right } = this.view;
    const row = this.board.rowOf(cell);
    const column = this.board.columnOf(cell);
    return row >= top && row < bottom && column >= left && column < right;
  }

  /** @param {(cell: number) => void} visit */
  #forCellsInSight(visit) {
    const { top, bottom, left, right } = this.view;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) visit(row * this.board.columns + column);
    }
  }

  #paintGround() {
    const { context, board } = this;
    const { x, y, size, top, bottom, left, right } = this.view;
    const [columns, rows] = [right - left, bottom - top];
    context.imageSmoothingEnabled = size * devicePixelRatio < 2;
    context.drawImage(
      this.moment.ground,
      left,
      top,
      columns,
      rows,
      x + left * size,
      y + top * size,
      columns * size,
      rows * size,
    );
    Object.assign(context, { strokeStyle: colours.border, lineWidth: 1 });
    context.strokeRect(x - 0.5, y - 0.5, Math.round(board.columns * size) + 1, Math.round(board.rows * size) + 1);
  }

  #paintBorders() {
    const { context, board } = this;
    const { size } = this.view;
    const thickness = size >= PIXELS_FOR.everyValue ? 2 : 1;
    context.fillStyle = colours.border;
    this.#forCellsInSight((cell) => {
      const [left, top] = [Math.round(this.#x(cell) - size / 2), Math.round(this.#y(cell) - size / 2)];
      const [width, height] = [Math.round(this.#x(cell) + size / 2) - left, Math.round(this.#y(cell) + size / 2) - top];
      const isApartFrom = (/** @type {number} */ other) => board.pieces[other] !== board.pieces[cell];
      if (board.columnOf(cell) > 0 && isApartFrom(cell - 1)) context.fillRect(left - 1, top, thickness, height);
      if (cell >= board.columns && isApartFrom(cell - board.columns)) context.fillRect(left, top - 1, width, thickness);
    });
  }

  // In the middle of the cells that the path leaves free, and in a corner of the others if there is room.
  #paintValues() {
    const { walk, step } = this.moment;
    const { size } = this.view;
    const hasRoom = size >= PIXELS_FOR.everyValue;
    const fontSize = size * (hasRoom ? 0.35 : 0.53);
    this.#writeValues(colours.ink, fontSize, 0, (cell) => walk.usedAt(cell) > step);
    this.#writeValues(
      hasRoom ? colours.muted : colours.shared,
      fontSize,
      0,
      (cell) => walk.usedAt(cell) <= step && walk.walkedAt[cell] > step,
    );
    if (hasRoom) this.#writeValues(colours.muted, size * 0.24, -0.29 * size, (cell) => walk.walkedAt[cell] <= step);
  }

  /**
   * @param {string} colour
   * @param {number} fontSize
   * @param {number} shift right and down from the middle of the cell
   * @param {(cell: number) => boolean} isWanted
   */
  #writeValues(colour, fontSize, shift, isWanted) {
    const { context } = this;
    Object.assign(context, { fillStyle: colour, font: `${Math.round(fontSize)}px ${FONT}`, textAlign: "center" });
    this.#forCellsInSight((cell) => {
      if (!isWanted(cell)) return;
      context.fillText(String(this.board.values[cell]), this.#x(cell) + shift, this.#y(cell) + shift + fontSize * 0.36);
    });
  }

  #paintMarks() {
    const { walk, step } = this.moment;
    const { size } = this.view;
    const markSize = Math.max(SMALLEST_MARK, Math.min(size, 0.4 * size + 11));
    const mark = (/** @type {number} */ cell, /** @type {Mark[]} */ parts) =>
      drawMark(this.context, parts, this.#x(cell), this.#y(cell), markSize);

    const inSight = this.board.marked.filter((cell) => this.#isInSight(cell));
    const isCrowded = inSight.length > MOST_ENLARGED_MARKS && size < SMALLEST_MARK;
    for (const cell of inSight) {
      const symbol = this.board.symbolAt(cell);
      if (symbol && (!isCrowded || walk.walkedAt[cell] <= step)) mark(cell, symbolMark(symbol));
    }
    mark(walk.cells[0], startMark());
    if (step > 0) mark(walk.cells[step], endMark());
    const fault = walk.faultAt(step);
    if (fault) mark(fault.cell, faultMark());
  }

  /** @param {number} cell */
  #outline(cell) {
    const side = Math.max(this.view.size, 6);
    Object.assign(this.context, { strokeStyle: colours.ink, lineWidth: 2 });
    this.context.strokeRect(this.#x(cell) - side / 2, this.#y(cell) - side / 2, side, side);
  }
}
