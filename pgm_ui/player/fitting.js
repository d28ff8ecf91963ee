// How large a slide is drawn. All the steps of a run get one size, that of the fullest, so that the
// picture stays still. It is found by trial, on copies of the frames that are never painted.

import { all, parse } from "./dom.js";

/** @import {Run} from "./run.js" */
/** @import {Frame, Picture} from "./types.js" */

const LEAST_ROOM = [860, 540]; // a slide is laid out in no fewer pixels than these
const MOST_ROOM = [1500, 1130]; // and in no more: what is still too large scrolls
const MOST_STRETCH = 2; // of a graph's height, where there is room to spare
const FULL_ENOUGH = 0.85; // a slide that fills this share of the height keeps its size after a click
const SAMPLES = 24; // frames that are tried
const HALVINGS = 5;
// These are made as high as their highest in any step, or a second line would push the picture down.
const STEADY = [".sentence", ".caption:has(+ .graph)"];

/**
 * What a view needs: its shares of the height and the width, and the height of each STEADY part.
 * @typedef {{view: HTMLElement, down: number, across: number, steady: number[]}} Need
 */

export class Fitter {
  #zoom = 0;
  #steady = [0, 0];
  #scrolls = { down: false, across: false }; // whether no size would help
  /** @type {Run | undefined} The one whose frames have all been tried. */
  #tried;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} sheet
   */
  constructor(root, sheet) {
    this.root = root;
    this.sheet = sheet;
  }

  forget() {
    this.#zoom = 0;
    this.#tried = undefined;
  }

