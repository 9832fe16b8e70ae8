// One case of the report, in a dialog: its result, and its picture alone or beside another run's.
import { element, find, readData, setText } from "./dom.js";
import { Player } from "./player.js";
import { describeOutcome } from "./report.js";

/**
 * @import { Report } from "./report.js"
 * @import { BoardData, WalkData } from "./scene.js"
 * @typedef {{board?: BoardData, walks?: Record<number, WalkData>, pages?: Record<number, string>}} Pictures by run
 */

/**
 * A picture by the contest's own tool may quote the solver's output, so it runs no script.
 * @param {string} title
 * @param {string} page
 */
function sandboxed(title, page) {
  const frame = element("iframe", { title });
  frame.setAttribute("sandbox", "");
  frame.srcdoc = page;
  return frame;
}

export class CaseDialog {
  /** @type {Player | undefined} */
  #player;

  /** @param {Report} report */
  constructor(report) {
    this.report = report;
    this.dialog = find(document, "#case", HTMLDialogElement);
    this.stage = find(this.dialog, ".stage", HTMLElement);
    this.beside = find(this.dialog, "select", HTMLSelectElement);
    this.dialog.addEventListener("keydown", (event) => this.#player?.handleKey(event));
    this.dialog.addEventListener("close", () => this.dialog.open || this.#clear());
  }

  /**
   * @param {number} shown a run
   * @param {number} index a case
   */
  open(shown, index) {
    const { runs, cases, bestFirst } = this.report;
    const run = runs[shown];
    if (run.outcomes[index] === "") return;
    setText(this.dialog, "h2", `${run.name}, ${cases[index].description}: ${describeOutcome(run, index)}`);
    setText(this.dialog, "code", `ahc vis ${run.id} ${cases[index].option}`);
    setText(this.dialog, ".message", run.messages[index] ?? "");

    /** @type {Pictures} */
    const pictures = readData(`case-${index}`) ?? {};
    const drawn = bestFirst.filter((other) => other in (pictures.walks ?? pictures.pages ?? {}));
    const others = drawn.includes(shown) ? drawn.filter((other) => other !== shown) : [];
    const options = others.map((other) => element("option", { value: String(other) }, runs[other].name));
    this.beside.replaceChildren(element("option", { value: "" }, "nothing"), ...options);
    this.beside.disabled = others.length === 0;
    const show = () => {
      const wanted = this.beside.value === "" ? [shown] : [shown, Number(this.beside.value)];
      this.#show(pictures, drawn.includes(shown) ? wanted : []);
    };
    this.beside.onchange = show;
    this.dialog.showModal();
    show();
  }

  #clear() {
    this.#player?.close();
    this.#player = undefined;
    this.stage.replaceChildren();
  }

  /**
   * @param {Pictures} pictures
   * @param {number[]} shown runs that have a picture
   */
  #show({ board, walks, pages }, shown) {
    const nameOf = (/** @type {number} */ run) => this.report.runs[run].name;
    this.#clear();
    if (shown.length === 0) {
      this.stage.append(
        element("p", { className: "note" }, "This picture is not in the file. The command above draws it."),
      );
    } else if (board && walks) {
      const named = shown.map((run) => ({ name: nameOf(run), walk: walks[run] }));
      this.#player = new Player(this.stage, { board, walks: named, search: [] });
      this.#player.root.focus();
    } else if (pages) {
      this.stage.append(...shown.map((run) => sandboxed(nameOf(run), pages[run])));
    }
  }
}
