// The report's data, as tools/cli/parts/report_data.cpp writes it. Runs and cases are named by their index.
import { grouped } from "./dom.js";

/**
 * @typedef {{columns: {title: string, isNumber: boolean}[], rows: [text: string, tint: string][][]}} TableData
 * @typedef {"score" | "relative"} Measure
 *
 * @typedef {object} Run
 * @property {number} id
 * @property {string} name
 * @property {string} comment
 * @property {string} solver
 * @property {string} created
 * @property {number | null} worth its mean by the report's metric; null for a duel's, whose seeds are its own
 * @property {string} worthText
 * @property {Record<Measure, number[] | null>} quartiles
 * @property {string[]} outcomes by case: the score, or else the verdict; empty if the case was not run
 * @property {(number | null)[]} relative by case: percent of the best score ever seen
 * @property {number[]} ms by case
 * @property {Record<number, string | undefined>} messages of the cases that failed
 *
 * @typedef {object} Comparison
 * @property {number} baseline
 * @property {TableData} table
 * @property {{run: number, mean: number, interval: number[], verdict: string, words: string}[]} differences
 *
 * @typedef {object} Report
 * @property {string} metric
 * @property {boolean} isHigherBetter
 * @property {string[]} cautions
 * @property {string} picturesNote
 * @property {TableData} table with its rows in the order of bestFirst
 * @property {number[]} bestFirst
 * @property {number} baseline
 * @property {Comparison[]} comparisons
 * @property {Run[]} runs
 * @property {{label: string, description: string, option: string, features: Record<string, number>}[]} cases
 *
 * @typedef {(run: number, index: number) => void} OpenCase
 */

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
  if (Number.isNaN(valueOf(run, index, "score"))) return `${outcome} · ${time}`;
  return `${grouped(BigInt(outcome))} · ${run.relative[index]}% of the best · ${time}`;
}
