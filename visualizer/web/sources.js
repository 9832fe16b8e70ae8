// Where the page's data comes from: the file that `ahc report` wrote, or `ahc serve`.
import { readData } from "./dom.js";
import { hasFailed } from "./report.js";
import { routed } from "./route.js";

/**
 * @import { Answer, Replay } from "./replay.js"
 * @import { Report, Run, ViewData } from "./report.js"
 * @typedef {{runs: string[], label: string, index: number, prefersWeb: boolean}} CaseRequest runs are ids
 * @typedef {{replay: Replay, errors: {name: string, text: string}[], hasWebVisualizer: boolean}} CaseData
 */

export const USUAL_ROWS = "15";

/** @type {Report | null} */
const savedReport = readData("report");
export const isServed = savedReport === null;

/** The server answered, with a message. */
export class Refusal extends Error {}

/** @param {string} address */
export async function askServer(address) {
  const reply = await fetch(`api/${address}`).catch(() => {
    throw new Error("The server does not answer. Start ahc serve again, and this page will continue.");
  });
  const text = await reply.text();
  if (!reply.ok) throw new Refusal(text.trim());
  return text;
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
export const lastLoad = { address: "", text: "", data: /** @type {ViewData} */ ({}), scoresBytes: 0 };

/**
 * The very same object, if nothing in it has changed.
 * @returns {Promise<ViewData>}
 */
export async function loadView() {
  if (savedReport) return { report: savedReport };
  const address = viewAddress();
  const text = await askServer(address);
  const data = text === lastLoad.text ? lastLoad.data : JSON.parse(text);
  return Object.assign(lastLoad, { address, text, data }).data;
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
 * @returns {Promise<CaseData>}
 */
export async function loadCase({ runs: ids, label, index, prefersWeb }) {
  const query = new URLSearchParams({ runs: ids.join(), case: label, ...(prefersWeb && { web: "1" }) });
  if (!savedReport) return JSON.parse(await askServer(`case?${query}`));
  const { runs, isHigherScoreBetter } = savedReport;
  const { boards = [], answers: drawn = {} } = readData(`case-${index}`) ?? {};
  const places = ids.map((id) => runs.findIndex((run) => String(run.id) === id));
  const answers = places.map((at) => drawn[at] ?? undrawnAnswer(runs[at], index));
  const replay = { boards, answers, search: [], isHigherBetter: isHigherScoreBetter, note: "" };
  return { replay, errors: [], hasWebVisualizer: false };
}
