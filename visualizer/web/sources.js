// Where the page's data comes from: the file that `ahc report` wrote, or `ahc serve`.
import { readData } from "./dom.js";
import { hasFailed } from "./report.js";
import { routed } from "./route.js";

/**
 * @import { Answer, Replay } from "./replay.js"
 * @import { Report, ViewData } from "./report.js"
 * @typedef {{runs: string[], label: string, index: number, prefersWeb: boolean}} CaseRequest runs are ids
 * @typedef {{replay: Replay, errors: {name: string, text: string}[], hasWebVisualizer: boolean}} CaseData
 */

export const USUAL_ROWS = "15";

class FileSource {
  /** @param {Report} report */
  constructor(report) {
    this.report = report;
  }

  /** Changes when the address asks for other data. */
  viewAddress() {
    return "report";
  }

  /** @returns {Promise<ViewData>} */
  async view() {
    return { report: this.report };
  }

  /**
   * @param {CaseRequest} request
   * @returns {Promise<CaseData>}
   */
  async case({ runs: ids, index }) {
    const { runs, isHigherScoreBetter } = this.report;
    /** @type {{boards: Replay["boards"], answers: Record<number, Answer>}} */
    const { boards, answers: drawn } = readData(`case-${index}`) ?? { boards: [], answers: {} };
    const answers = ids.flatMap((id) => {
      const at = runs.findIndex((run) => String(run.id) === id);
      return at < 0 ? [] : [drawn[at] ?? this.#undrawn(at, index)];
    });
    const replay = { boards, answers, search: [], isHigherBetter: isHigherScoreBetter, note: "" };
    return { replay, errors: [], hasWebVisualizer: false };
  }

  /**
   * @param {number} at a run
   * @param {number} index
   * @returns {Answer}
   */
  #undrawn(at, index) {
    const run = this.report.runs[at];
    const { name, outcomes, messages } = run;
    const outcome = outcomes[index];
    if (outcome === "") return { name, obstacle: "this run has no answer to this input" };
    const obstacle = "it is not in the file. The command below draws it";
    if (!hasFailed(run, index)) return { name, obstacle, score: /\d/.test(outcome) ? outcome : undefined };
    const rejection = { verdict: outcome, headline: `${outcome}, score 0`, message: messages[index] ?? "" };
    return { name, obstacle, score: "0", rejection };
  }
}

/** The server answered, with a message. */
export class Refusal extends Error {}

export class ServerSource {
  /** @type {{address: string, text: string, data: ViewData} | undefined} */
  #lastView;
  /** How much the server last sent for viewWithNewScores(). */
  scoresBytes = 0;

  get viewBytes() {
    return this.#lastView?.text.length ?? 0;
  }

  /** @param {string} address */
  async #text(address) {
    const reply = await fetch(`api/${address}`).catch(() => {
      throw new Error("The server does not answer. Start ahc serve again, and this page will continue.");
    });
    const text = await reply.text();
    if (!reply.ok) throw new Refusal(text.trim());
    return text;
  }

  /** @param {string} address */
  async ask(address) {
    return JSON.parse(await this.#text(address));
  }

  viewAddress() {
    const [study, runs] = [routed("study"), routed("runs")];
    if (study !== null) return `study?${new URLSearchParams({ name: study })}`;
    if (runs !== null) return `report?${new URLSearchParams({ runs })}`;
    return `leaderboard?${new URLSearchParams({ rows: routed("rows") ?? USUAL_ROWS, problem: routed("problem") ?? "" })}`;
  }

  /**
   * The very same object, if nothing in it has changed.
   * @returns {Promise<ViewData>}
   */
  async view() {
    const address = this.viewAddress();
    const text = await this.#text(address);
    this.#lastView = { address, text, data: text === this.#lastView?.text ? this.#lastView.data : JSON.parse(text) };
    return this.#lastView.data;
  }

  /**
   * The last view, with the score tables of its runs up to date. That is far less work than all their cases.
   * @returns {Promise<ViewData>}
   */
  async viewWithNewScores() {
    if (this.#lastView?.address !== this.viewAddress()) return this.view();
    const { data } = this.#lastView;
    if (!data.report) return data;
    const text = await this.#text(`scores?runs=${data.report.runs.map(({ id }) => id)}`);
    this.scoresBytes = text.length;
    return { ...data, report: { ...data.report, ...JSON.parse(text) } };
  }

  /**
   * @param {CaseRequest} request
   * @returns {Promise<CaseData>}
   */
  async case({ runs, label, prefersWeb }) {
    const query = new URLSearchParams({ runs: runs.join(), case: label, ...(prefersWeb && { web: "1" }) });
    return this.ask(`case?${query}`);
  }
}

const savedReport = readData("report");
/** Undefined in a file. */
export const server = savedReport ? undefined : new ServerSource();
export const source = server ?? new FileSource(savedReport);
