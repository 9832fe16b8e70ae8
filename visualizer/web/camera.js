// Which part of a board is in sight. Boards side by side share one camera, so they pan and zoom together.
import { clamp } from "./dom.js";

/**
 * @import { Board } from "./scene.js"
 * @typedef {object} View a board on one canvas, in CSS pixels
 * @property {number} size of a cell
 * @property {number} x of the board's left edge
 * @property {number} y of its top edge
 * @property {number} top the first row in sight
 * @property {number} bottom one past the last
 * @property {number} left the first column in sight
 * @property {number} right one past the last
 */

const LARGEST_CELL = 96;
const BOARD_MARGIN = 10;

/** @typedef {(view: View, board: Board, cell: number) => number} Coordinate of the middle of a cell */

/** @type {Coordinate} */
export const middleX = (view, board, cell) => view.x + (board.columnOf(cell) + 0.5) * view.size;

/** @type {Coordinate} */
export const middleY = (view, board, cell) => view.y + (board.rowOf(cell) + 0.5) * view.size;

export class Camera {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    /** 1 shows the whole board. */
    this.zoom = 1;
    /** The place in the middle of the canvas, in cells. */
    this.centre = { x: board.columns / 2, y: board.rows / 2 };
  }

  /**
   * @param {HTMLElement} canvas
   * @returns {View}
   */
  viewOn({ clientWidth: width, clientHeight: height }) {
    const { rows, columns } = this.board;
    const fit = Math.min((width - 2 * BOARD_MARGIN) / columns, (height - 2 * BOARD_MARGIN) / rows);
    const size = clamp(fit, Number.EPSILON, LARGEST_CELL) * this.zoom;
    const x = Math.round(width / 2 - this.centre.x * size);
    const y = Math.round(height / 2 - this.centre.y * size);
    return {
      size,
      x,
      y,
      top: clamp(Math.floor(-y / size), 0, rows),
      bottom: clamp(Math.ceil((height - y) / size), 0, rows),
      left: clamp(Math.floor(-x / size), 0, columns),
      right: clamp(Math.ceil((width - x) / size), 0, columns),
    };
  }

  /**
   * @param {HTMLElement} canvas
   * @param {MouseEvent} event
   */
  cellUnder(canvas, { offsetX, offsetY }) {
    const view = this.viewOn(canvas);
    const row = Math.floor((offsetY - view.y) / view.size);
    const column = Math.floor((offsetX - view.x) / view.size);
    const isInSight = row >= view.top && row < view.bottom && column >= view.left && column < view.right;
    return isInSight ? row * this.board.columns + column : undefined;
  }

  /**
   * Moves the board by some pixels, as far as keeps it in sight.
   * @param {HTMLElement} canvas
   * @param {number} right
   * @param {number} down
   */
  pan(canvas, right, down) {
    const { size } = this.viewOn(canvas);
    const limit = (/** @type {number} */ centre, /** @type {number} */ cells) => {
      const slack = cells / this.zoom ** 2 / 2;
      return clamp(centre, slack, cells - slack);
    };
    this.centre = {
      x: limit(this.centre.x - right / size, this.board.columns),
      y: limit(this.centre.y - down / size, this.board.rows),
    };
  }

  /**
   * Zooms, keeping still the point `x`, `y` of the canvas.
   * @param {HTMLElement} canvas
   * @param {number} factor
   */
  zoomBy(canvas, factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
    const allowed = clamp(factor, 1 / this.zoom, LARGEST_CELL / this.viewOn(canvas).size);
    this.zoom *= allowed;
    this.pan(canvas, (canvas.clientWidth / 2 - x) * (allowed - 1), (canvas.clientHeight / 2 - y) * (allowed - 1));
  }
}
