// Paints the path. All but its newest moves are kept on a canvas of their own, so that playing, stepping and
// pointing cost the same however long the walk is.
import { middleX, middleY } from "./camera.js";
import { clamp, element, freshContext } from "./dom.js";
import { colours } from "./theme.js";

/**
 * @import { Moment } from "./board_painter.js"
 * @import { View } from "./camera.js"
 */

/** Moves are kept in blocks of this many, so a step back seldom needs the canvas painted again. */
const KEPT_BLOCK = 512;

/**
 * @param {Moment} moment
 * @param {number} step at which the move ends
 */
function colourOfMove({ walk, highlight }, step) {
  if (highlight?.isOwnMove[step]) return highlight.own;
  if (highlight?.rest) return highlight.rest;
  const leg = walk.legAt(step - 1);
  if (leg) return colours.hues[leg.colour];
  return colours.shades[Math.floor((step * colours.shades.length) / walk.cells.length)];
}

/**
 * A move is a rectangle on whole pixels, which is sharper than a stroked line. A jump is a dashed line.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Moment} moment
 * @param {number} from
 * @param {number} to
 */
function paintMove(context, view, { walk: { board } }, from, to) {
  const x0 = middleX(view, board, from);
  const y0 = middleY(view, board, from);
  const x1 = middleX(view, board, to);
  const y1 = middleY(view, board, to);
  if (board.isJump(from, to)) {
    context.save();
    Object.assign(context, { strokeStyle: context.fillStyle, lineWidth: 1.5 });
    context.setLineDash([5]);
    context.stroke(new Path2D(`M${x0} ${y0}L${x1} ${y1}`));
    context.restore();
    return;
  }
  const column = board.columnOf(to);
  const row = board.rowOf(to);
  if (column < view.left - 1 || column > view.right || row < view.top - 1 || row > view.bottom) return;
  const width = Math.round(clamp(view.size * 0.3, 2, 8));
  const left = Math.round(Math.min(x0, x1) - width / 2);
  const top = Math.round(Math.min(y0, y1) - width / 2);
  const right = Math.round(Math.max(x0, x1) + width / 2);
  const bottom = Math.round(Math.max(y0, y1) + width / 2);
  context.fillRect(left, top, right - left, bottom - top);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Moment} moment
 * @param {number} firstStep
 * @param {number} lastStep
 */
function paintMoves(context, view, moment, firstStep, lastStep) {
  const { cells } = moment.walk;
  let colourInUse = "";
  for (let step = firstStep + 1; step <= lastStep; step++) {
    const colour = colourOfMove(moment, step);
    if (colour !== colourInUse) context.fillStyle = colourInUse = colour;
    paintMove(context, view, moment, cells[step - 1], cells[step]);
  }
}

export class PathLayer {
  #kept = freshContext(element("canvas"));
  #keptSteps = 0;
  /** @type {unknown[]} all that the kept moves' looks depend on */
  #keptUnder = [];

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {View} view
   * @param {Moment} moment
   */
  paint(context, view, moment) {
    const { walk, step, highlight } = moment;
    const { clientWidth: width, clientHeight: height } = context.canvas;
    const toKeep = step - (step % KEPT_BLOCK);
    const conditions = [walk, highlight?.isOwnMove, colours.paper, view.x, view.y, view.size, width, height];
    if (toKeep < this.#keptSteps || conditions.some((condition, at) => condition !== this.#keptUnder[at])) {
      freshContext(this.#kept.canvas, width, height);
      this.#keptSteps = 0;
      this.#keptUnder = conditions;
    }
    paintMoves(this.#kept, view, moment, this.#keptSteps, toKeep);
    this.#keptSteps = toKeep;
    if (toKeep > 0 && width * height > 0) context.drawImage(this.#kept.canvas, 0, 0, width, height);
    paintMoves(context, view, moment, toKeep, step);

    const fault = walk.faultAt(step);
    context.fillStyle = colours.fault;
    if (fault) paintMove(context, view, moment, walk.cells[step], fault.cell);
  }
}
