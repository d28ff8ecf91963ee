// In presentation mode a page is laid out for a slide of this size, and enlarged to fill the window.

/** @import {Player} from "./player.js" */

const [WIDTH, HEIGHT] = [1300, 730];

/**
 * Gives the function to call when the settings have changed.
 * @param {Player} player
 */
export function listenToPresenting(player) {
  function update() {
    const isOn = player.run.parameters.get("present") === "1";
    const zoom = isOn ? Math.max(1, Math.min(innerWidth / WIDTH, innerHeight / HEIGHT)) : 1;
    document.body.classList.toggle("presenting", isOn);
    player.root.style.setProperty("--zoom", String(zoom));
  }
  addEventListener("resize", update, { signal: player.signal });
  return update;
}
