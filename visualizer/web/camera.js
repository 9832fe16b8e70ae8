// Which part of a board is in sight. Boards side by side share one camera, so they pan and zoom together.
import { clamp } from "./dom.js";

/** @import { Board } from "./scene.js" */

const LARGEST_CELL = 96;
const BOARD_MARGIN = 10;
const ZOOM_PER_WHEEL_PIXEL = 1.002;
/** A press that moves fewer pixels than this is a click. */
const SHORTEST_DRAG = 8;

/** What a camera shows on one canvas, in CSS pixels. */
export class View {
  /**
   * @param {Camera} camera
   * @param {HTMLElement} canvas
   */
  constructor({ board, zoom, centre }, { clientWidth: width, clientHeight: height }) {
    const fit = Math.min((width - 2 * BOARD_MARGIN) / board.columns, (height - 2 * BOARD_MARGIN) / board.rows);
    this.board = board;
    /** Of a cell. */
    this.size = clamp(fit, Number.EPSILON, LARGEST_CELL) * zoom;
    // The board's top left corner.
    this.x = Math.round(width / 2 - centre.x * this.size);
    this.y = Math.round(height / 2 - centre.y * this.size);
    // The rows and columns in sight. The bottom and the right are one past the last.
    this.top = clamp(Math.floor(-this.y / this.size), 0, board.rows);
    this.bottom = clamp(Math.ceil((height - this.y) / this.size), 0, board.rows);
    this.left = clamp(Math.floor(-this.x / this.size), 0, board.columns);
    this.right = clamp(Math.ceil((width - this.x) / this.size), 0, board.columns);
  }

  /** @param {number} cell */
  middleOf(cell) {
    const { board, size } = this;
    return { x: this.x + (board.columnOf(cell) + 0.5) * size, y: this.y + (board.rowOf(cell) + 0.5) * size };
  }

  /** @param {number} cell in sight, or at most `margin` cells out of it */
  shows(cell, margin = 0) {
    const [row, column] = [this.board.rowOf(cell), this.board.columnOf(cell)];
    const isInRows = row >= this.top - margin && row < this.bottom + margin;
    return isInRows && column >= this.left - margin && column < this.right + margin;
  }

  *cells() {
    for (let row = this.top; row < this.bottom; row++) {
      for (let column = this.left; column < this.right; column++) yield row * this.board.columns + column;
    }
  }

  /** @param {MouseEvent} event */
  cellUnder({ offsetX, offsetY }) {
    const column = Math.floor((offsetX - this.x) / this.size);
    const cell = Math.floor((offsetY - this.y) / this.size) * this.board.columns + column;
    return column >= 0 && column < this.board.columns && this.shows(cell) ? cell : undefined;
  }
}

export class Camera {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    /** 1 shows the whole board. */
    this.zoom = 1;
    /** The place in the middle of the canvas, in cells. */
    this.centre = { x: board.columns / 2, y: board.rows / 2 };
  }

  get isZoomed() {
    return this.zoom > 1.001;
  }

  /**
   * Moves the board by some pixels, as far as keeps it in sight.
   * @param {HTMLElement} canvas
   * @param {number} right
   * @param {number} down
   */
  pan(canvas, right, down) {
    const { size } = new View(this, canvas);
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
    const allowed = clamp(factor, 1 / this.zoom, LARGEST_CELL / new View(this, canvas).size);
    this.zoom *= allowed;
    this.pan(canvas, (canvas.clientWidth / 2 - x) * (allowed - 1), (canvas.clientHeight / 2 - y) * (allowed - 1));
  }
}

/**
 * A drag pans, the wheel or a pinch zooms, and the cell under the pointer is passed on.
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {{onPoint: (cell: number | undefined, event: MouseEvent) => void, onClick: (cell: number) => void}} listeners
 */
export function followPointer(canvas, camera, { onPoint, onClick }) {
  let dragged = 0;
  /** @type {Map<number, {x: number, y: number}>} the fingers that are down, or the pressed mouse */
  const pressed = new Map();
  const grip = () => {
    const [first, second = first] = pressed.values();
    const spread = Math.hypot(first.x - second.x, first.y - second.y);
    return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread };
  };
  const place = (/** @type {PointerEvent} */ event) =>
    pressed.set(event.pointerId, { x: event.offsetX, y: event.offsetY });

  canvas.addEventListener("pointerdown", (event) => {
    dragged = pressed.size === 0 ? 0 : Infinity;
    place(event);
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (pressed.has(event.pointerId)) {
      const from = grip();
      place(event);
      const to = grip();
      dragged += Math.hypot(to.x - from.x, to.y - from.y);
      camera.pan(canvas, to.x - from.x, to.y - from.y);
      if (from.spread > 0) camera.zoomBy(canvas, to.spread / from.spread, to.x, to.y);
    }
    onPoint(event.pointerType === "touch" ? undefined : new View(camera, canvas).cellUnder(event), event);
  });
  // Not "click": a browser makes none of a tap that comes right after a quick gesture.
  canvas.addEventListener("pointerup", (event) => {
    const cell = new View(camera, canvas).cellUnder(event);
    if (!pressed.delete(event.pointerId) || event.button !== 0 || cell === undefined || dragged >= SHORTEST_DRAG)
      return;
    onClick(cell);
    onPoint(cell, event); // a finger cannot point without a tap
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "touch" || onPoint(undefined, event));
  canvas.addEventListener("wheel", (event) => {
    if (event.deltaY > 0 && !camera.isZoomed) return; // it scrolls the page
    event.preventDefault();
    camera.zoomBy(canvas, ZOOM_PER_WHEEL_PIXEL ** -event.deltaY, event.offsetX, event.offsetY);
    onPoint(new View(camera, canvas).cellUnder(event), event);
  });
}
