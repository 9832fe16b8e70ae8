// What one walk has that another on the same board lacks. Linear in the two walks.
import { NEVER } from "./scene.js";

/** @import { Walk } from "./scene.js" */

/**
 * A number for the move that ends in `step`, the same in either direction.
 * @param {Walk} walk
 * @param {number} step
 */
function moveKey({ board, cells }, step) {
  return Math.min(cells[step - 1], cells[step]) * board.cellCount + Math.max(cells[step - 1], cells[step]);
}

export class Difference {
  /**
   * @param {Walk} walk
   * @param {Walk} other
   */
  constructor(walk, other) {
    const otherMoves = new Set();
    for (let step = 1; step <= other.lastStep; step++) otherMoves.add(moveKey(other, step));
    /** By step, 1 if the other walk never makes the move that ends there. */
    this.isOwnMove = new Uint8Array(walk.cells.length).map((_, step) =>
      Number(step > 0 && !otherMoves.has(moveKey(walk, step))),
    );
    /** The cells that only this walk visits. */
    this.ownCells = walk.cells.filter((cell, step) => walk.walkedAt[cell] === step && other.walkedAt[cell] === NEVER);
    const parting = walk.cells.findIndex((cell, step) => cell !== other.cells[step]);
    /** The last step up to which the two are the same. */
    this.lastSharedStep = parting < 0 ? walk.lastStep : parting - 1;
    this.isSame = parting < 0 && walk.lastStep === other.lastStep;
  }
}
