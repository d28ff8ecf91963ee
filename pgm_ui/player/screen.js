// Showing a frame, with what lies over it: the visitor's drafts, refusals and graphs.

import { all, keepInSight, make, parse } from "./dom.js";
import { rememberFocus } from "./focus.js";
import { Graphs } from "./graphs.js";
import { Morpher } from "./morph.js";
import { Speaker } from "./speaking.js";
import { listenToTables, markStops } from "./table-keys.js";

/** @import {Action, Frame} from "./types.js" */

/** @typedef {{text: string, sent: boolean}} Draft Typed, and not yet accepted by the server. */

const REST = 120; // ms without a new frame

export class Screen {
  /** @type {Map<string, Draft>} By the name of the box. */
  drafts = new Map();
  /** @type {Map<string, string>} By the key of the control. */
  refusals = new Map();
  /** HTML that stands in for the frame's sentence. */
  said = "";
  #morpher = new Morpher();
  #timer = 0;

  /**
   * @param {HTMLElement} root
   * @param {string} vis
   * @param {(action: Action) => void} act
   */
  constructor(root, vis, act) {
    this.sheet = root.appendChild(make("div", { className: "sheet" }));
    this.graphs = new Graphs(vis, act);
    this.speaker = new Speaker(this.sheet);
    listenToTables(this.sheet);
  }

  /**
   * @param {Frame} frame
   * @param {string} notices
   */
  show({ skeleton, parts }, notices) {
    const [backToBox, refocus] = [rememberBox(this.sheet), rememberFocus(this.sheet)];
    this.#morpher.show(this.sheet, notices + skeleton, parts);
    const sentence = this.said && this.sheet.querySelector(".sentence");
    if (sentence) this.#morpher.update(sentence, parse(this.said).childNodes[0]);
    this.#showDrafts();
    backToBox();
    this.showRefusals();
    this.graphs.show(all(this.sheet, "[data-graph]"));
    refocus();
    this.speaker.begin();
    this.rest();
  }

  /** What need not hold up a step is done once the stepping has paused. */
  rest() {
    clearTimeout(this.#timer);
    this.sheet.toggleAttribute("data-moving", true);
    this.#timer = setTimeout(() => {
      this.speaker.sayWhatIsNew();
      markStops(this.sheet);
      this.sheet.toggleAttribute("data-moving", false);
    }, REST);
  }

  /** The text of what a click may change out of sight: the blocks with the look "reveal". */
  results() {
    return all(this.sheet, ".reveal").map((element) => element.textContent);
  }

  /**
   * Scroll to the first of those that is new.
   * @param {(string | null)[]} before
   */
  reveal(before) {
    const fresh = all(this.sheet, ".reveal").find((e) => !before.includes(e.textContent));
    fresh?.scrollIntoView({ block: "nearest" });
  }

  /** Put menus, switches and sliders where the frame has them. */
  resetChoices() {
    for (const option of all(this.sheet, "option[selected]")) {
      if (option instanceof HTMLOptionElement && !option.selected) option.selected = true;
    }
    for (const box of all(this.sheet, "input")) {
      if (!(box instanceof HTMLInputElement)) continue;
      if (box.type === "range") box.value = box.defaultValue;
      box.checked = box.defaultChecked;
    }
  }

  /** Each below its control, or else at the top. */
  showRefusals() {
    const old = all(this.sheet, ".refusal");
    for (const [key, textContent] of this.refusals) {
      const control = this.sheet.querySelector(`[data-key="${CSS.escape(key)}"]`) ?? this.sheet;
      const same = old.findIndex((e) => e.parentNode === control && e.textContent === textContent);
      if (same >= 0) old.splice(same, 1);
      else keepInSight(control.appendChild(make("div", { ...REFUSAL, textContent })));
    }
    old.forEach((element) => element.remove());
  }

  /** Take back the refusals, and the drafts that caused them. */
  withdraw() {
    this.refusals.clear();
    this.drafts.forEach((draft, name) => draft.sent && this.drafts.delete(name));
  }

  #showDrafts() {
    const boxes = textBoxes(this.sheet);
    for (const box of boxes) {
      const text = this.drafts.get(box.name)?.text ?? box.defaultValue;
      if (box.value !== text) box.value = text;
    }
    for (const name of this.drafts.keys()) {
      if (!boxes.some((box) => box.name === name)) this.drafts.delete(name);
    }
  }
}

const REFUSAL = { className: "refusal", role: "alert" };

/**
 * @param {unknown} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export const isTextBox = (element) =>
  element instanceof HTMLTextAreaElement ||
  (element instanceof HTMLInputElement && element.type === "text");

/** @param {ParentNode} root */
export const textBoxes = (root) => all(root, "input, textarea").filter(isTextBox);

/**
 * Gives a function that puts the visitor back in their box, if a new frame has replaced it.
 * @param {HTMLElement} sheet
 */
function rememberBox(sheet) {
  const box = document.activeElement;
  if (!isTextBox(box) || !sheet.contains(box)) return () => {};
  const wasSelected = box.selectionStart === 0 && box.selectionEnd === box.value.length;
  return () => {
    const now = textBoxes(sheet).find(({ name }) => name === box.name);
    now?.focus({ preventScroll: true });
    if (wasSelected) now?.select();
  };
}
