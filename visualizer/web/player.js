// Replays one or two walks on a board, or the answers of a search: ties the panels to the timelines and the pointer.
import { Camera } from "./camera.js";
import { Difference } from "./differences.js";
import { counted, find, fromTemplate, grouped, setText, showTooltip } from "./dom.js";
import { legendItems } from "./legend.js";
import { Panel } from "./panel.js";
import { followPointer } from "./pointer.js";
import { Board, NEVER, Walk } from "./scene.js";
import { SearchPlot } from "./search_plot.js";
import { colours } from "./theme.js";
import { Timeline } from "./timeline.js";

/**
 * @import { BoardData, WalkData } from "./scene.js"
 * @typedef {object} Replay
 * @property {BoardData} board
 * @property {{name: string, walk: WalkData}[]} walks
 * @property {{seconds: number, score: number, walk: WalkData}[]} search
 * @property {number} [step]
 */

/** Places among the hues. */
const BLUE = 0;
const VERMILION = 5;
const ZOOM_PER_KEY = 1.5;

export class Player {
  /** @type {number | undefined} the cell under the pointer */
  #pointed;
  #isDrawDue = false;
  #onThemeChange = () => this.#restyle();
  #resizes = new ResizeObserver(() => this.#drawSoon());

  /**
   * @param {HTMLElement} container
   * @param {Replay} replay
   */
  constructor(container, { board, walks, search, step }) {
    this.root = fromTemplate("player");
    container.replaceChildren(this.root);
    this.board = new Board(board);
    this.camera = new Camera(this.board);
    this.search = search;
    const shown = search.length > 0 ? [{ name: "", walk: search[search.length - 1].walk }, ...walks] : walks;
    this.panels = shown.map(({ name, walk }) => new Panel(name, new Walk(this.board, walk)));
    for (const panel of this.panels) this.#addPanel(panel);

    this.differences = find(this.root, ".differences", HTMLElement);
    this.highlighting = find(this.differences, "input", HTMLInputElement);
    this.highlighting.addEventListener("change", this.#onThemeChange);
    this.steps = new Timeline("Step", this.#lastStep(), () => this.#drawSoon());
    /** The timeline that the keys move. */
    this.active = this.steps;
    if (search.length > 0) {
      const section = find(this.root, ".search", HTMLElement);
      section.hidden = false;
      this.records = new Timeline("Search", search.length - 1, () => this.#showRecord());
      this.plot = new SearchPlot(section, search, (at) => this.records?.goTo(at));
      this.active = this.records;
      this.#showRecord();
    }
    for (const timeline of this.#timelines()) this.#addTimeline(timeline);
    if (this.panels.length > 1) this.#compareSideBySide();
    find(this.differences, "button", HTMLElement).addEventListener("click", () =>
      this.steps.goTo(this.panels[0].difference?.lastSharedStep ?? 0),
    );
    if (step !== undefined) this.steps.goTo(step);
    document.addEventListener("themechange", this.#onThemeChange);
    this.#restyle();
  }

  close() {
    for (const timeline of this.#timelines()) timeline.pause();
    document.removeEventListener("themechange", this.#onThemeChange);
    this.#resizes.disconnect();
    this.root.remove();
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    const { active, camera } = this;
    const { canvas } = this.panels[0];
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => active.toggle(),
      ArrowLeft: () => active.goTo(active.position - stride),
      ArrowRight: () => active.goTo(active.position + stride),
      Home: () => active.goTo(0),
      End: () => active.goTo(active.last),
      ArrowUp: () => active.changeSpeed(1),
      ArrowDown: () => active.changeSpeed(-1),
      "+": () => camera.zoomBy(canvas, ZOOM_PER_KEY),
      "=": () => camera.zoomBy(canvas, ZOOM_PER_KEY),
      "-": () => camera.zoomBy(canvas, 1 / ZOOM_PER_KEY),
      0: () => camera.zoomBy(canvas, 0),
    };
    // A control in focus keeps the keys that it needs.
    const keepers = event.key === " " ? "button, select, [type=checkbox]" : "select, [type=number]";
    const isKept = event.target instanceof Element && event.target.matches(keepers);
    const action = actions[event.key];
    if (!action || isKept || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
    this.#drawSoon();
  }

  #timelines() {
    return this.records ? [this.records, this.steps] : [this.steps];
  }

  #lastStep() {
    return Math.max(...this.panels.map(({ walk }) => walk.lastStep));
  }

  /** @param {Timeline} timeline */
  #addTimeline(timeline) {
    find(this.root, ".timelines", HTMLElement).append(timeline.root);
    timeline.root.classList.toggle("active", timeline === this.active);
    timeline.root.addEventListener("focusin", () => {
      this.active.root.classList.remove("active");
      this.active = timeline;
      timeline.root.classList.add("active");
    });
  }

  /** @param {Panel} panel */
  #addPanel(panel) {
    const { canvas } = panel;
    find(this.root, ".panels", HTMLElement).append(panel.root);
    this.#resizes.observe(canvas);
    followPointer(canvas, this.camera, {
      onPoint: (cell, event) => this.#pointAt(cell, event),
      onClick: (cell) => panel.walk.walkedAt[cell] !== NEVER && this.steps.goTo(panel.walk.walkedAt[cell]),
    });
  }

  /**
   * @param {number | undefined} cell
   * @param {MouseEvent} event
   */
  #pointAt(cell, event) {
    this.#pointed = cell;
    showTooltip(find(this.root, ".tooltip", HTMLElement), event, cell === undefined ? [] : this.#describe(cell));
    this.#drawSoon();
  }

  /** @param {number} cell */
  #describe(cell) {
    const { board, panels } = this;
    const symbol = board.symbolAt(cell);
    const heading = [
      `(${board.rowOf(cell)}, ${board.columnOf(cell)})`,
      board.values.length > 0 && `${board.values[cell]} ${board.names.value}`,
      symbol && `${symbol.name} ${symbol.glyph}`,
    ];
    const uses = panels.map((panel) => (panels.length > 1 ? `${panel.name}: ` : "") + panel.describe(cell));
    return [heading.filter(Boolean).join(" · "), ...uses];
  }

  #showRecord() {
    const index = this.records?.position ?? 0;
    const { seconds, score, walk } = this.search[index];
    const [panel] = this.panels;
    panel.name = `The search at ${seconds.toFixed(3)} s`;
    panel.walk = new Walk(this.board, walk);
    this.steps.setLast(this.#lastStep());
    if (this.panels.length > 1) {
      this.#compareSideBySide();
    } else {
      const before = this.search[Math.max(0, index - 1)];
      panel.difference = new Difference(panel.walk, new Walk(this.board, before.walk));
      const gain = (score - before.score).toLocaleString("en-US", { signDisplay: "always" });
      const change = `${counted(panel.difference.ownCells.length, "new cell")}, ${this.board.names.score} ${gain}`;
      this.#summarise("Show what changed", index > 0 ? `Since the answer before: ${change}` : "The first answer");
    }
    this.#drawSoon();
  }

  #compareSideBySide() {
    const [first, second] = this.panels;
    first.difference = new Difference(first.walk, second.walk);
    second.difference = new Difference(second.walk, first.walk);
    const { isSame, lastSharedStep } = first.difference;
    const lines = [
      `They part after step ${grouped(lastSharedStep)}.`,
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
    find(this.differences, "button", HTMLElement).hidden = this.panels.length < 2;
  }

  /**
   * How a panel's own moves stand out. Beside another walk, the moves that the two share step back as well.
   * @param {number} index
   */
  #highlightOf(index) {
    const isOwnMove = this.panels[index].difference?.isOwnMove;
    if (!isOwnMove || !this.highlighting.checked) return undefined;
    if (this.panels.length === 1) return { isOwnMove, own: colours.hues[VERMILION] };
    return { isOwnMove, own: colours.hues[index === 0 ? BLUE : VERMILION], rest: colours.shared };
  }

  #restyle() {
    const highlights = this.panels.flatMap((_, index) => this.#highlightOf(index) ?? []);
    find(this.root, ".legend", HTMLElement).replaceChildren(...legendItems(this.panels[0].walk, highlights));
    this.plot?.restyle();
    this.#drawSoon();
  }

  // However many things change before the next frame, it is drawn once.
  #drawSoon() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      this.#draw();
    });
  }

  #draw() {
    this.panels.forEach((panel, index) => {
      const highlight = this.#highlightOf(index);
      panel.draw(this.camera, this.steps.position, { highlight, pointed: this.#pointed });
    });
    this.plot?.mark(this.records?.position ?? 0);
  }
}
