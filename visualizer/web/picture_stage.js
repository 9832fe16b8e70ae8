// Shows a player's answers as the contest draws them: in its web visualizer, or as its own tool's pictures.
import { element } from "./dom.js";
import { WebFrame } from "./web_frame.js";

/** @import { Answer, Panel, WebCase } from "./replay.js" */

const FIT_THE_FRAME = `<!doctype html><style>
body { margin: 0; }
body > svg[viewBox], body > img, :root > svg[viewBox] { display: block; width: 100vw; height: 100vh; object-fit: contain; }
</style>`;

/** @param {string} page gzip, in Base64 */
function unpackPage(page) {
  const bytes = Uint8Array.from(atob(page), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

export class PictureStage {
  steps = undefined;
  /** A search takes this key for its own timeline. */
  keys = { " ": () => this.#webFrames.forEach((frame) => frame.togglePlay()) };
  /** @type {Map<Panel, WebFrame>} */
  #webFrames = new Map();
  /** @type {Map<Panel, Answer>} */
  #pictured = new Map();

  /**
   * @param {Panel[]} panels
   * @param {WebCase | undefined} web
   * @param {(reason: string) => void} onWebFailure
   */
  constructor(panels, web, onWebFailure) {
    this.panels = panels;
    this.web = web;
    this.onWebFailure = onWebFailure;
  }

  close() {
    for (const frame of this.#webFrames.values()) frame.close();
  }

  restyle() {}

  update() {
    for (const panel of this.panels) {
      const { text, page } = panel.answer;
      if (this.web && text !== undefined) {
        const frame = this.#webFrames.get(panel) ?? new WebFrame(panel.frame, this.web.url, this.onWebFailure);
        this.#webFrames.set(panel, frame);
        frame.show({ input: this.web.input, output: text, seed: this.web.seed });
      } else if (page !== undefined) {
        this.#showPicture(panel, page);
      } else {
        this.#webFrames.get(panel)?.close();
        this.#webFrames.delete(panel);
        this.#pictured.delete(panel);
        panel.frame.ariaBusy = null;
        panel.showObstacle();
      }
    }
  }

  /**
   * The picture may quote the solver's output, so it runs no script. The old one stays until the new one is drawn,
   * so a search that plays faster than its pictures load skips some.
   * @param {Panel} panel
   * @param {string} page
   */
  async #showPicture(panel, page) {
    const { frame, answer } = panel;
    if (this.#pictured.get(panel) === answer || frame.ariaBusy) return;
    this.#pictured.set(panel, answer);
    frame.ariaBusy = "true";
    const picture = element("iframe", { title: answer.name, className: "picture loading", tabIndex: -1, sandbox: "" });
    picture.srcdoc = FIT_THE_FRAME + (await unpackPage(page));
    picture.onload = () => {
      picture.onload = frame.ariaBusy = null;
      picture.classList.remove("loading");
      while (picture.previousSibling) picture.previousSibling.remove();
      this.update();
    };
    if (this.#pictured.has(panel)) frame.append(picture);
  }
}
