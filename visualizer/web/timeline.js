// A position from 0 to some last one, with its controls: play and pause, a slider, a number, and the speed.
import { clamp, element, find, fromTemplate, grouped, setText } from "./dom.js";

/** @import { KeyActions } from "./keys.js" */

/** In positions a second. */
const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000, 30000];
/** The first speed is the slowest that plays it all in this time. */
const PLAYING_SECONDS = 15;

export class Timeline {
  position = 0;
  last = 0;
  /** @type {number | undefined} the animation frame to come, while playing */
  #frame;

  /**
   * Starts at the end.
   * @param {string} name
   * @param {number} last
   * @param {() => void} onMove
   */
  constructor(name, last, onMove) {
    this.onMove = onMove;
    this.root = fromTemplate("timeline");
    setText(this.root, ".name", name);
    this.button = find(this.root, ".play", HTMLButtonElement);
    this.button.addEventListener("click", () => this.toggle());
    this.inputs = [".slider", ".position"].map((selector) => find(this.root, selector, HTMLInputElement));
    for (const input of this.inputs) {
      input.ariaLabel = name;
      input.addEventListener("input", () => input.value !== "" && this.goTo(input.valueAsNumber));
    }
    this.speed = find(this.root, ".speed", HTMLSelectElement);
    this.speed.append(...SPEEDS.map((speed) => element("option", { value: String(speed) }, `${grouped(speed)} / s`)));
    this.speed.value = String(SPEEDS.find((speed) => speed * PLAYING_SECONDS >= last) ?? SPEEDS.at(-1));
    this.setLast(last);

    const stride = (/** @type {KeyboardEvent} */ { shiftKey }) => (shiftKey ? 10 : 1);
    /** @type {KeyActions} */
    this.keys = {
      " ": () => this.toggle(),
      ArrowLeft: (event) => this.goTo(this.position - stride(event)),
      ArrowRight: (event) => this.goTo(this.position + stride(event)),
      Home: () => this.goTo(0),
      End: () => this.goTo(this.last),
      ArrowUp: () => (this.speed.selectedIndex = Math.min(this.speed.selectedIndex + 1, SPEEDS.length - 1)),
      ArrowDown: () => (this.speed.selectedIndex = Math.max(this.speed.selectedIndex - 1, 0)),
    };
  }

  /**
   * Goes to the new end.
   * @param {number} last
   */
  setLast(last) {
    this.pause();
    this.last = last;
    for (const input of this.inputs) input.max = String(last);
    setText(this.root, ".length", `of ${grouped(last)}`);
    this.#show(last);
  }

  /**
   * The reader's move, by any means. The root gets a "moved" event.
   * @param {number} position
   */
  goTo(position) {
    this.root.dispatchEvent(new Event("moved"));
    this.pause();
    this.#show(position);
    this.onMove();
  }

  toggle() {
    if (this.#frame === undefined) this.#play();
    else this.pause();
  }

  pause() {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
    this.button.textContent = "Play";
  }

  #play() {
    let exact = this.position === this.last ? 0 : this.position;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      exact += (Number(this.speed.value) * (now - before)) / 1000;
      before = now;
      this.#frame = requestAnimationFrame(advance);
      if (exact >= this.last) this.pause();
      if (Math.floor(exact) === this.position) return;
      this.#show(exact);
      this.onMove();
    };
    this.button.textContent = "Pause";
    advance();
  }

  /** @param {number} position */
  #show(position) {
    this.position = clamp(Math.floor(position), 0, this.last);
    for (const input of this.inputs) input.value = String(this.position);
  }
}
