// Text boxes. What is typed is a draft until the server accepts it, and no frame overwrites a draft.

import { closer, keyOf } from "./controls.js";
import { within } from "./dom.js";
import { isTextBox, textBoxes } from "./screen.js";

/** @import {Player} from "./player.js" */
/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */

/** @param {Player} player */
export function listenToTyping(player) {
  const { sheet, drafts } = player.screen;
  sheet.addEventListener("input", (event) => {
    const box = event.target;
    if (!isTextBox(box)) return;
    drafts.set(box.name, { text: box.value, sent: false });
    const isSuggestion = !(event instanceof InputEvent) || event.inputType.includes("Replacement");
    if (isSuggestion && "add" in box.dataset) send(player, box);
  });
  sheet.addEventListener("change", ({ target }) => isTextBox(target) && send(player, target));
  sheet.addEventListener("keydown", ({ key, target, isComposing }) => {
    if (key === "Enter" && !isComposing && isTextBox(target)) onEnter(player, target);
    if (key !== "Escape") return;
    if (isTextBox(target) && !target.form) drafts.delete(target.name);
    player.screen.withdraw();
    player.draw();
  });
  sheet.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target instanceof HTMLFormElement) submit(player, event.target);
  });
}

/**
 * A tap or a click on a graph does not always take the focus out of a box.
 * @param {Player} player
 */
export function sendDrafts(player) {
  if (player.screen.drafts.size) textBoxes(player.screen.sheet).forEach((box) => send(player, box));
}

/**
 * @param {Player} player
 * @param {Box} box
 */
function send(player, box) {
  const { drafts } = player.screen;
  const draft = drafts.get(box.name);
  if (!draft || draft.sent || box.form) return;
  draft.sent = true;
  const accepted = () => drafts.get(box.name) === draft && drafts.delete(box.name);
  player.act({ key: keyOf(box), value: valueOf(box), typed: true, accepted });
}

/**
 * As the control's `act` takes it.
 * @param {Box} box
 */
function valueOf({ value, dataset }) {
  if (dataset.row) return [Number(dataset.row), Number(dataset.column), [[value]]];
  return "add" in dataset ? ["add", value] : value;
}

/**
 * In a box that stands alone, Enter counts even if the text is the same as before.
 * @param {Player} player
 * @param {Box} box
 */
function onEnter(player, box) {
  if (box.form || box instanceof HTMLTextAreaElement) return;
  if (!box.dataset.enter && !within(box, ".grid, .many")) {
    player.screen.drafts.set(box.name, { text: box.value, sent: false });
  }
  send(player, box);
  if (box.dataset.enter) player.act({ key: box.dataset.enter });
}

/**
 * @param {Player} player
 * @param {HTMLFormElement} form
 */
function submit(player, form) {
  const { drafts } = player.screen;
  const value = Object.fromEntries(textBoxes(form).map((box) => [box.name, box.value]));
  const close = closer(form);
  function accepted() {
    for (const [name, text] of Object.entries(value)) {
      if (drafts.get(name)?.text === text) drafts.delete(name);
    }
    close();
  }
  player.act({ key: keyOf(form), value, accepted });
}
