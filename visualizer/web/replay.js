// A replay's data, as visualizer/html_painter.cpp writes it, and its answers in words and on cards.
import { element, find, fromTemplate, grouped, setText } from "./dom.js";

/**
 * @import { BoardData, WalkData } from "./scene.js"
 *
 * @typedef {object} Answer
 * @property {string} name
 * @property {string} [score] 0 for a failure
 * @property {{verdict: string, headline: string, message: string}} [rejection]
 * @property {WalkData[]} [walks] one for each board
 * @property {string} [page] by the contest's own tool: gzip, in Base64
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
 * @property {[seconds: number, measure: string, series: string, value: number][]} [plots] from inside the search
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

/** The card of one answer: its verdict, name and score, above a frame for its picture. */
export class Panel {
  /** @param {Answer} answer */
  constructor(answer) {
    this.root = fromTemplate("panel");
    this.frame = find(this.root, ".frame", HTMLElement);
    this.answer = answer;
    this.show(answer);
  }

  /** @param {Answer} answer */
  show(answer) {
    this.answer = answer;
    const { name, score, rejection } = answer;
    Object.assign(find(this.root, "h2", HTMLElement), { textContent: name, title: name });
    setText(this.root, ".score", score === undefined ? "-" : grouped(BigInt(score)));
    this.root.classList.toggle("rejected", rejection !== undefined);
    this.explain(rejection?.message ?? "");
  }

  /** @param {string} cause of the rejection */
  explain(cause) {
    const { rejection } = this.answer;
    const fault = find(this.root, ".fault", HTMLElement);
    fault.hidden = !rejection;
    fault.replaceChildren(...(rejection ? [element("strong", {}, rejection.headline), cause && `: ${cause}`] : []));
  }

  /**
   * A rejected answer's score is 0 at every step.
   * @param {string} name
   * @param {string} score
   */
  showRunningScore(name, score) {
    setText(this.root, ".score-name", this.answer.rejection ? "score" : name);
    if (!this.answer.rejection) setText(this.root, ".score", score);
  }

  showObstacle() {
    this.frame.replaceChildren(element("p", { className: "note obstacle" }, `No picture: ${this.answer.obstacle}.`));
  }
}
