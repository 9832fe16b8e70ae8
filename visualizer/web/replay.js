// A replay's data, as visualizer/html_painter.cpp writes it, and its answers in words.
import { grouped } from "./dom.js";

/**
 * @import { BoardData, WalkData } from "./scene.js"
 *
 * @typedef {object} Answer
 * @property {string} name
 * @property {string} [score] 0 for a failure
 * @property {{verdict: string, headline: string, message: string}} [rejection]
 * @property {WalkData[]} [walks] one for each board
 * @property {string} [page] by the contest's own tool
 * @property {string} [obstacle] why it has no picture
 * @property {string} [text] for the web visualizer
 * @property {number} [seconds] at which a search had it
 *
 * @typedef {{url: string, input: string, seed: string}} WebCase
 *
 * @typedef {object} Replay
 * @property {BoardData[]} boards
 * @property {Answer[]} answers
 * @property {Answer[]} search
 * @property {boolean} isHigherBetter
 * @property {string} note
 * @property {WebCase} [web]
 * @property {number} [board] shown first
 * @property {number} [step] likewise
 */

/**
 * @param {string} first a name
 * @param {string} second
 * @param {bigint} lead of the first
 */
export function describeGap(first, second, lead) {
  if (lead === 0n) return `${first} and ${second} are level`;
  return lead > 0n
    ? `${first} is ahead of ${second} by ${grouped(lead)}`
    : `${second} is ahead of ${first} by ${grouped(-lead)}`;
}

/**
 * Which of two answers is the better in the end.
 * @param {Answer[]} answers
 * @param {boolean} isHigherBetter
 */
export function describeLead([first, second], isHigherBetter) {
  if (second === undefined || first.score === undefined || second.score === undefined) return "";
  if (first.rejection && second.rejection) return "Both answers failed.";
  const [good, failed] = first.rejection ? [second, first] : [first, second];
  if (failed.rejection) return `${good.name} is ahead: ${failed.name} failed with ${failed.rejection.verdict}.`;
  const lead = (BigInt(first.score) - BigInt(second.score)) * (isHigherBetter ? 1n : -1n);
  return `${describeGap(first.name, second.name, lead)}${isHigherBetter ? "" : " (lower is better)"}.`;
}

/**
 * The same replay without the web visualizer.
 * @param {Replay} replay
 * @param {string} reason
 * @returns {Replay}
 */
export function withoutWeb(replay, reason) {
  return { ...replay, web: undefined, note: `The web visualizer is not shown: ${reason}.` };
}
