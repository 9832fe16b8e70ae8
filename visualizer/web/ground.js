// The colour of every cell, as an image with a pixel a cell. One scaled copy then paints a board of any size.
import { element } from "./dom.js";
import { MOST_ENLARGED_MARKS } from "./marks.js";
import { NEVER } from "./scene.js";
import { colours, pixelOf } from "./theme.js";

/** @import { Board, Walk } from "./scene.js" */

const LARGEST_VALUE = 99;

export class Ground {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.canvas = element("canvas", { width: board.columns, height: board.rows });
    this.image = new ImageData(board.columns, board.rows);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.paintedPaper = "";
  }

  /**
   * @param {Walk} walk
   * @param {number} step
   */
  update(walk, step) {
    const changesWithWalk = this.board.values.length > 0;
    if (!changesWithWalk && this.paintedPaper === colours.paper) return this.canvas;
    this.paintedPaper = colours.paper;
    this.pixels.fill(pixelOf(colours.paper));
    if (changesWithWalk) this.#paintUses(walk, step);
    this.#paintSymbols();
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
    return this.canvas;
  }

  /**
   * @param {Walk} walk
   * @param {number} step
   */
  #paintUses(walk, step) {
    const { board, pixels } = this;
    const closed = pixelOf(colours.closed);
    const toCome = pixelOf(colours.ahead);
    const leftOut = Uint32Array.from({ length: LARGEST_VALUE + 1 }, (_, value) =>
      pixelOf(colours.low, colours.high, value / LARGEST_VALUE),
    );
    for (let cell = 0; cell < board.cellCount; cell++) {
      const usedAt = walk.usedAt(cell);
      if (usedAt === NEVER) pixels[cell] = leftOut[board.values[cell]];
      else if (walk.walkedAt[cell] > step) pixels[cell] = usedAt > step ? toCome : closed;
    }
  }

  #paintSymbols() {
    const { board, pixels } = this;
    const tint = board.marked.length > MOST_ENLARGED_MARKS ? 0.6 : 0;
    const pixelOfGlyph = board.symbolOfGlyph.map((symbol) =>
      symbol && symbol.shape !== "solid"
        ? pixelOf(colours.paper, colours.hues[symbol.colour], tint)
        : pixelOf(colours.solid),
    );
    board.glyphs.forEach((glyph, cell) => (pixels[cell] = pixelOfGlyph[glyph] ?? pixels[cell]));
  }
}
