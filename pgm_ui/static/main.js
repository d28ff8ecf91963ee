// Starts the player on a page that pages.py has written.

import { NoAddress } from "../player/address.js";
import { make, within } from "../player/dom.js";
import { Player } from "../player/player.js";
import { Recorded } from "./host.js";
import { isHeld, unpack } from "./unpacking.js";

/**
 * A page without a recording is text, which it holds itself.
 * @typedef {object} Setup
 * @property {string} [recording]
 * @property {number} [step] At which it opens.
 * @property {string} [top] HTML that stands above every frame.
 */

/** @param {HTMLElement} main */
async function start(main) {
  const setup = /** @type {Setup} */ (JSON.parse(main.dataset.setup ?? ""));
  if (isHeld("vis")) document.head.append(make("script", { textContent: await unpack("vis") }));
  await document.fonts.load('1rem "Source Sans"').catch(() => {}); // a canvas would not wait for it
  const skeleton = main.querySelector(".sheet")?.innerHTML ?? "";
  const root = make("div", {});
  main.replaceChildren(root);
  // Links lead to other files and sites, so they are the browser's.
  root.addEventListener("click", (e) => within(e.target, "a[href]") && e.stopPropagation(), true);

  const player = new Player(root, new Recorded(setup));
  if (!setup.recording || !hasAddress()) player.address = new NoAddress([]);
  if (setup.recording) {
    await player.open(location.search.slice(1));
  } else {
    const page = { query: "", parameter: "", step: 0, last: 0, notices: "" };
    player.start({ page, frames: { 0: { skeleton, waits: false } } });
    keepToFragment(root);
  }
  if (document.body.matches(".cell")) new ResizeObserver(fitFrame).observe(document.body);
}

/** A page in a notebook's cell or in a sandbox may not rewrite its own. */
function hasAddress() {
  try {
    history.replaceState(history.state, "", new URL(location.pathname + location.search, location.href));
    return true;
  } catch {
    return false;
  }
}

/**
 * The figures above a section move it as they load. Follow it, until the reader does something.
 * @param {HTMLElement} root
 */
function keepToFragment(root) {
  const id = location.hash.slice(1);
  const section = Array.from(root.querySelectorAll("[id]")).find((e) => encodeURI(e.id) === id);
  if (!section) return;
  const watcher = new ResizeObserver(() => section.scrollIntoView());
  watcher.observe(root);
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => watcher.disconnect());
}

function fitFrame() {
  frameElement?.setAttribute("height", String(Math.ceil(document.body.getBoundingClientRect().height)));
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  try {
    localStorage["pgm-theme"] = dataset.theme;
  } catch {
    // then it lasts for this page
  }
}

/**
 * Paper is light. A graph is a canvas, which has to be drawn again before the browser prints.
 * @param {boolean} isPrinting
 */
function colourForPaper(isPrinting) {
  document.documentElement.classList.toggle("printing", isPrinting);
  for (const drawing of document.querySelectorAll(".drawing")) {
    drawing.dispatchEvent(new Event("transitionend"));
    Reflect.get(drawing, "graph").network.redraw();
  }
}

addEventListener("beforeprint", () => colourForPaper(true));
addEventListener("afterprint", () => colourForPaper(false));
addEventListener("DOMContentLoaded", () => {
  document.querySelector(".theme")?.addEventListener("click", switchTheme);
  const main = document.querySelector("main");
  if (main) start(main);
});
