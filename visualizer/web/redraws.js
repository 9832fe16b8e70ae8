// Keeps the page's work small. It may be open beside a batch, whose timed scores must not suffer.

/** Runs a piece of work only when something that it depends on has changed. */
export class Memo {
  /** @type {Map<string, unknown[]>} */
  #doneWith = new Map();

  /**
   * @param {string} name
   * @param {unknown[]} inputs
   * @param {() => void} work
   */
  run(name, inputs, work) {
    const before = this.#doneWith.get(name);
    if (before && inputs.every((input, at) => input === before[at])) return;
    this.#doneWith.set(name, inputs);
    work();
  }

  forget() {
    this.#doneWith.clear();
  }
}

/** Plots are drawn again only when the reader changes a choice, or after this forgets them. */
export const drawnPlots = new Memo();
