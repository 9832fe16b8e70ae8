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

/** Lets repeated work rest for longer when its data is larger. The time that it took would mislead on a busy machine. */
export class Pace {
  #dueAt = 0;

  /**
   * @param {number} bytesPerMs
   * @param {number} [shortestMs]
   */
  constructor(bytesPerMs, shortestMs = 0) {
    this.bytesPerMs = bytesPerMs;
    this.shortestMs = shortestMs;
  }

  get isDue() {
    return performance.now() >= this.#dueAt;
  }

  /** @param {number} bytes */
  restAfter(bytes) {
    this.#dueAt = performance.now() + this.shortestMs + bytes / this.bytesPerMs;
  }
}
