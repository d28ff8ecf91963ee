// What a screen reader announces. A page has one live region, which a chapter's figures share.

import { all, make } from "./dom.js";

const SPOKEN = ".stepper output, .sentence > :not(.figures), .indicator, .callout:not(.error), .feedback.reveal";

/** @param {HTMLElement} root */
export const addLiveRegion = (root) => root.appendChild(make("div", { className: "spoken live-region", role: "status" }));

/**
 * @param {Element} source
 * @param {string} text
 */
export function announce(source, text) {
  const region = source.closest(".pgm")?.querySelector(":scope > .live-region");
  if (region) region.textContent = text;
}

export class Speaker {
  /** @type {string[] | undefined} */
  #before;

  /** @param {HTMLElement} sheet */
  constructor(sheet) {
    this.sheet = sheet;
  }

  /** The first frame is read with the page, and not announced. */
  begin() {
    this.#before ??= this.#texts();
  }

  sayWhatIsNew() {
    const [before, now] = [this.#before, this.#texts()];
    const fresh = now.filter((text) => !before?.includes(text));
    this.#before = now;
    if (fresh.length) announce(this.sheet, fresh.map((text) => text.replace(/[^.?!:]$/, "$&.")).join(" "));
  }

  #texts() {
    return all(this.sheet, SPOKEN).map((e) => e.textContent?.trim() ?? "").filter(Boolean);
  }
}
