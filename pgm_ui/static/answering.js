// A reader's work on one question, written into its recorded frame.
// In the app, pgm_lessons/practice/answering.py does this.

import { make, parse } from "../player/dom.js";
import { grade } from "./grading.js";

/** @import {Exercise, Verdict} from "./grading.js" */

let edition = 0; // the player takes a part with a name that it knows for unchanged

export class Answering {
  /** @type {Map<string, string>} By the key of the box. */
  #typed = new Map();
  /** @type {Map<string, string>} */
  #graded = new Map();
  /** @type {Verdict | undefined} */
  #verdict;
  #solved = false;

  /** @param {Exercise} exercise */
  constructor(exercise) {
    this.exercise = exercise;
    const places = exercise.parts.flatMap(({ fields }, p) => Array.from({ length: fields }, (_, k) => [p, k]));
    this.places = new Map(exercise.boxes.map((key, n) => [key, places[n]]));
  }

  /**
   * Whether that was a box, or Check.
   * @param {string} key
   * @param {unknown} value
   */
  take(key, value) {
    if (this.places.has(key)) this.#typed.set(key, String(value));
    if (key !== "check") return this.places.has(key);
    const answer = this.exercise.parts.map(() => /** @type {string[]} */ ([]));
    this.places.forEach(([p, k], box) => (answer[p][k] = this.#typed.get(box) ?? ""));
    [this.#graded, this.#verdict] = [new Map(this.#typed), grade(this.exercise, answer)];
    this.#solved ||= this.#verdict.outcome === "right";
    return true;
  }

  /**
   * @param {{skeleton: string, waits: boolean}} frame
   * @param {Record<string, string>} recorded
   */
  shown({ skeleton, waits }, recorded) {
    /** @type {Record<string, string>} */
    const parts = {};
    edition += 1;
    const renamed = skeleton.replace(/(?<=data-part=")[^"]+/g, (name) => {
      const html = this.#part(recorded[name]);
      const now = html === undefined ? name : `${name}-${edition}`;
      parts[now] = html ?? recorded[name];
      return now;
    });
    return { frames: { 0: { skeleton: renamed, waits } }, parts };
  }

  /**
   * Nothing for a part that the work leaves as it is.
   * @param {string} html
   */
  #part(html) {
    const element = parse(html).firstElementChild;
    if (!(element instanceof HTMLElement)) return undefined;
    const key = element.dataset.key ?? "";
    if (element.matches(".feedback")) return this.#feedback();
    if (this.places.has(key)) this.#fill(element, key);
    else if (key !== "check" && key !== "another") return undefined;
    else element.firstElementChild?.classList.toggle("primary", this.#solved === (key === "another"));
    return element.outerHTML;
  }

  /**
   * @param {HTMLElement} box
   * @param {string} key
   */
  #fill(box, key) {
    const [text, mark] = [this.#typed.get(key) ?? "", this.#mark(key)];
    for (const input of box.querySelectorAll("input")) {
      if (input.type === "radio") input.defaultChecked = input.value === text;
      else input.defaultValue = text;
    }
    if (!mark) return;
    box.classList.add(mark);
    box.querySelector(".label, legend")?.prepend(this.exercise.signs[mark]);
  }

  /** @param {string} key */
  #isAsGraded = (key) => (this.#typed.get(key) ?? "") === (this.#graded.get(key) ?? "");

  /** @param {string} key */
  #mark(key) {
    const [p, k] = this.places.get(key) ?? [0, 0];
    if (!this.#verdict || !this.#isAsGraded(key)) return "";
    const { wrong = [], unreadable = [] } = this.#verdict.checks[p];
    if (this.#verdict.outcome === "unreadable") return unreadable.includes(k) ? "unread" : "";
    return wrong.includes(k) ? "bad" : "good";
  }

  #feedback() {
    if (!this.#verdict || !this.exercise.boxes.every(this.#isAsGraded)) return undefined;
    const { outcome, checks, mistake } = this.#verdict;
    if (mistake !== undefined) return this.exercise.mistakes[mistake];
    const textContent = Array.from(new Set(checks.map(({ remark }) => remark ?? ""))).join(" ").trim();
    if (outcome === "wrong" && !textContent) return this.exercise.unexplained;
    return this.exercise[outcome].replace("REMARK", () => make("p", { textContent }).innerHTML);
  }
}
