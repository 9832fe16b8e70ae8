// The case that the address names, in a dialog: alone or beside another run's, with its standard error.
import { rowsInOrder } from "./cards.js";
import { element, find, setText } from "./dom.js";
import { runThatOrders } from "./heat_map.js";
import { listenForKeys } from "./keys.js";
import { Player } from "./player.js";
import { Memo } from "./redraws.js";
import { withoutWeb } from "./replay.js";
import { casesInOrder, describeOutcome, routeOfCase } from "./report.js";
import { choose, comeBack, routed, routedMenu } from "./route.js";
import { Refusal, loadCase, messageOf, nextPulse } from "./sources.js";

/**
 * @import { Report, ViewData } from "./report.js"
 * @import { CaseData, CaseRequest } from "./sources.js"
 */

const ROOM_FOR_LOGS = 480;
const NO_CASE = { run: undefined, case: undefined, beside: undefined, from: undefined };

/**
 * The addresses of the cases, in the order of the table or the heat map that the reader came from.
 * @param {Report} report
 * @param {number} shown a run
 */
function casesToWalk(report, shown) {
  const { runs, failures, caseTables } = report;
  const card = routed("from") ?? "";
  const table = { cases: caseTables?.[runs.length - 1 - shown], failures: failures.table }[card];
  const links = table?.links;
  if (links) return rowsInOrder(card, table).map((row) => ({ run: links[row].run, case: links[row].case }));
  const finished = casesInOrder(report, runThatOrders(report)).filter((index) => runs[shown].outcomes[index] !== "");
  return finished.map((index) => routeOfCase(report, shown, index));
}

export class CaseDialog {
  /** @type {Player | undefined} */
  #player;
  /** @type {CaseRequest | undefined} the latest */
  #request;
  /** Why the web visualizer failed. It is not tried again until the dialog opens again. */
  #webFailure = "";
  #loads = new Memo();

  constructor() {
    this.dialog = find(document, "#case", HTMLDialogElement);
    this.stage = find(this.dialog, ".stage", HTMLElement);
    this.previous = find(this.dialog, ".previous", HTMLButtonElement);
    this.next = find(this.dialog, ".next", HTMLButtonElement);
    const close = () => comeBack(NO_CASE);
    find(this.dialog, ".close", HTMLElement).onclick = close;
    this.dialog.addEventListener("cancel", close);
    const keys = { p: () => this.previous.click(), n: () => this.next.click(), Escape: close };
    listenForKeys(this.dialog, () => (this.dialog.open ? keys : {}));
  }

  /** @param {ViewData} view */
  show({ report, rivals = [] }) {
    const [id, label] = [routed("run"), routed("case")];
    if (!report || id === null || label === null) return this.#close();
    const { runs, cases, bestFirst } = report;
    const shown = runs.findIndex((run) => String(run.id) === id);
    const index = cases.findIndex((input, at) => input.label === label && runs[shown]?.outcomes[at]);
    if (!this.dialog.open) {
      this.dialog.showModal();
      this.dialog.focus();
    }
    this.dialog.classList.toggle("lost", index < 0);
    if (index < 0) return this.#drop(`This view has no finished case ${label} of run ${id}.`);

    const run = runs[shown];
    setText(this.dialog, "h2", `${run.name}, ${cases[index].description}: ${describeOutcome(run, index)}`);
    setText(this.dialog, "code", `ahc vis ${run.id} ${cases[index].option}`);
    const candidates = [...rivals.toReversed(), ...bestFirst.map((other) => runs[other])];
    const others = new Map(
      candidates.filter((other) => other.id !== run.id).map((other) => [`${other.id}`, other.name]),
    );
    const beside = routedMenu("#case .beside select", "beside", [["", "nothing"], ...others]);
    this.#offerNeighbours(report, shown, index);

    const prefersWeb = routedMenu("#case .kind", "picture") === "";
    const request = { runs: [String(run.id), beside].filter(Boolean), label, index, prefersWeb };
    const besideOutcome = runs.find((other) => String(other.id) === beside)?.outcomes[index];
    this.#loads.run("case", [run.id, beside, besideOutcome, label, prefersWeb], () => this.#load(request));
  }

  /**
   * @param {Report} report
   * @param {number} shown a run
   * @param {number} index a case
   */
  #offerNeighbours(report, shown, index) {
    const order = casesToWalk(report, shown);
    const here = routeOfCase(report, shown, index);
    const place = order.findIndex((route) => route.run === here.run && route.case === here.case);
    setText(this.dialog, ".place", `${place + 1} of ${order.length}`);
    Object.assign(this.previous, { disabled: !order[place - 1], onclick: () => choose(order[place - 1]) });
    Object.assign(this.next, { disabled: !order[place + 1], onclick: () => choose(order[place + 1]) });
  }

  #close() {
    this.#drop("");
    this.#webFailure = "";
    this.dialog.close();
  }

  /** @param {string} message in place of the case, which is no longer wanted */
  #drop(message) {
    this.#request = undefined;
    this.#loads.forget();
    this.#say(message);
  }

  /** @param {string} message */
  #say(message) {
    this.#player?.close();
    this.#player = undefined;
    this.stage.ariaBusy = null;
    this.stage.replaceChildren(element("p", { className: "note", role: "alert" }, message));
  }

  /**
   * Asks until the case is whole, or the reader has left it.
   * @param {CaseRequest} request
   */
  async #load(request) {
    this.#request = request;
    this.stage.ariaBusy = "true";
    for (let isAwaited = false; request === this.#request; await nextPulse()) {
      try {
        const prefersWeb = request.prefersWeb && !this.#webFailure;
        const data = await loadCase({ ...request, prefersWeb }, this.#player !== undefined && isAwaited);
        if (request !== this.#request) return;
        if (data) this.#play(data, request);
        isAwaited = !data || data.isAwaited === true;
        if (!isAwaited) return;
      } catch (error) {
        if (request === this.#request) this.#say(messageOf(error));
        if (error instanceof Refusal) return;
      }
    }
  }

  /**
   * @param {CaseData} data
   * @param {CaseRequest} request
   */
  #play({ replay, errors, hasWebVisualizer }, { prefersWeb }) {
    this.stage.ariaBusy = null;
    find(this.dialog, ".kind", HTMLElement).hidden = !hasWebVisualizer;
    const details = find(this.dialog, "details", HTMLDetailsElement);
    details.hidden = errors.length === 0;
    const logs = errors.map(({ name, text }) => {
      const owner = replay.answers.length > 1 ? [element("strong", {}, `${name}\n`)] : [];
      return element("pre", { tabIndex: 0, ariaLabel: `Standard error of ${name}` }, ...owner, text || "(nothing)");
    });
    find(details, ".logs", HTMLElement).replaceChildren(...logs);
    if (replay.answers[0].rejection && errors[0]?.text && innerHeight > ROOM_FOR_LOGS) details.open = true;

    if (this.#player?.tryToShow(replay)) return;
    this.#player?.close();
    const shown = prefersWeb && this.#webFailure ? withoutWeb(replay, this.#webFailure) : replay;
    this.#player = new Player(this.stage, shown, (reason) => {
      this.#webFailure = reason;
      if (this.#request) this.#load({ ...this.#request });
    });
    if (!document.activeElement?.matches("#case header *")) this.#player.root.focus();
  }
}
