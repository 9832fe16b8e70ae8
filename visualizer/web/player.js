// Replays one or two answers, or those of a search: gives each a panel, and ties the stage to the timelines and keys.
import { element, find, fromTemplate, setText } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { PictureStage } from "./picture_stage.js";
import { Panel, describeLead } from "./replay.js";
import { SearchPlot } from "./search_plot.js";
import { Timeline } from "./timeline.js";
import { WalkStage } from "./walk_stage.js";

/** @import { Replay } from "./replay.js" */

export class Player {
  /** @type {Timeline | undefined} the one that was used last, which the keys move */
  #active;
  #closing = new AbortController();

  /**
   * @param {HTMLElement} container
   * @param {Replay} replay
   * @param {(reason: string) => void} onWebFailure
   */
  constructor(container, replay, onWebFailure) {
    this.root = fromTemplate("player");
    container.replaceChildren(this.root);
    this.replay = replay;
    this.panels = [...replay.search.slice(-1), ...replay.answers].map((answer) => new Panel(answer));
    find(this.root, ".panels", HTMLElement).append(...this.panels.map(({ root }) => root));
    const hasWalks = !replay.web && this.panels.some(({ answer }) => answer.walks);
    this.root.classList.toggle("of-walks", hasWalks);
    this.root.classList.toggle("of-search", replay.search.length > 0);

    if (replay.search.length > 0) {
      this.records = new Timeline("Search", replay.search.length - 1, () => this.#showAnswers());
      this.plot = new SearchPlot(replay, (at) => this.records?.goTo(at));
      this.#addTimeline(this.records);
    }
    this.stage = hasWalks
      ? this.#walksOn(this.#offerBoards())
      : new PictureStage(this.panels, replay.web, onWebFailure);
    this.#showAnswers();
    if (replay.step !== undefined) this.stage.steps?.goTo(replay.step);
    this.#listen();
  }

  close() {
    this.records?.pause();
    this.stage.close();
    this.#closing.abort();
    this.root.remove();
  }

  /**
   * Takes another case if it can keep its web visualizer, which is quick and keeps the reader's choices there.
   * @param {Replay} replay
   */
  tryToShow(replay) {
    const isAlike = replay.web?.url === this.replay.web?.url && replay.answers.length === this.panels.length;
    if (!replay.web || !isAlike || !(this.stage instanceof PictureStage)) return false;
    this.replay = replay;
    this.stage.web = replay.web;
    this.#showAnswers();
    return true;
  }

  #listen() {
    const { signal } = this.#closing;
    listenForKeys(this.root, () => ({ ...this.stage.keys, ...this.#active?.keys }), signal);
    const restyle = () => [this.stage, this.plot].forEach((part) => part?.restyle());
    document.addEventListener("themechange", restyle, { signal });
    // A click on a picture would take the keys into its frame.
    const keepKeys = () => document.activeElement?.matches(".picture") && this.root.focus({ preventScroll: true });
    addEventListener("blur", () => setTimeout(keepKeys), { signal });
  }

  /** Returns the board to show first. */
  #offerBoards() {
    const { boards, board } = this.replay;
    const isFaulty = (/** @type {number} */ at) => this.panels.some(({ answer }) => answer.walks?.[at].fault);
    const first = board ?? [...boards.keys()].find(isFaulty) ?? 0;
    const menu = find(this.root, ".boards select", HTMLSelectElement);
    const labels = boards.map((_, at) => `${at + 1} of ${boards.length}${isFaulty(at) ? ", wrong" : ""}`);
    menu.append(...labels.map((label, at) => element("option", { selected: at === first }, label)));
    find(this.root, ".boards", HTMLElement).hidden = boards.length < 2;
    menu.addEventListener("change", () => {
      this.stage.close();
      this.stage = this.#walksOn(menu.selectedIndex);
      this.#showAnswers();
    });
    return first;
  }

  /**
   * @param {number} board
   * @returns {WalkStage | PictureStage}
   */
  #walksOn(board) {
    const stage = new WalkStage(this.root, this.panels, this.replay, board);
    this.#addTimeline(stage.steps);
    return stage;
  }

  /** @param {Timeline} timeline */
  #addTimeline(timeline) {
    find(this.root, ".timelines", HTMLElement).append(timeline.root);
    const activate = (/** @type {Timeline} */ chosen) => {
      this.#active?.root.classList.remove("active");
      this.#active = chosen;
      chosen.root.classList.add("active");
    };
    for (const use of ["focusin", "moved"]) timeline.root.addEventListener(use, () => activate(timeline));
    activate(this.records ?? timeline);
  }

  #showAnswers() {
    const { search, answers, isHigherBetter, note } = this.replay;
    const at = this.records?.position ?? 0;
    const found = search
      .slice(at, at + 1)
      .map((answer) => ({ ...answer, name: `The search at ${answer.seconds?.toFixed(3)} s` }));
    const shown = [...found, ...answers];
    this.panels.forEach((panel, index) => panel.show(shown[index]));
    setText(this.root, ".lead .in-the-end", describeLead(shown, isHigherBetter));
    setText(this.root, ".remark", note);
    this.stage.update(search[Math.max(0, at - 1)]);
    this.plot?.mark(at);
  }
}
