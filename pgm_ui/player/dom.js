// Finding and making elements.

/**
 * Without those of the live figures inside the root, which have players of their own.
 * @param {ParentNode} root
 * @param {string} selector
 */
export function all(root, selector) {
  const found = /** @type {HTMLElement[]} */ (Array.from(root.querySelectorAll(selector)));
  const own = root instanceof Element ? within(root, "[data-figure]") : null;
  return found.filter((element) => within(element.parentElement, "[data-figure]") === own);
}

/**
 * The element itself or its nearest ancestor that matches.
 * @param {EventTarget | null} target
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const within = (target, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** @param {string} html */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * Shift something that floats below its control, if the window would cut it off.
 * @param {HTMLElement} element
 */
export function keepInSight(element) {
  element.style.translate = "";
  const { left, right, width } = element.getBoundingClientRect();
  const excess = Math.min(right + 16 - innerWidth, left - 4);
  if (excess > 0) element.style.translate = `${(-100 * excess) / width}%`;
}
