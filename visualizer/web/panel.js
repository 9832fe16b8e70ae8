// The card of one answer: its verdict, name and score, above a frame for its picture.
import { element, find, fromTemplate, grouped, setText } from "./dom.js";

/** @import { Answer } from "./replay.js" */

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
   * @param {number} score
   */
  showRunningScore(name, score) {
    setText(this.root, ".score-name", this.answer.rejection ? "score" : name);
    if (!this.answer.rejection) setText(this.root, ".score", grouped(score));
  }

  showObstacle() {
    this.frame.replaceChildren(element("p", { className: "note obstacle" }, `No picture: ${this.answer.obstacle}.`));
  }
}
