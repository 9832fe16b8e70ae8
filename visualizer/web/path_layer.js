// Paints the path. All but its newest moves are kept on a canvas of their own, so that playing, stepping and
// pointing cost the same however long the walk is.
import { clamp, element, freshContext } from "./dom.js";
import { Memo } from "./redraws.js";
import { colours } from "./theme.js";

/** @import { Moment } from "./board_painter.js" */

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
 * @param {Moment} moment
 * @param {number} from
 * @param {number} to
 */
function paintMove({ context, view }, from, to) {
  const [start, end] = [view.middleOf(from), view.middleOf(to)];
  if (view.board.isJump(from, to)) {
    context.save();
    Object.assign(context, { strokeStyle: context.fillStyle, lineWidth: 1.5 });
    context.setLineDash([5]);
    context.stroke(new Path2D(`M${start.x} ${start.y}L${end.x} ${end.y}`));
    context.restore();
  } else if (view.shows(to, 1)) {
    const reach = Math.round(clamp(view.size * 0.3, 2, 8)) / 2;
    const left = Math.round(Math.min(start.x, end.x) - reach);
    const top = Math.round(Math.min(start.y, end.y) - reach);
    const right = Math.round(Math.max(start.x, end.x) + reach);
    const bottom = Math.round(Math.max(start.y, end.y) + reach);
    context.fillRect(left, top, right - left, bottom - top);
  }
}

/**
 * @param {Moment} moment up to whose step they go
 * @param {number} firstStep
 */
function paintMoves(moment, firstStep) {
  const { cells } = moment.walk;
  let colourInUse = "";
  for (let step = firstStep + 1; step <= moment.step; step++) {
    const colour = colourOfMove(moment, step);
    if (colour !== colourInUse) moment.context.fillStyle = colourInUse = colour;
    paintMove(moment, cells[step - 1], cells[step]);
  }
}

export class PathLayer {
  #kept = freshContext(element("canvas"));
  #keptSteps = 0;
  #memo = new Memo();

  /** @param {Moment} moment */
  paint(moment) {
    const { context, view, walk, step, highlight } = moment;
    const { clientWidth: width, clientHeight: height } = context.canvas;
    const toKeep = step - (step % KEPT_BLOCK);
    if (toKeep < this.#keptSteps) this.#memo.forget();
    const looks = [walk, highlight?.isOwnMove, colours.paper, view.x, view.y, view.size, width, height];
    this.#memo.run("clear", looks, () => {
      freshContext(this.#kept.canvas, width, height);
      this.#keptSteps = 0;
    });
    paintMoves({ ...moment, context: this.#kept, step: toKeep }, this.#keptSteps);
    this.#keptSteps = toKeep;
    if (toKeep > 0 && width * height > 0) context.drawImage(this.#kept.canvas, 0, 0, width, height);
    paintMoves(moment, toKeep);

    const fault = walk.faultAt(step);
    context.fillStyle = colours.fault;
    if (fault) paintMove(moment, walk.cells[step], fault.cell);
  }
}
