// Presentation mode shows a frame's body as a slide. It belongs to the browser's tab and not to the
// address, so it lasts from link to link, and no copied link carries it.

import { make, within } from "./dom.js";
import { Fitter } from "./fitting.js";
import { usesTab } from "./focus.js";
import { isTextBox } from "./screen.js";
import { listenForControls } from "./slide-controls.js";

/** @import {Player} from "./player.js" */

const STORED = "pgm-presenting";
const [WIDTH, HEIGHT] = [880, 660]; // controls and dialogs are enlarged from a window of this size

let isOn = false;

export class Presentation {
  /** @param {Player} player */
  constructor(player) {
    const { root, signal, screen } = player;
    this.player = player;
    this.fitter = new Fitter(root, screen.sheet);
    const stop = make("button", { className: "button", textContent: "Stop", ariaLabel: "Stop presenting" });
    stop.title = "Escape stops it too, and P starts it";
    stop.onclick = () => this.#turn(false);
    this.closeSettings = listenForControls(player, stop);

    const refit = () => {
      this.fitter.forget();
      this.show();
    };
    const resume = () => {
      isOn = inStorage((storage) => STORED in storage) ?? isOn;
      refit();
    };
    addEventListener("keydown", (event) => this.#onKey(event), { signal, capture: true });
    addEventListener("resize", refit, { signal });
    addEventListener("pageshow", resume, { signal }); // the browser's Back may wake an old page
    document.fonts.addEventListener("loadingdone", refit, { signal });
    isOn = inStorage((storage) => STORED in storage) ?? isOn;
  }

  /**
   * Obey `present`, and take it out.
   * @param {URLSearchParams} parameters
   */
  take(parameters) {
    if (parameters.has("present")) remember(parameters.get("present") === "1");
    parameters.delete("present");
  }

  /** After each frame, and once its neighbours have arrived. */
  show() {
    const { root, run } = this.player;
    if (!run.frame) return;
    const isSlide = isOn && this.#hasView;
    if (isSlide !== root.classList.contains("slide")) {
      root.classList.toggle("slide", isSlide);
      this.fitter.forget();
      this.closeSettings();
      if (root.contains(document.activeElement)) root.focus({ preventScroll: true });
    }
    document.body.classList.toggle("presenting", isSlide);
    if (!isSlide) return;
    root.style.setProperty("--controls", String(Math.max(1, Math.min(innerWidth / WIDTH, innerHeight / HEIGHT))));
    this.fitter.fit(run);
  }

  /** A chapter has none. */
  get #hasView() {
    return this.player.screen.sheet.querySelector(":scope > .view") !== null;
  }

  /** @param {boolean} on */
  #turn(on) {
    remember(on);
    this.show();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target, altKey, ctrlKey, metaKey, repeat } = event;
    const { root } = this.player;
    if (altKey || ctrlKey || metaKey || repeat || isTextBox(target) || within(target, "[role=dialog]")) return;
    if (key === "Escape" && isOn) {
      if (!root.querySelector("dialog, .popover[open]") && !this.closeSettings()) this.#turn(false);
    } else if (key === "p" || key === "P") {
      const picksOption = usesTab() && target instanceof HTMLSelectElement;
      if (picksOption || root.querySelector("dialog") || !this.#hasView) return;
      event.preventDefault();
      this.#turn(true);
    }
  }
}

/** @param {boolean} on */
function remember(on) {
  isOn = on;
  inStorage((storage) => (on ? storage.setItem(STORED, "1") : storage.removeItem(STORED)));
}

/**
 * The lessons embedded in one course page would share the storage, and a browser may forbid it.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function inStorage(use) {
  try {
    return window === top ? use(sessionStorage) : undefined;
  } catch {
    return undefined;
  }
}
