// One answer's walk on a canvas in its panel, with the words for its steps and cells.
import { BoardPainter } from "./board_painter.js";
import { View } from "./camera.js";
import { counted, element, freshContext, grouped, setText } from "./dom.js";
import { NEVER } from "./scene.js";

/**
 * @import { Moment } from "./board_painter.js"
 * @import { Camera } from "./camera.js"
 * @import { Panel } from "./replay.js"
 * @import { Walk } from "./scene.js"
 */

export class WalkView {
  /** @type {ReturnType<Walk["differenceFrom"]> | undefined} from the walk that this one is compared with */
  difference;
  canvas = element("canvas", { role: "img", ariaLabel: "The board" });
  #painter = new BoardPainter();

  /**
   * @param {Panel} panel
   * @param {Walk} walk
   */
  constructor(panel, walk) {
    this.panel = panel;
    this.walk = walk;
    panel.frame.replaceChildren(this.canvas);
  }

  get name() {
    return this.panel.answer.name;
  }

  /** @param {number} step which may be past the end of this walk */
  scoreAt(step) {
    return this.walk.scores[Math.min(step, this.walk.lastStep)];
  }

  /**
   * @param {Camera} camera
   * @param {number} wantedStep which may be past the end of this walk
   * @param {Pick<Moment, "highlight" | "pointed">} extras
   */
  draw(camera, wantedStep, extras) {
    const { panel, walk, canvas } = this;
    const step = Math.min(wantedStep, walk.lastStep);
    if (walk.claim) panel.showRunningScore("", walk.claim);
    else panel.showRunningScore(walk.board.names.score, grouped(this.scoreAt(step)));
    // While the whole board is in sight there is nothing to pan, so a swipe scrolls the page.
    canvas.style.touchAction = camera.isZoomed ? "none" : "pan-y";
    setText(panel.root, ".caption", this.#caption(step));
    this.#painter.paint({ context: freshContext(canvas), view: new View(camera, canvas), walk, step, ...extras });
  }

  /** @param {number} step */
  #caption(step) {
    const { walk } = this;
    const { names, pieceCount } = walk.board;
    const leftOut = walk.piecesUnused(walk.lastStep);
    const toCome = walk.piecesUnused(step) - leftOut;
    const leg = walk.legAt(step);
    const result = walk.claim || `${names.score} ${grouped(walk.scores[step])}`;
    const parts = [
      `step ${grouped(step)} of ${grouped(walk.lastStep)}`,
      this.panel.answer.rejection && `${result} does not count`,
      walk.jumpsAt(step) && names.jump,
      pieceCount > 0 && toCome > 0 && `${counted(toCome, names.piece)} not reached yet`,
      pieceCount > 0 && `${counted(leftOut, names.piece)} left out`,
      walk.remark,
      leg?.cause && `${leg.cause} at step ${grouped(leg.firstStep)}`,
      leg?.name,
    ];
    return parts.filter(Boolean).join(" · ");
  }

  /**
   * What the whole walk does with a cell.
   * @param {number} cell
   */
  describe(cell) {
    const { walk } = this;
    const { board } = walk;
    const { names } = board;
    const step = walk.walkedAt[cell];
    if (cell === walk.fault?.cell) return walk.fault.explanation;
    if (step !== NEVER) {
      const visits = walk.cells.filter((other) => other === cell).length;
      const notes = [
        `step ${grouped(step)}, ${names.score} ${grouped(walk.scores[step])}`,
        visits > 1 && `first of ${visits} visits`,
        walk.legs.find((leg) => leg.firstStep === step)?.cause,
        walk.jumpsAt(step) && `${names.jump} from ${board.placeOf(walk.cells[step - 1])}`,
        walk.jumpsAt(step + 1) && `${names.jump} to ${board.placeOf(walk.cells[step + 1])}`,
      ];
      return notes.filter(Boolean).join(", ");
    }
    if (walk.usedAt(cell) !== NEVER) return `its ${names.piece} is used at step ${grouped(walk.usedAt(cell))}`;
    return board.pieceCount > 0 ? "left out" : "not visited";
  }
}
