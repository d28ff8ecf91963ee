// Tables by keyboard. One that scrolls is a stop for Tab, and so is one with cells to click: in that,
// the arrows move and Enter or Space clicks.

import { all, within } from "./dom.js";
import { usesTab } from "./focus.js";

const SCROLLERS = ".scroll, .formula, .prose, .paper, .slide .view";

/** @type {Record<string, [across: number, down: number]>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * This asks for a layout, so it waits until the stepping has paused.
 * @param {HTMLElement} sheet
 */
export function markStops(sheet) {
  const stops = all(sheet, SCROLLERS).filter(scrolls);
  for (const table of all(sheet, "table[role=grid]")) {
    const picks = all(table, "[data-pick]");
    stops.push(picks.find((pick) => pick.tabIndex === 0) ?? picks[0]);
  }
  for (const old of all(sheet, `:is(${SCROLLERS}, .view, tr, th, td)[tabindex]`)) {
    if (!stops.includes(old) && old !== document.activeElement) old.removeAttribute("tabindex");
  }
  for (const stop of stops) stop.tabIndex = 0;
}

/** @param {HTMLElement} sheet */
export function listenToTables(sheet) {
  sheet.addEventListener("keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    if (!(target instanceof HTMLElement && target.dataset.pick) || altKey || ctrlKey || metaKey) return;
    if (key === "Enter" || key === " ") {
      event.preventDefault();
      if (!event.repeat) target.click();
    } else if (key in WAYS && usesTab()) {
      event.preventDefault();
      moveOn(target, WAYS[key]);
    }
  });
}

/** @param {HTMLElement} element */
function scrolls(element) {
  const { scrollWidth, clientWidth, scrollHeight, clientHeight } = element;
  if (scrollWidth <= clientWidth && scrollHeight <= clientHeight) return false;
  const { overflowX, overflowY } = getComputedStyle(element);
  return (scrollWidth > clientWidth ? overflowX : overflowY) === "auto";
}

/**
 * To the next cell that can be clicked, in the same row or column if there is one.
 * @param {HTMLElement} cell
 * @param {number[]} way
 */
function moveOn(cell, [across, down]) {
  const picks = all(within(cell, "table") ?? cell, "[data-pick]");
  const place = picks.indexOf(cell);
  const ahead = across + down > 0 ? picks.slice(place + 1) : picks.slice(0, place).reverse();
  const { left } = cell.getBoundingClientRect();
  const inColumn = down ? ahead.find((e) => Math.abs(e.getBoundingClientRect().left - left) < 2) : undefined;
  const next = inColumn ?? ahead.find((e) => !down || e.closest("tr") !== cell.closest("tr"));
  if (!next) return;
  next.tabIndex = 0;
  next.focus();
  cell.removeAttribute("tabindex");
}
