// A contest's web visualizer in a frame of another origin. It is given a case by messages; bridge.js is the other end.
import { clamp, element } from "./dom.js";

/**
 * @typedef {{input: string, output: string, seed: string}} CaseMessage
 * @typedef {{kind: "hello" | "started"} | {kind: "failed", reason: string} | {kind: "drawn", width: number, height: number} |
 *           {kind: "key", key: string}} BridgeMessage
 */

const PATIENCE_MS = 5000;
const SMALLEST_SCALE = 0.15;

export class WebFrame {
  /** @type {CaseMessage | undefined} */
  #shown;
  #hasAnswered = false;
  /** The room that its controls and its picture need. */
  #needs = { width: 1, height: 1 };
  #resizes = new ResizeObserver(() => this.#fit());
  #closing = new AbortController();

  /**
   * @param {HTMLElement} container
   * @param {string} url
   * @param {(reason: string) => void} onFailure
   */
  constructor(container, url, onFailure) {
    this.container = container;
    this.onFailure = onFailure;
    const { origin, port } = new URL(url);
    this.origin = origin;
    const sandbox = "allow-scripts allow-same-origin allow-downloads allow-modals";
    this.frame = element("iframe", { title: "The contest's web visualizer", className: "web", sandbox });
    this.frame.src = `${url}?lang=${navigator.language.startsWith("ja") ? "ja" : "en"}`;
    container.replaceChildren(this.frame);
    container.ariaBusy = "true";
    this.#resizes.observe(container);
    addEventListener("message", (event) => this.#receive(event), { signal: this.#closing.signal });
    const silence = `port ${port} does not answer. If you use SSH, forward that port too`;
    this.timer = setTimeout(() => onFailure(silence), PATIENCE_MS);
  }

  close() {
    this.container.ariaBusy = null;
    clearTimeout(this.timer);
    this.#closing.abort();
    this.#resizes.disconnect();
  }

  /** @param {CaseMessage} shown */
  show(shown) {
    this.#shown = shown;
    if (this.#hasAnswered) this.frame.contentWindow?.postMessage(shown, this.origin);
  }

  togglePlay() {
    if (this.#hasAnswered) this.frame.contentWindow?.postMessage("play", this.origin);
  }

  /** @param {MessageEvent<BridgeMessage>} event */
  #receive({ source, origin, data }) {
    if (source !== this.frame.contentWindow || origin !== this.origin) return;
    if (data?.kind === "hello") {
      clearTimeout(this.timer);
      this.#hasAnswered = true;
      if (this.#shown) this.show(this.#shown);
    } else if (data?.kind === "started") {
      this.container.ariaBusy = null;
    } else if (data?.kind === "failed") {
      this.onFailure(String(data.reason));
    } else if (data?.kind === "drawn") {
      this.#needs = { width: Number(data.width), height: Number(data.height) };
      this.#fit();
    } else if (data?.kind === "key") {
      document.dispatchEvent(new KeyboardEvent("keydown", { key: String(data.key) }));
    }
  }

  // Scaling the frame, and not its content, leaves the page's own handling of the pointer right.
  #fit() {
    const { clientWidth, clientHeight } = this.container;
    const fitting = Math.min(clientWidth / this.#needs.width, clientHeight / this.#needs.height);
    const scale = clamp(fitting, SMALLEST_SCALE, 1);
    Object.assign(this.frame.style, {
      width: `${clientWidth / scale}px`,
      height: `${clientHeight / scale}px`,
      transform: `scale(${scale})`,
    });
  }
}
