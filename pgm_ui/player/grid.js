// A table to type into, which moves and pastes like a spreadsheet.

import { keyOf } from "./controls.js";
import { within } from "./dom.js";

/** @import {Player} from "./player.js" */

/** @param {Player} player */
export function listenToGrids(player) {
  const { sheet, drafts, refusals } = player.screen;
  sheet.addEventListener("focusin", ({ target }) => asCell(target)?.select());
  // A refused cell goes with its message, once another number is typed or Reset is pressed.
  sheet.addEventListener("input", ({ target }) => {
    if (!asCell(target) || !refusals.has(keyOf(target))) return;
    player.screen.withdraw();
    player.draw();
  });
  sheet.addEventListener("pointerdown", ({ target }) => keyOf(target) === "reset" && drafts.clear());
  sheet.addEventListener("keydown", (event) => {
    const cell = asCell(event.target);
    const next = cell && neighbour(cell, event);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
  sheet.addEventListener("paste", (event) => {
    const cell = asCell(event.target);
    const text = event.clipboardData?.getData("text/plain").replace(/[\r\n]+$/, "") ?? "";
    if (!cell || !/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    drafts.delete(cell.name);
    const block = text.split(/\r\n?|\n/).map((line) => line.split("\t"));
    player.act({ key: keyOf(cell), value: [...placeOf(cell), block] });
  });
}

/** @param {EventTarget | null} target */
const asCell = (target) => (target instanceof HTMLInputElement && target.dataset.row ? target : null);

/** @param {HTMLElement} cell */
const placeOf = ({ dataset }) => [Number(dataset.row), Number(dataset.column)];

/**
 * The cell that a key leads to. Left and Right first move through the text.
 * @param {HTMLInputElement} cell
 * @param {KeyboardEvent} event
 */
function neighbour(cell, { key, shiftKey }) {
  let [row, column] = placeOf(cell);
  if (key === "Enter") row += shiftKey ? -1 : 1;
  else if (shiftKey) return null;
  else if (key === "ArrowDown") row += 1;
  else if (key === "ArrowUp") row -= 1;
  else if (key === "ArrowLeft" && cell.selectionEnd === 0) column -= 1;
  else if (key === "ArrowRight" && cell.selectionStart === cell.value.length) column += 1;
  else return null;
  const selector = `[data-row="${row}"][data-column="${column}"]`;
  return asCell(within(cell, ".grid")?.querySelector(selector) ?? null);
}
