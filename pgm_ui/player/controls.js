// Buttons, menus, switches, uploads, links and popovers, as pgm_ui/render/controls.py writes them.

import { all, keepInSight, within } from "./dom.js";
import { readFiles } from "./files.js";

/** @import {Player} from "./player.js" */

/** @param {Player} player */
export function listenToControls(player) {
  const { root, signal } = player;
  root.addEventListener("click", (event) => onClick(player, event));
  root.addEventListener("change", ({ target }) => onChange(player, target));

  /** @param {EventTarget | null} spared */
  function closePopovers(spared) {
    for (const popover of all(root, ".popover[open]")) {
      if (popover !== within(spared, ".popover")) close(popover);
    }
  }
  /** @param {Event} event */
  function onToggle({ target }) {
    const panel = within(target, ".popover[open]")?.lastElementChild;
    if (panel instanceof HTMLElement) keepInSight(panel);
  }
  root.addEventListener("toggle", onToggle, { capture: true });
  addEventListener("pointerdown", ({ target }) => closePopovers(target), { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && closePopovers(null), { signal, capture: true });
}

/**
 * The key of the control that an element is part of.
 * @param {EventTarget | null} element
 */
export const keyOf = (element) => within(element, "[data-key]")?.dataset.key ?? "";

/**
 * Gives a function that closes the popover around an element, if there is one.
 * @param {HTMLElement} element
 */
export function closer(element) {
  const popover = within(element, ".popover");
  return () => popover && close(popover);
}

/** @param {HTMLElement} popover */
function close(popover) {
  if (popover.contains(document.activeElement)) popover.querySelector("summary")?.focus({ preventScroll: true });
  popover.removeAttribute("open");
}

/**
 * @param {Player} player
 * @param {MouseEvent} event
 */
function onClick(player, event) {
  const element = within(event.target, "[data-send], [data-pick], a.link, form button, summary");
  if (!element || element.ariaDisabled) return;
  // The second click of a double click would land on whatever the first has put there.
  if (event.detail > 1 && !("repeats" in element.dataset)) return event.preventDefault();
  const { send, pick } = element.dataset;
  if (element instanceof HTMLAnchorElement) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // for another tab
    event.preventDefault();
    player.follow(newestTarget(player.root, element));
  } else if (send) {
    const window = within(element, "dialog")?.dataset.window;
    const accepted = within(element, ".press") ? closer(element) : undefined;
    player.act({ key: keyOf(element), value: JSON.parse(send), window, accepted });
  } else if (pick) {
    player.act({ key: "pick", value: pick });
  }
}

/**
 * @param {Player} player
 * @param {EventTarget | null} box
 */
function onChange(player, box) {
  const key = keyOf(box);
  if (box instanceof HTMLSelectElement) {
    player.act({ key, value: "add" in box.dataset ? ["add", box.value] : box.value });
  } else if (key && box instanceof HTMLInputElement) {
    if (box.type === "checkbox") player.act({ key, value: box.checked });
    if (box.type === "radio" || box.type === "range") player.act({ key, value: box.value });
    if (box.type === "file") upload(player, key, box);
  }
}

/**
 * @param {Player} player
 * @param {string} key
 * @param {HTMLInputElement} box
 */
function upload(player, key, box) {
  const files = Array.from(box.files ?? []);
  box.value = ""; // so that the same file can be chosen again
  player.act({ key, value: readFiles(files, Number(box.dataset.most)), accepted: closer(box) });
}

/**
 * Gives a function that finds the link again, in whichever frame is then on screen.
 * @param {HTMLElement} root
 * @param {HTMLAnchorElement} link
 */
function newestTarget(root, link) {
  const { href, textContent } = link;
  const namesakes = () => all(root, "a.link").filter((other) => other.textContent === textContent);
  const place = namesakes().indexOf(link);
  return () => new URL(namesakes()[place]?.getAttribute("href") ?? href, location.href);
}