  /** @param {Run} run */
  fit(run) {
    const isNew = run !== this.#tried && run.missing(Math.min(run.reach / 2, SAMPLES)).length === 0;
    if (this.#zoom && !isNew && this.#holds(0)) return;
    const copies = run.page.last ? spread(run.held, SAMPLES).flatMap(viewOf) : [];
    this.sheet.append(...copies);
    if (!this.#zoom || !this.#holds(FULL_ENOUGH)) this.#choose(copies, run === this.#tried ? this.#zoom : Infinity);
    copies.forEach((copy) => copy.remove());
    if (isNew) this.#tried = run;
  }

  /**
   * Whether the present size still does for every view on the sheet.
   * @param {number} least The share of the height that the fullest must take.
   */
  #holds(least) {
    const needs = this.#needs();
    const isSteady = highest(needs).every((height, k) => height <= this.#steady[k] + 1);
    if (this.#scrolls.down) return !least;
    return this.#fits(needs) && isSteady && needs.some(({ down }) => down >= least);
  }

  /** @param {Need[]} needs */
  #fits(needs) {
    return needs.every(({ down, across }) => down <= 1 && (across <= 1 || this.#scrolls.across));
  }

  /**
   * @param {HTMLElement[]} copies
   * @param {number} limit
   */
  #choose(copies, limit) {
    const zoomFor = (/** @type {number[]} */ [width, height]) => Math.min(innerWidth / width, innerHeight / height);
    const least = Math.max(0.66, zoomFor(MOST_ROOM));
    const most = Math.max(least, Math.min(limit, Math.max(1, zoomFor(LEAST_ROOM))));
    const at = (/** @type {number} */ slide) => this.#needs({ slide, stretch: 1, sentence: 0, caption: 0, lift: 0 });

    // Only the neediest views take part in the search.
    const neediest = extremes(at(most));
    copies.forEach((copy) => (copy.hidden = !neediest.includes(copy)));
    const smallest = at(least);
    this.#scrolls = { down: smallest.some(({ down }) => down > 1), across: smallest.some(({ across }) => across > 1) };
    let zoom = this.#scrolls.down ? least : largest(least, most, (x) => this.#fits(at(x)));
    copies.forEach((copy) => (copy.hidden = false));

    let needs;
    for (; ; zoom = Math.max(least, 0.97 * zoom)) {
      const [sentence, caption] = (this.#steady = highest(at(zoom)));
      needs = this.#needs({ sentence, caption });
      if (zoom === least || this.#fits(needs)) break;
    }
    this.#zoom = zoom;
    this.#scrolls = { down: needs.some(({ down }) => down > 1), across: needs.some(({ across }) => across > 1) };
    this.#spend(needs);
  }

  /**
   * Spare height goes to the graphs, and then above and below the view.
   * @param {Need[]} needs
   */
  #spend(needs) {
    const graphs = all(this.sheet, ":scope > .view .graph");
    const stretch = Math.min(MOST_STRETCH, Math.max(1, ...graphs.map(usefulStretch)));
    const growth = this.#needs({ stretch }).map(({ down }, k) => down - needs[k].down);
    const part = Math.max(0, Math.min(1, ...needs.map(({ down }, k) => (0.995 - down) / (growth[k] || 1e-9))));
    const spare = 1 - Math.max(...needs.map(({ down }, k) => down + part * growth[k]));
    const lift = (0.4 * Math.max(0, spare) * innerHeight) / this.#zoom;
    this.#set({ stretch: 1 + part * (stretch - 1), lift });
  }

  /** @param {Record<string, number>} values For styles/slide.css. */
  #set(values) {
    for (const [name, value] of Object.entries(values)) this.root.style.setProperty(`--${name}`, String(value));
  }

  /**
   * @param {Record<string, number>} values To be set first.
   * @returns {Need[]}
   */
  #needs(values = {}) {
    this.#set(values);
    return all(this.sheet, ":scope > .view:not([hidden])").map((view) => {
      const { top, height } = view.getBoundingClientRect();
      const bottom = Math.max(top, ...Array.from(view.children, (e) => e.getBoundingClientRect().bottom));
      return {
        view,
        down: (bottom - top) / height + (view.scrollTop + 2) / view.offsetHeight,
        across: Math.max(0, ...all(view, ".scroll, .formula").map((e) => e.scrollWidth / (e.clientWidth + 1))),
        steady: STEADY.map((part) => Math.max(0, ...all(view, part).map((e) => e.offsetHeight))),
      };
    });
  }
}

/** @param {Need[]} needs */
const highest = (needs) => STEADY.map((_, k) => Math.max(...needs.map(({ steady }) => steady[k])));

/**
 * The tallest views and the widest.
 * @param {Need[]} needs
 */
const extremes = (needs) =>
  [needs.toSorted((a, b) => b.down - a.down), needs.toSorted((a, b) => b.across - a.across)]
    .flatMap((sorted) => sorted.slice(0, 2))
    .map(({ view }) => view);

/**
 * More height than this would only put blank space around a graph.
 * @param {HTMLElement} place
 */
function usefulStretch({ dataset, offsetWidth, offsetHeight }) {
  const { frame: [left, top, right, bottom], maxScale } = /** @type {Picture} */ (JSON.parse(dataset.graph ?? ""));
  return (Math.min(offsetWidth / (right - left), maxScale) * (bottom - top)) / offsetHeight || 1;
}

/**
 * About the largest number between two that passes, or else the lower one.
 * @param {number} low
 * @param {number} high
 * @param {(x: number) => boolean} passes
 */
function largest(low, high, passes) {
  if (passes(high)) return high;
  for (let k = 0; k < HALVINGS; k++) {
    const middle = (low + high) / 2;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * At most so many, evenly from the first to the last.
 * @template T
 * @param {T[]} items
 * @param {number} most
 */
function spread(items, most) {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, k) => items[Math.round((k * (items.length - 1)) / (most - 1))]);
}

/** @param {Frame} frame */
function viewOf({ skeleton, parts }) {
  return all(parse(skeleton), ".view").map((view) => {
    for (const place of all(view, "template")) place.replaceWith(parse(parts[place.dataset.part ?? ""]));
    // A copy of a radio button would uncheck the real one.
    for (const named of all(view, "[name]")) named.removeAttribute("name");
    return view;
  });
}
