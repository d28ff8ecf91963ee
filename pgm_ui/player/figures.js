// A chapter's live figures. Each is a player of its own, which leaves the browser's address alone.

import { all, make } from "./dom.js";

/** @import {Player} from "./player.js" */

// What happens in a figure is none of the chapter's business.
const EVENTS = ["click", "change", "input", "submit", "keydown", "paste"];

/** @type {Map<string, number>} By a chapter's address, the link by which the reader last left it. */
const bookmarks = new Map();

export class Figures {
  /** @type {Map<HTMLElement, Player>} By their places. */
  #players = new Map();

  /**
   * @param {HTMLElement} sheet
   * @param {(root: HTMLElement, route: string) => Player} create
   */
  constructor(sheet, create) {
    this.sheet = sheet;
    this.create = create;
    sheet.addEventListener("click", ({ target }) => this.#mark(target), { capture: true });
  }

  /** Fill the empty places, from the top down. */
  async show() {
    const places = all(this.sheet, "[data-figure]");
    this.close(places);
    const empty = places.filter((place) => !this.#players.has(place));
    if (!empty.length) return;
    const players = empty.map((place) => this.#fill(place));
    const hold = this.#returnToMark(players[0].signal);
    for (const [k, player] of players.entries()) {
      if (!player.signal.aborted) await player.open(empty[k].dataset.query ?? "");
      hold();
    }
  }

  /** @param {HTMLElement[]} spared */
  close(spared = []) {
    for (const [place, player] of this.#players) {
      if (spared.includes(place)) continue;
      player.close();
      this.#players.delete(place);
    }
  }

  /** @param {HTMLElement} place */
  #fill(place) {
    const root = place.appendChild(make("div", {}));
    for (const type of EVENTS) root.addEventListener(type, (event) => event.stopPropagation());
    const player = this.create(root, place.dataset.figure ?? "");
    this.#players.set(place, player);
    return player;
  }

  /** @param {EventTarget | null} target */
  #mark(target) {
    if (!(target instanceof Element && target.closest("a"))) return;
    const block = all(this.sheet, ".chapter > :not(.onward)").findIndex((e) => e.contains(target));
    if (block >= 0) bookmarks.set(location.href, block);
  }

  /**
   * Gives a function that goes there again, as the figures above it grow, until the reader moves on.
   * @param {AbortSignal} signal
   */
  #returnToMark(signal) {
    /** @type {HTMLElement | undefined} */
    let mark = all(this.sheet, ".chapter > *")[bookmarks.get(location.href) ?? -1];
    bookmarks.delete(location.href);
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(type, () => (mark = undefined), { signal, capture: true, once: true });
    }
    const hold = () => mark?.scrollIntoView({ block: "center" });
    hold();
    return hold;
  }
}
