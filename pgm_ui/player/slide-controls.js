// A slide's controls. A pointer that moves wakes those in the strip above the slide. The rest would
// cover the picture, so they drop down only from Settings, or for the keyboard's focus.

import { make, within } from "./dom.js";
import { usesTab } from "./focus.js";
import { isTextBox } from "./screen.js";

/** @import {Player} from "./player.js" */

const AWAKE = 2500; // ms after the pointer's last move
const DRAWER = ".slide > .sheet > :is(.above, .settings, .toolbar)";
const STRIP = ".slide :is(.strip, .topbar, .stepper)";

/** @param {EventTarget | null} target */
const inDrawer = (target) => within(target, DRAWER) !== null && !within(target, ".stepper");

/**
 * Gives a function that closes the settings, and tells whether they were open.
 * @param {Player} player
 * @param {HTMLElement} stop The button that ends the presentation.
 */
export function listenForControls({ root, signal, screen }, stop) {
  const opener = make("button", { className: "button", textContent: "Settings", ariaExpanded: "false" });
  const strip = make("div", { className: "strip" });
  strip.append(opener, stop);
  root.prepend(strip);
  let timer = 0;

  /** @param {boolean} isOpen */
  function drop(isOpen) {
    root.classList.toggle("dropped", isOpen);
    opener.ariaExpanded = String(isOpen);
  }

  /** @param {boolean} lasting */
  function wake(lasting) {
    clearTimeout(timer);
    root.classList.add("awake");
    if (!lasting) timer = setTimeout(() => root.classList.remove("awake"), AWAKE);
  }

  function close() {
    const wasOpen = root.classList.contains("dropped");
    drop(false);
    if (inDrawer(document.activeElement)) (usesTab() ? opener : root).focus({ preventScroll: true });
    return wasOpen;
  }

  /** @param {PointerEvent} event */
  function onPointer({ type, target }) {
    if (!root.classList.contains("slide")) return;
    const isOnControls = target === screen.sheet || within(target, `${STRIP}, ${DRAWER}`) !== null;
    wake(isOnControls);
    if (target === opener) drop(true);
    if (isOnControls) return;
    const focused = document.activeElement;
    const isInUse = inDrawer(focused) && (isTextBox(focused) || usesTab() || within(focused, ".popover[open]"));
    if (type === "pointerdown" || !isInUse) close();
  }

  opener.onclick = () => drop(true);
  for (const type of /** @type {const} */ (["pointermove", "pointerdown"])) {
    addEventListener(type, onPointer, { signal, capture: true });
  }
  document.documentElement.addEventListener("pointerleave", () => wake(false), { signal });
  root.addEventListener("focusin", ({ target }) => {
    if (!usesTab()) return;
    drop(inDrawer(target));
    root.classList.toggle("tabbed", within(target, STRIP) !== null);
  });
  root.addEventListener("focusout", () => root.classList.remove("tabbed"));
  return close;
}
