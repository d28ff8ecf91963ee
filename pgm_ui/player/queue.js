// One thing after another, so that each click acts on what the one before it has left.

/** @typedef {() => void | Promise<void>} Task */

export class Queue {
  /** @type {Task[]} The first is under way. */
  #tasks = [];

  /** @param {() => void} onEmpty */
  constructor(onEmpty) {
    this.onEmpty = onEmpty;
  }

  get length() {
    return this.#tasks.length;
  }

  /** @param {Task} task */
  async add(task) {
    const tasks = this.#tasks;
    if (tasks.push(task) > 1) return;
    for (; tasks.length; tasks.shift()) {
      try {
        await tasks[0]();
      } catch (error) {
        reportError(error);
      }
    }
    if (tasks === this.#tasks) this.onEmpty();
  }

  /** Forget what waits, and do not wait for what is under way. */
  clear() {
    this.#tasks.length = 0;
    this.#tasks = [];
  }
}
