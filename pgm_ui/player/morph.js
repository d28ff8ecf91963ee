// Turning the elements on screen into a frame's, by changing only what differs. So the focus,
// a scroll position, an open popover and a graph's canvas all stay.

import { all, parse } from "./dom.js";

/** @type {WeakMap<Node, Node>} The parsed part that each element on screen equals. */
const origins = new WeakMap();

const OURS = ["open", "tabindex"]; // attributes that are set in the browser

export class Morpher {
  /** @type {Map<string, Node>} The parts of the last frame, by name. */
  #parsed = new Map();

  /**
   * @param {Element} root
   * @param {string} skeleton
   * @param {Record<string, string>} parts
   */
  show(root, skeleton, parts) {
    const wanted = parse(skeleton);
    const names = all(wanted, "template").map((place) => place.dataset.part ?? "");
    const parsed = (/** @type {string} */ name) =>
      this.#parsed.get(name) ?? parse(parts[name]).childNodes[0];
    this.#parsed = new Map(names.map((name) => [name, parsed(name)]));
    this.#children(root, wanted);
  }

  /**
   * @param {Element} live
   * @param {Node} wanted
   */
  update(live, wanted) {
    if (origins.get(live) === wanted || !(wanted instanceof Element)) return;
    origins.delete(live);
    for (const { name } of Array.from(live.attributes)) {
      if (!OURS.includes(name) && !wanted.hasAttribute(name)) live.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) {
      if (live.getAttribute(name) !== value) live.setAttribute(name, value);
    }
    if (!live.matches("[data-graph], [data-figure], .tracked")) this.#children(live, wanted);
  }

  /**
   * @param {Element} live
   * @param {Node} wanted
   */
  #children(live, wanted) {
    const places = Array.from(wanted.childNodes);
    const nodes = places.map((place) => this.#partFor(place) ?? place);
    const kinds = nodes.map(kindOf);
    let old = live.firstChild;
    nodes.forEach((node, k) => {
      while (old && !kinds.includes(kindOf(old), k)) old = removed(old);
      const kept = old && kindOf(old) === kinds[k] ? old : null;
      const now = kept ?? live.insertBefore(node.cloneNode(), old);
      if (kept) old = kept.nextSibling;
      if (now instanceof Element) this.update(now, node);
      else if (now.nodeValue !== node.nodeValue) now.nodeValue = node.nodeValue;
      if (node !== places[k]) origins.set(now, node);
    });
    while (old) old = removed(old);
  }

  /** @param {Node} place */
  #partFor(place) {
    return place instanceof HTMLTemplateElement ? this.#parsed.get(place.dataset.part ?? "") : null;
  }
}

/**
 * Only a node of the same kind is reused, so that no control turns into another.
 * @param {Node} node
 */
function kindOf(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  if (node.dataset.figure) return `${node.dataset.figure}?${node.dataset.query}`;
  const look = node instanceof HTMLDivElement ? node.classList[0] : "";
  return `${node.nodeName} ${look} ${node.dataset.key ?? node.getAttribute("name")}`;
}

/**
 * Gives the node that came after it.
 * @param {ChildNode} node
 */
function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
