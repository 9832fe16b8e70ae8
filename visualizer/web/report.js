// The page's data, as tools/report/ and tools/serve/ write it. Within a report, runs and cases are named by their index.
import { grouped } from "./dom.js";

/**
 * @typedef {object} TableData
 * @property {{title: string, isNumber: boolean}[]} columns
 * @property {[text: string, tint: string][][]} rows
 * @property {Record<string, string>[]} [links] by row, the changes to the page's address
 * @property {number} [linkColumn]
 *
 * @typedef {object} Progress
 * @property {string} title
 * @property {boolean} isHigherBetter
 * @property {{name: string, worth: number | null, note: string, counts: boolean, record: number | null}[]} points
 *
 * @typedef {"score" | "relative"} Measure
 *
 * @typedef {object} Run
 * @property {number} id
 * @property {string} name
 * @property {string} comment
 * @property {number} failures
 * @property {Record<Measure, number[] | null>} quartiles
 * @property {string[]} outcomes by case: the score, or else the verdict; empty if the case was not run
 * @property {(number | null)[]} relative by case: percent of the best score ever seen
 * @property {number[]} places by case: from the run's worst
 * @property {number[]} ms by case
 * @property {Record<number, string | undefined>} messages of the cases that were not accepted
 *
 * @typedef {object} Comparison
 * @property {number} baseline
 * @property {TableData} table
 * @property {{run: number, mean: number, interval: number[], verdict: string, words: string}[]} differences
 *
 * @typedef {object} Report
 * @property {string} metric
 * @property {boolean} isHigherBetter by the metric
 * @property {boolean} isHigherScoreBetter
 * @property {string[]} cautions
 * @property {string} [picturesNote]
 * @property {TableData} table with its rows in the order of bestFirst
 * @property {{count: number, table: TableData}} failures
 * @property {TableData[]} [caseTables] by baseline, if there are at most two runs
 * @property {string} [particulars] from the server, if there is one run
 * @property {Progress} progress
 * @property {{sentence: string, points: {x: number, y: number, note: string}[]}[]} sweeps of speed, work or time
 * @property {number[]} bestFirst
 * @property {number} baseline
 * @property {number | null} best the id of the run that `best` means, which may not be in the report
 * @property {Comparison[]} comparisons
 * @property {Run[]} runs
 * @property {{label: string, description: string, option: string, features: Record<string, number>}[]} cases
 *
 * @typedef {{table: TableData, cautions: string[], progress: Progress, problem: string, problems: string[]}} Leaderboard
 *
 * @typedef {{key: string, x: string, y: string, isLog: boolean, labels: string[], points: {x: number, y: number}[]}} ParameterPlot
 *
 * @typedef {object} ViewData what one view shows
 * @property {Report} [report]
 * @property {{id: number, name: string}[]} [rivals] other runs that the report's can be compared with
 * @property {number} [runCount] of the leaderboard's problem
 * @property {Leaderboard} [leaderboard]
 * @property {TableData} [studies]
 * @property {{state: string, text: string, plots: ParameterPlot[], table: TableData, progress: Progress | null}} [study]
 */

/**
 * @param {Run} run
 * @param {number} index
 */
export function hasFailed(run, index) {
  return run.messages[index] !== undefined && run.relative[index] !== null;
}

/**
 * The changes to the address that open a case.
 * @param {Report} report
 * @param {number} run
 * @param {number} index
 */
export function routeOfCase({ runs, cases }, run, index) {
  return { run: String(runs[run].id), case: cases[index].label };
}

/**
 * All the cases as they were run, or a run's worst first.
 * @param {Report} report
 * @param {number} [worstOf] a run
 */
export function casesInOrder({ cases, runs }, worstOf) {
  if (worstOf === undefined) return [...cases.keys()];
  const { places } = runs[worstOf];
  return [...cases.keys()].sort((a, b) => places[a] - places[b]);
}

/**
 * NaN if the case has none.
 * @param {Run} run
 * @param {number} index
 * @param {Measure} measure
 */
export function valueOf(run, index, measure) {
  return measure === "score" ? parseFloat(run.outcomes[index]) : (run.relative[index] ?? NaN);
}

/**
 * @param {Run} run
 * @param {number} index
 */
export function describeOutcome(run, index) {
  const outcome = run.outcomes[index];
  if (outcome === "") return "not run";
  const time = `${grouped(run.ms[index])} ms`;
  if (hasFailed(run, index)) return `${outcome} · score 0 · ${time}`;
  if (Number.isNaN(valueOf(run, index, "score"))) return `${outcome} · ${time}`;
  const share = run.relative[index] === null ? "" : ` · ${run.relative[index]}% of the best`;
  return `${grouped(BigInt(outcome))}${share} · ${time}`;
}
