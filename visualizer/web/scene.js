// Boards and walks, unpacked from what visualizer/html_painter.cpp writes. No rule of any problem is here.

/**
 * @typedef {{count: number, alphabet: number[], digits: string}} Packed
 * @typedef {{glyph: string, shape: "solid" | "token" | "gate" | "ring" | "target", name: string, colour: number}} BoardSymbol
 * @typedef {{firstStep: number, name: string, cause: string, colour: number}} Leg
 * @typedef {{rows: number, columns: number, pieces: Packed, values: Packed, glyphs: Packed, symbols: BoardSymbol[],
 *            pieceName: string, valueName: string, scoreName: string, jumpName: string}} BoardData
 * @typedef {{start: number, moves: Packed, gains: Packed, legs?: Leg[], fault?: {cell: number, explanation: string},
 *            claim?: string, remark?: string}} WalkData
 */

/** The step at which something that never happens does. */
export const NEVER = 2 ** 31 - 1;

/** @param {Packed} packed */
export function unpack({ count, alphabet, digits }) {
  const DIGIT_BITS = 6;
  const ZERO = "?".charCodeAt(0);
  const bits = 32 - Math.clz32(alphabet.length - 1);
  const numbers = new Float64Array(count);
  let waiting = 0;
  let waitingBits = 0;
  let read = 0;
  for (let index = 0; index < count; index++) {
    for (; waitingBits < bits; waitingBits += DIGIT_BITS) waiting |= (digits.charCodeAt(read++) - ZERO) << waitingBits;
    numbers[index] = alphabet[waiting & ((1 << bits) - 1)];
    waiting >>>= bits;
    waitingBits -= bits;
  }
  return numbers;
}

export class Board {
  /** @param {BoardData} data */
  constructor(data) {
    this.rows = data.rows;
    this.columns = data.columns;
    this.cellCount = data.rows * data.columns;
    this.names = { piece: data.pieceName, value: data.valueName, score: data.scoreName, jump: data.jumpName };
    this.symbols = data.symbols;
    /** By cell, the first cell of its piece. Like the other tables, empty if the board has no such thing. */
    this.pieces = new Int32Array(unpack(data.pieces)).map((offset, cell) => cell - offset);
    this.values = new Uint8Array(unpack(data.values));
    this.glyphs = new Uint8Array(unpack(data.glyphs));
    this.pieceCount = this.pieces.filter((first, cell) => first === cell).length;
    /** @type {BoardSymbol[]} with gaps */
    this.symbolOfGlyph = [];
    for (const symbol of data.symbols) this.symbolOfGlyph[symbol.glyph.charCodeAt(0)] = symbol;
    /** @type {number[]} the cells with a symbol that is not solid */
    this.marked = [];
    for (let cell = 0; cell < this.glyphs.length; cell++) {
      if ((this.symbolAt(cell)?.shape ?? "solid") !== "solid") this.marked.push(cell);
    }
  }

  /** @param {number} cell */
  symbolAt(cell) {
    return this.glyphs.length > 0 ? this.symbolOfGlyph[this.glyphs[cell]] : undefined;
  }

  /** @param {number} cell */
  rowOf(cell) {
    return Math.floor(cell / this.columns);
  }

  /** @param {number} cell */
  columnOf(cell) {
    return cell % this.columns;
  }

  /** @param {number} cell */
  placeOf(cell) {
    return `(${this.rowOf(cell)}, ${this.columnOf(cell)})`;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  isJump(from, to) {
    return Math.abs(this.rowOf(from) - this.rowOf(to)) + Math.abs(this.columnOf(from) - this.columnOf(to)) !== 1;
  }
}

export class Walk {
  /**
   * @param {Board} board
   * @param {WalkData} data
   */
  constructor(board, data) {
    const moves = unpack(data.moves);
    this.board = board;
    this.lastStep = moves.length;
    this.legs = data.legs ?? [];
    this.fault = data.fault;
    this.claim = data.claim ?? "";
    this.remark = data.remark ?? "";
    this.cells = new Int32Array(moves.length + 1).fill(data.start);
    moves.forEach((move, step) => (this.cells[step + 1] = this.cells[step] + move));
    let score = 0;
    this.scores = unpack(data.gains).map((gain, step) => (score += gain + (board.values[this.cells[step]] ?? 0)));

    /** By cell, the first step on it. */
    this.walkedAt = new Int32Array(board.cellCount).fill(NEVER);
    /** By the first cell of a piece, the first step on the piece. */
    this.pieceUsedAt = new Int32Array(board.pieces.length).fill(NEVER);
    for (let step = this.lastStep; step >= 0; step--) {
      this.walkedAt[this.cells[step]] = step;
      if (board.pieceCount > 0) this.pieceUsedAt[board.pieces[this.cells[step]]] = step;
    }
  }

  /**
   * The first step on a cell or on its piece.
   * @param {number} cell
   */
  usedAt(cell) {
    return this.board.pieceCount > 0 ? this.pieceUsedAt[this.board.pieces[cell]] : this.walkedAt[cell];
  }

  /**
   * What this walk has that another on the same board lacks. Linear in the two walks.
   * @param {Walk} other
   */
  differenceFrom(other) {
    // A number for the move that ends in `step`, the same in either direction.
    const moveKey = (/** @type {Walk} */ { cells }, /** @type {number} */ step) =>
      Math.min(cells[step - 1], cells[step]) * this.board.cellCount + Math.max(cells[step - 1], cells[step]);
    const otherMoves = new Set(Array.from(other.cells, (_, step) => moveKey(other, step)));
    const parting = this.cells.findIndex((cell, step) => cell !== other.cells[step]);
    return {
      isOwnMove: Uint8Array.from(this.cells, (_, step) => Number(step > 0 && !otherMoves.has(moveKey(this, step)))),
      ownCells: this.cells.filter((cell, step) => this.walkedAt[cell] === step && other.walkedAt[cell] === NEVER),
      lastSharedStep: parting < 0 ? this.lastStep : parting - 1,
      isSame: parting < 0 && this.lastStep === other.lastStep,
    };
  }

  /** @param {number} step */
  piecesUnused(step) {
    if (this.board.pieceCount === 0) return 0;
    return this.board.pieceCount - this.cells.filter((cell, at) => at <= step && this.usedAt(cell) === at).length;
  }

  /** @param {number} step */
  jumpsAt(step) {
    return step > 0 && step <= this.lastStep && this.board.isJump(this.cells[step - 1], this.cells[step]);
  }

  /** @param {number} step */
  legAt(step) {
    return this.legs.findLast((leg) => leg.firstStep <= step);
  }

  /** @param {number} step */
  faultAt(step) {
    return step >= this.lastStep ? this.fault : undefined;
  }
}
