// Shows a player's answers as walks on one board: ties them to the steps, the camera, the pointer and the legend.
import { Camera, followPointer } from "./camera.js";
import { counted, find, grouped, setText, showTooltip } from "./dom.js";
import { legendItems } from "./legend.js";
import { describeGap } from "./replay.js";
import { Board, NEVER, Walk } from "./scene.js";
import { colours } from "./theme.js";
import { Timeline } from "./timeline.js";
import { WalkView } from "./walk_view.js";

/**
 * @import { Panel } from "./panel.js"
 * @import { Answer, Replay } from "./replay.js"
 * @import { WalkData } from "./scene.js"
 */

/** Places among the hues. */
const BLUE = 0;
const VERMILION = 5;
const ZOOM_PER_KEY = 1.5;

export class WalkStage {
  /** @type {number | undefined} the cell under the pointer */
  #pointed;
  /** @type {number | undefined} */
  #dueFrame;
  #resizes = new ResizeObserver(() => this.#drawSoon());

  /**
   * @param {HTMLElement} root the player's
   * @param {Panel[]} panels
   * @param {Replay} replay
   * @param {number} boardIndex
   */
  constructor(root, panels, replay, boardIndex) {
    this.root = root;
    this.boardIndex = boardIndex;
    this.isHigherBetter = replay.isHigherBetter;
    this.board = new Board(replay.boards[boardIndex]);
    this.camera = new Camera(this.board);
    for (const panel of panels) if (!panel.answer.walks) panel.showObstacle();
    this.views = panels.filter(({ answer }) => answer.walks).map((panel) => this.#addView(panel));
    this.steps = new Timeline("Step", this.#lastStep(), () => this.#drawSoon());

    this.differences = find(root, ".differences", HTMLElement);
    this.highlighting = find(this.differences, "input", HTMLInputElement);
    this.highlighting.onchange = () => this.restyle();
    find(this.differences, "button", HTMLElement).onclick = () =>
      this.steps.goTo(this.views[0].difference?.lastSharedStep ?? 0);
    this.keys = {
      "+": () => this.#zoomBy(ZOOM_PER_KEY),
      "=": () => this.#zoomBy(ZOOM_PER_KEY),
      "-": () => this.#zoomBy(1 / ZOOM_PER_KEY),
      0: () => this.#zoomBy(0),
    };
  }

  close() {
    this.steps.pause();
    this.steps.root.remove();
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#dueFrame ?? 0);
  }

  /**
   * Shows the panels' answers, whole.
   * @param {Answer} [before] the answer that a search had before the first panel's
   */
  update(before) {
    for (const view of this.views) {
      view.walk = this.#walkOf(view.panel.answer);
      // Where the walk goes wrong says more than the judge's words.
      if (view.panel.answer.rejection?.verdict === "WA" && view.walk.fault)
        view.panel.explain(view.walk.fault.explanation);
    }
    this.steps.setLast(this.#lastStep());
    this.#pointAt(undefined);
    if (this.views.length > 1) this.#compareSideBySide();
    else if (before) this.#compareWith(before);
    this.restyle();
  }

  restyle() {
    const highlights = this.views.flatMap((_, index) => this.#highlightOf(index) ?? []);
    const items = legendItems(this.views, highlights, (step) => this.steps.goTo(step));
    find(this.root, ".legend", HTMLElement).replaceChildren(...items);
    this.#drawSoon();
  }

  /** @param {Answer} answer which has walks */
  #walkOf({ walks }) {
    return new Walk(this.board, /** @type {WalkData[]} */ (walks)[this.boardIndex]);
  }

  #lastStep() {
    return Math.max(...this.views.map(({ walk }) => walk.lastStep));
  }

  /** @param {Panel} panel */
  #addView(panel) {
    const view = new WalkView(panel, this.#walkOf(panel.answer));
    this.#resizes.observe(view.canvas);
    followPointer(view.canvas, this.camera, {
      onPoint: (cell, event) => this.#pointAt(cell, event),
      onClick: (cell) => view.walk.walkedAt[cell] !== NEVER && this.steps.goTo(view.walk.walkedAt[cell]),
    });
    return view;
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    this.camera.zoomBy(this.views[0].canvas, factor);
    this.#pointAt(undefined);
  }

  /**
   * @param {number | undefined} cell
   * @param {{clientX: number, clientY: number}} [pointer]
   */
  #pointAt(cell, pointer = { clientX: 0, clientY: 0 }) {
    this.#pointed = cell;
    showTooltip(find(this.root, ".tooltip", HTMLElement), pointer, cell === undefined ? [] : this.#describe(cell));
    this.#drawSoon();
  }

  /** @param {number} cell */
  #describe(cell) {
    const { board, views } = this;
    const symbol = board.symbolAt(cell);
    const heading = [
      board.placeOf(cell),
      board.values.length > 0 && `${board.values[cell]} ${board.names.value}`,
      symbol && `${symbol.name} ${symbol.glyph}`,
    ];
    const uses = views.map((view) => (views.length > 1 ? `${view.name}: ` : "") + view.describe(cell));
    return [heading.filter(Boolean).join(" · "), ...uses];
  }

  /** @param {Answer} before the first answer of a search is its own */
  #compareWith(before) {
    const [view] = this.views;
    const { answer } = view.panel;
    view.difference = view.walk.differenceFrom(this.#walkOf(before));
    const gain = Number(BigInt(answer.score ?? 0) - BigInt(before.score ?? 0));
    const signed = gain.toLocaleString("en-US", { signDisplay: "always" });
    const change = `${counted(view.difference.ownCells.length, "new cell")}, ${this.board.names.score} ${signed}`;
    const isFirst = before.walks === answer.walks;
    this.#summarise("Show what changed", isFirst ? "The first answer" : `Since the previous answer: ${change}`);
  }

  #compareSideBySide() {
    const [first, second] = this.views;
    first.difference = first.walk.differenceFrom(second.walk);
    second.difference = second.walk.differenceFrom(first.walk);
    const { isSame, lastSharedStep } = first.difference;
    const lines = [
      `They differ after step ${grouped(lastSharedStep)}.`,
      `${counted(first.difference.ownCells.length, "cell")} only in ${first.name}`,
      `${counted(second.difference.ownCells.length, "cell")} only in ${second.name}`,
    ];
    this.#summarise("Show where they differ", isSame ? "The two are the same." : lines.join("\n"));
  }

