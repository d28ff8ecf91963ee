// The frames of one choice of settings. Of a long run, only those around the visitor are held.

/** @import {Frame, Page, Reply} from "./types.js" */

const MOST = 150; // frames on either side; the same as REACH in pgm_ui/shell/replies.py
const SECONDS = 4; // of the server's time, for the frames on one side

export class Run {
  /** @type {Map<number, Frame>} */
  #frames = new Map();
  #made = 0;
  #seconds = 0;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.step = page.step;
    this.parameters = new URLSearchParams(page.query);
  }

  /** The current step's, unless it has yet to arrive. */
  get frame() {
    return this.#frames.get(this.step);
  }

  /** All that have arrived, in order. */
  get held() {
    return Array.from(this.#frames).sort(([a], [b]) => a - b).map(([, frame]) => frame);
  }

  /** How many frames to hold on either side: fewer, if they are costly to make. */
  get reach() {
    return Math.max(2, Math.min(MOST, Math.floor((SECONDS * this.#made) / (this.#seconds + 1e-6))));
  }

  /** @param {number} step */
  moveTo(step) {
    const allowed = Math.max(0, Math.min(step, this.page.last));
    if (allowed === this.step) return;
    this.step = allowed;
    this.parameters.set(this.page.parameter, String(allowed));
  }

  /** @param {Reply} reply */
  add({ frames = {}, parts = {}, seconds = 0 }) {
    for (const [step, frame] of Object.entries(frames)) {
      this.#frames.set(Number(step), { ...frame, parts });
      this.#made += 1;
    }
    this.#seconds += seconds;
    for (const step of this.#frames.keys()) {
      if (Math.abs(step - this.step) > 2 * MOST) this.#frames.delete(step);
    }
  }

  /**
   * The steps within this distance that have no frame yet, the nearest first.
   * @param {number} distance
   */
  missing(distance) {
    const near = [this.step];
    for (let away = 1; away <= distance; away++) near.push(this.step + away, this.step - away);
    return near.filter((step) => step >= 0 && step <= this.page.last && !this.#frames.has(step));
  }
}
