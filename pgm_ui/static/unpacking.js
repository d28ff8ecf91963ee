// What assets.py has packed. A page on disk may not fetch, but it may load a script.

import { make } from "../player/dom.js";

/** @param {string} name */
const held = (name) => /** @type {string | undefined} */ (Reflect.get(window, "pgmPacked")?.[name]);

/** @param {string} name */
export const isHeld = (name) => held(name) !== undefined;

/**
 * From the page itself, or else from the site's file of that name.
 * @param {string} name
 */
export async function unpack(name) {
  if (!isHeld(name)) {
    const src = `pgm-lab/${name}.js`;
    await new Promise((onload, reject) => {
      const onerror = () => reject(new Error(`The file ${src} did not load. It belongs beside this page.`));
      document.head.append(make("script", { src, onload, onerror }));
    });
  }
  const bytes = Uint8Array.from(atob(held(name) ?? ""), (sign) => sign.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}
