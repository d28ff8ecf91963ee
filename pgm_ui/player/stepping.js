// The stepper's buttons and slider, the keys, and Play.

import { within } from "./dom.js";
import { usesTab } from "./focus.js";
import { isTextBox } from "./screen.js";

/** @import {Player} from "./player.js" */

const PACE = 1600; // ms for a step of Play

/** @type {Record<string, string>} A presenter's remote sends the Page keys. */
const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };

/**
 * Gives the function that stops Play.
 * @param {Player} player
 */
export function listenToStepping(player) {
  const { root, signal } = player;
  let timer = 0;

  /** The steps that Next and Back keep to. With none, they go to every step. */
  function stops() {
    const listed = root.querySelector(".stepper")?.getAttribute("data-stops");
    return listed?.split(" ").map(Number);
  }

  /** @type {Record<string, (step: number) => number>} */
  const MOVES = {
    first: () => 0,
    back: (step) => (stops() ?? [step - 1]).filter((stop) => stop < step).pop() ?? 0,
    next: (step) => (stops() ?? [step + 1]).find((stop) => stop > step) ?? Infinity,
    last: () => Infinity,
  };

  /** @param {boolean} playing */
  function showPlaying(playing) {
    const hadFocus = within(document.activeElement, '[data-go="play"], [data-go="pause"]');
    root.classList.toggle("playing", playing);
    const button = root.querySelector(`[data-go="${playing ? "pause" : "play"}"]`);
    if (hadFocus && button instanceof HTMLElement) button.focus({ preventScroll: true });
  }

  function pause() {
    if (!timer) return;
    clearInterval(timer);
    timer = 0;
    showPlaying(false);
  }

  function advance() {
    if (!player.run.frame) return;
    if (player.run.frame.waits) return pause();
    player.go(MOVES.next);
    if (player.run.step === player.run.page.last || player.run.frame?.waits) pause();
  }

  function play() {
    pause();
    const isOver = player.run.step === player.run.page.last;
    player.go(isOver ? MOVES.first : MOVES.next);
    timer = setInterval(advance, PACE);
    showPlaying(true);
    if (player.run.step === player.run.page.last) pause();
  }

  /**
   * @param {(step: number) => number} move
   * @param {boolean} [hurried]
   */
  function go(move, hurried) {
    pause();
    player.go(move, hurried);
  }

  root.addEventListener("click", ({ target, detail }) => {
    const name = within(target, "button[data-go]")?.dataset.go ?? "";
    if (name in MOVES) go(MOVES[name]);
    else if (name === "play" && detail < 2) play();
    else if (name === "pause" && detail < 2) pause();
  });
  for (const type of ["input", "change"]) {
    root.addEventListener(type, ({ target }) => {
      if (!(target instanceof HTMLInputElement && "go" in target.dataset)) return;
      const step = target.valueAsNumber;
      go(() => step, type === "input");
    });
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event;
    if (!(key in KEYS) || event.defaultPrevented || altKey || ctrlKey || metaKey || shiftKey) return;
    if (!player.run.page.last || within(target, "dialog, [role=dialog], textarea, .grid")) return;
    const needsArrows = isTextBox(target) || (usesTab() && within(target, "input, .scroll, .formula, pre"));
    if (needsArrows && key.startsWith("Arrow")) return;
    event.preventDefault();
    go(MOVES[KEYS[key]], event.repeat);
  }
  // A figure hears keys only while it has the focus, and leaves the Page keys to scroll the chapter.
  if (player.chapter) root.addEventListener("keydown", (e) => e.key.startsWith("Page") || onKey(e));
  else addEventListener("keydown", onKey, { signal });
  return pause;
}