  /**
   * @param {string} label
   * @param {string} summary
   */
  #summarise(label, summary) {
    this.differences.hidden = false;
    setText(this.differences, "strong", label);
    setText(this.differences, ".summary", summary);
    find(this.differences, "button", HTMLElement).hidden = this.views.length < 2;
  }

  /**
   * How a view's own moves stand out. Beside another walk, the moves that the two share step back as well.
   * @param {number} index
   */
  #highlightOf(index) {
    const isOwnMove = this.views[index].difference?.isOwnMove;
    if (!isOwnMove || !this.highlighting.checked) return undefined;
    if (this.views.length === 1) return { isOwnMove, own: colours.hues[VERMILION] };
    return { isOwnMove, own: colours.hues[index === 0 ? BLUE : VERMILION], rest: colours.shared };
  }

  // Where less is better, the score in the middle of a walk says nothing.
  #describeLeadSoFar() {
    const [first, second] = this.views;
    const { position, last } = this.steps;
    if (!second || position === last || !this.isHigherBetter) return "";
    if (this.views.some(({ panel }) => panel.answer.rejection)) return "";
    const lead = BigInt(first.scoreAt(position) - second.scoreAt(position));
    return `At step ${grouped(position)}, ${describeGap(first.name, second.name, lead)}. In the end, `;
  }

  // However many things change before the next frame, it is drawn once.
  #drawSoon() {
    this.#dueFrame ??= requestAnimationFrame(() => {
      this.#dueFrame = undefined;
      setText(this.root, ".lead .so-far", this.#describeLeadSoFar());
      this.views.forEach((view, index) => {
        view.draw(this.camera, this.steps.position, { highlight: this.#highlightOf(index), pointed: this.#pointed });
      });
    });
  }
}
