// The keyboard's focus, which no new frame may lose.

import { all, within } from "./dom.js";

const FOCUSABLE = "a, button, input, select, textarea, summary, [tabindex]";

let tabbed = false;
addEventListener("keydown", ({ key }) => (tabbed ||= key === "Tab"), { capture: true });
addEventListener("pointerdown", () => (tabbed = false), { capture: true });

/** Somebody who moves by Tab needs the arrows and letters in sliders, menus and tables. */
export const usesTab = () => tabbed;

/**
 * Gives a function for after a new frame. If that has taken the focused element away, the focus goes
 * to the same control elsewhere, or else to the nearest one.
 * @param {HTMLElement} sheet
 */
export function rememberFocus(sheet) {
  const old = document.activeElement;
  if (!(old instanceof HTMLElement) || !sheet.contains(old)) return () => {};
  const key = within(old, "[data-key]")?.dataset.key;
  /** @type {HTMLElement[]} */
  const around = [];
  for (let e = old.parentElement; e && sheet.contains(e); e = e.parentElement) around.push(e);
  return () => {
    if (document.activeElement !== document.body) return;
    const inside = (/** @type {HTMLElement} */ e) => (e.isConnected ? all(e, FOCUSABLE) : []);
    const ofControl = key ? all(sheet, `[data-key="${CSS.escape(key)}"]`).flatMap(inside) : [];
    const same = ofControl.filter((e) => e.textContent === old.textContent);
    const nearest = tabbed ? [old, ...same, ...ofControl, ...around.flatMap(inside)] : [];
    for (const element of [...nearest, sheet.parentElement]) {
      element?.focus({ preventScroll: true });
      if (document.activeElement === element) return;
    }
  };
}
