// Noting what a student solves and reads. pgm_lessons/practice/progress.py marks the places.

import { all, within } from "./dom.js";
import { showOverview } from "./overview.js";
import { keep, recall } from "./records.js";

/** @import {Attempt} from "./records.js" */

const UNTRIED = { solved: false, missed: false, shown: false, mistakes: {} };

export class Progress {
  #ends = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) keep("chapter", factsOf(target).name, {});
    }
  });

  /**
   * @param {HTMLElement} sheet
   * @param {AbortSignal} signal
   */
  constructor(sheet, signal) {
    this.sheet = sheet;
    sheet.addEventListener("click", ({ target }) => this.#noteChoice(target));
    addEventListener("storage", () => this.#showOverviews(), { signal }); // from another tab
    signal.addEventListener("abort", () => this.#ends.disconnect());
  }

  /** After each new frame. */
  show() {
    const [question] = all(this.sheet, ".tracked.of-question");
    if (question && this.sheet.querySelector(".solution")) note(question, () => ({ shown: true }));
    this.#ends.disconnect();
    all(this.sheet, ".tracked.of-chapter").forEach((end) => this.#ends.observe(end));
    this.#showOverviews();
  }

  /** After Check. An answer that could not be read is no attempt. */
  noteVerdict() {
    const [[question], [verdict]] = [all(this.sheet, ".tracked.of-question"), all(this.sheet, ".feedback")];
    if (!question || !verdict) return;
    if (verdict.matches(".good")) note(question, () => ({ solved: true }));
    if (verdict.matches(".bad")) {
      const name = /\bmistake-(\S+)/.exec(verdict.className)?.[1];
      const title = verdict.querySelector("b")?.textContent?.replace(/^✗ |\.$/g, "") ?? "";
      note(question, ({ mistakes }) => ({ missed: true, mistakes: name ? { ...mistakes, [name]: title } : mistakes }));
    }
    this.#showOverviews();
  }

  /** @param {EventTarget | null} target */
  #noteChoice(target) {
    const [option, [end]] = [within(target, ".quiz summary")?.parentElement, all(this.sheet, ".tracked.of-chapter")];
    if (!option?.parentElement || !end) return;
    const name = `${factsOf(end).name}/${all(this.sheet, ".quiz").indexOf(option.parentElement) + 1}`;
    const [before, solved] = [recall("choice", name), option.matches(".good")];
    if (!before?.solved) keep("choice", name, { solved, missed: !solved || Boolean(before?.missed) });
  }

  #showOverviews() {
    all(this.sheet, ".tracked.overview").forEach((place) => showOverview(place, factsOf(place)));
  }
}

/** @param {Element} place */
const factsOf = (place) => JSON.parse(place.getAttribute("data-facts") ?? "{}");

/**
 * Once a question is solved, nothing more counts.
 * @param {HTMLElement} question
 * @param {(before: Omit<Attempt, "at">) => Partial<Attempt>} change
 */
function note(question, change) {
  const { name, kind, level, seed } = factsOf(question);
  const before = recall("question", name) ?? { kind, level, seed, ...UNTRIED };
  const after = { ...before, ...change(before) };
  if (!before.solved && JSON.stringify(after) !== JSON.stringify(before)) keep("question", name, after);
}
