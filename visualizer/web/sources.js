// Where the page's data comes from: the file that `ahc report` wrote, or `ahc serve`.
import { readData } from "./dom.js";
import { hasFailed } from "./report.js";
import { routed } from "./route.js";

/**
 * @import { Answer, Replay } from "./replay.js"
 * @import { Report, Run, ViewData } from "./report.js"
 * @typedef {{runs: string[], label: string, index: number, prefersWeb: boolean}} CaseRequest runs are ids
 *
 * @typedef {object} CaseData
 * @property {Replay} replay
 * @property {{name: string, text: string}[]} errors
 * @property {boolean} hasWebVisualizer
 * @property {boolean} [isAwaited] a run that is not finished has no answer yet
 */

export const USUAL_ROWS = "15";

/** @type {Report | null} */
const savedReport = readData("report");
export const isServed = savedReport === null;

/** The server answered, with a message. */
export class Refusal extends Error {}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} address */
export async function askServer(address) {
  const reply = await fetch(`api/${address}`).catch(() => {
    throw new Error("The server does not answer. Start ahc serve again, and this page will continue.");
  });
  const text = await reply.text();
  if (!reply.ok) throw new Refusal(text.trim());
  return text;
}

/** Waits until the server has answered again, for what could not be loaded yet. */
export function nextPulse() {
  return new Promise((wake) => document.addEventListener("pulse", wake, { once: true }));
}

/** Changes when the page's address asks for other data. */
export function viewAddress() {
  if (!isServed) return "report";
  const [study, runs] = [routed("study"), routed("runs")];
  if (study !== null) return `study?${new URLSearchParams({ name: study })}`;
  if (runs !== null) return `report?${new URLSearchParams({ runs })}`;
  return `leaderboard?${new URLSearchParams({ rows: routed("rows") ?? USUAL_ROWS, problem: routed("problem") ?? "" })}`;
}

/** What the server last sent for loadView(), and how much for loadNewScores(). */
export const lastLoad = { address: "", ticked: "", text: "", data: /** @type {ViewData} */ ({}), scoresBytes: 0 };

/**
 * The very same object, if nothing in it has changed.
 * @returns {Promise<ViewData>}
 */
export async function loadView() {
  if (savedReport) return { report: savedReport };
  const [address, ticked] = [viewAddress(), routed("ticked") ?? ""];
  const text = await askServer(`${address}&${new URLSearchParams({ ticked })}`);
  const data = text === lastLoad.text ? lastLoad.data : JSON.parse(text);
  return Object.assign(lastLoad, { address, ticked, text, data }).data;
}

/**
 * The last view, with the score tables of its runs up to date. That is far less work than all their cases.
 * @returns {Promise<ViewData>}
 */
export async function loadNewScores() {
  const { address, data } = lastLoad;
  if (address !== viewAddress()) return loadView();
  if (!data.report) return data;
  const text = await askServer(`scores?runs=${data.report.runs.map(({ id }) => id)}`);
  lastLoad.scoresBytes = text.length;
  return { ...data, report: { ...data.report, ...JSON.parse(text) } };
}

/**
 * @param {Run} run
 * @param {number} index of a case whose picture the file lacks
 * @returns {Answer}
 */
function undrawnAnswer(run, index) {
  const { name, outcomes, messages } = run;
  const outcome = outcomes[index];
  if (outcome === "") return { name, obstacle: "this run has no answer to this input" };
  const obstacle = "it is not in the file. The command below draws it";
  if (!hasFailed(run, index)) return { name, obstacle, score: /\d/.test(outcome) ? outcome : undefined };
  const rejection = { verdict: outcome, headline: `${outcome}, score 0`, message: messages[index] ?? "" };
  return { name, obstacle, score: "0", rejection };
}

/**
 * @param {CaseRequest} request
 * @param {boolean} mustBeWhole spares the server the drawing while an answer is awaited
 * @returns {Promise<CaseData | null>} null if it must be whole, and is not
 */
export async function loadCase({ runs: ids, label, index, prefersWeb }, mustBeWhole) {
  const wishes = { ...(prefersWeb && { web: "1" }), ...(mustBeWhole && { whole: "1" }) };
  const query = new URLSearchParams({ runs: ids.join(), case: label, ...wishes });
  if (!savedReport) return JSON.parse(await askServer(`case?${query}`));
  const { runs, isHigherScoreBetter } = savedReport;
  const { boards = [], answers: drawn = {} } = readData(`case-${index}`) ?? {};
  const places = ids.map((id) => runs.findIndex((run) => String(run.id) === id));
  const answers = places.map((at) => drawn[at] ?? undrawnAnswer(runs[at], index));
  const replay = { boards, answers, search: [], isHigherBetter: isHigherScoreBetter, note: "" };
  return { replay, errors: [], hasWebVisualizer: false };
}
