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
 * @import { Answer, Panel, Replay } from "./replay.js"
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
    setText(this.differences, "strong", this.views.length > 1 ? "Show where they differ" : "Show what changed");
    const toFirstDifference = find(this.differences, "button", HTMLElement);
    toFirstDifference.hidden = this.views.length < 2;
    toFirstDifference.onclick = () => this.steps.goTo((this.views[0].difference?.lastSharedStep ?? 0) + 1);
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
    const summary = this.views.length > 1 ? this.#compareSideBySide() : before && this.#compareWith(before);
    this.differences.hidden = !summary;
    setText(this.differences, ".summary", summary ?? "");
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
  #pointAt(cell, pointer) {
    this.#pointed = cell;
    showTooltip(find(this.root, ".tooltip", HTMLElement), cell === undefined ? [] : this.#describe(cell), pointer);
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
    if (before.walks === answer.walks) return "The first answer";
    const gain = Number(BigInt(answer.score ?? 0) - BigInt(before.score ?? 0));
    const change = `${this.board.names.score} ${gain.toLocaleString("en-US", { signDisplay: "always" })}`;
    return `Since the previous answer: ${counted(view.difference.ownCells.length, "new cell")}, ${change}`;
  }

  #compareSideBySide() {
    const lines = this.views.map((view, at) => {
      view.difference = view.walk.differenceFrom(this.views[1 - at].walk);
      return `${counted(view.difference.ownCells.length, "cell")} only in ${view.name}`;
    });
    const { isSame, lastSharedStep = 0 } = this.views[0].difference ?? {};
    return isSame
      ? "The two are the same."
      : [`They differ after step ${grouped(lastSharedStep)}.`, ...lines].join("\n");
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
