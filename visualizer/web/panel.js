// One board with its walk, its running score, and the words for its cells.
import { BoardPainter } from "./board_painter.js";
import { counted, find, fromTemplate, grouped, setText } from "./dom.js";
import { Ground } from "./ground.js";
import { PathLayer } from "./path_layer.js";
import { NEVER } from "./scene.js";

/**
 * @import { Moment } from "./board_painter.js"
 * @import { Camera } from "./camera.js"
 * @import { Difference } from "./differences.js"
 * @import { Walk } from "./scene.js"
 */

export class Panel {
  /**
   * @param {string} name
   * @param {Walk} walk
   */
  constructor(name, walk) {
    this.name = name;
    this.walk = walk;
    /** @type {Difference | undefined} from the walk that this one is compared with */
    this.difference = undefined;
    this.root = fromTemplate("panel");
    this.canvas = find(this.root, "canvas", HTMLCanvasElement);
    this.ground = new Ground(walk.board);
    this.path = new PathLayer();
    setText(this.root, ".score-name", walk.board.names.score);
  }

  /**
   * @param {Camera} camera
   * @param {number} wantedStep which may be past the end of this walk
   * @param {Pick<Moment, "highlight" | "pointed">} extras
   */
  draw(camera, wantedStep, extras) {
    const { walk, canvas } = this;
    const step = Math.min(wantedStep, walk.lastStep);
    setText(this.root, "h2", this.name);
    setText(this.root, ".score", grouped(walk.scores[step]));
    setText(this.root, ".caption", this.#caption(step));
    const textContent = `Wrong answer. ${walk.fault?.explanation}`;
    Object.assign(find(this.root, ".fault", HTMLElement), { hidden: !walk.fault, textContent });
    const ground = this.ground.update(walk, step);
    new BoardPainter(canvas, camera.viewOn(canvas), { walk, step, ground, path: this.path, ...extras }).paint();
  }

  /** @param {number} step */
  #caption(step) {
    const { walk } = this;
    const { board } = walk;
    const parts = [
      `step ${grouped(step)} of ${grouped(walk.lastStep)}`,
      board.pieceCount > 0 && `${counted(walk.piecesLeftOut(step), board.names.piece)} left out`,
      walk.legAt(step)?.name,
      walk.remark,
    ];
    return parts.filter(Boolean).join(" · ");
  }

  /**
   * What the whole walk does with a cell.
   * @param {number} cell
   */
  describe(cell) {
    const { walk } = this;
    const { names, pieceCount } = walk.board;
    const step = walk.walkedAt[cell];
    if (cell === walk.fault?.cell) return walk.fault.explanation;
    if (step !== NEVER) {
      const visits = walk.cells.filter((other) => other === cell).length;
      const again = visits > 1 ? `, first of ${visits} visits` : "";
      return `step ${grouped(step)}, ${names.score} ${grouped(walk.scores[step])}${again}`;
    }
    if (walk.usedAt(cell) !== NEVER) return `its ${names.piece} is used at step ${grouped(walk.usedAt(cell))}`;
    return pieceCount > 0 ? "left out" : "not visited";
  }
}
