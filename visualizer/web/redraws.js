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

/** Lets repeated work take only a share of the time. */
export class Pace {
  #dueAt = 0;

  /** @param {number} share */
  constructor(share) {
    this.share = share;
  }

  get isDue() {
    return performance.now() >= this.#dueAt;
  }

  /** @param {() => unknown} work */
  async run(work) {
    const began = performance.now();
    await work();
    this.#dueAt = began + (performance.now() - began) / this.share;
  }
}
