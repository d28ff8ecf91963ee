// A graph by keyboard. Its cursor is a button: the arrows take it from one node or edge to the next,
// and pressing it is a click there.

import { make } from "./dom.js";
import { announce } from "./speaking.js";

/** @import {Graph} from "./graph.js" */
/** @import {Point} from "./types.js" */

/** @type {Record<string, number>} */
const WAYS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const HINT = "Arrows move, Enter chooses";

export class GraphCursor {
  #button = make("button", { className: "cursor", hidden: true });
  #ring = make("i", { className: "ring" });
  /** @type {string[]} A node as [id], or an edge as [from, to]. */
  #target = [];

  /**
   * @param {Graph} graph
   * @param {(target: string[]) => void} onClick
   */
  constructor(graph, onClick) {
    this.graph = graph;
    const button = this.#button;
    graph.element.prepend(button, this.#ring);
    graph.network.on("afterDrawing", () => button === document.activeElement && this.#move(0));
    button.onfocus = () => this.#move(0);
    button.onclick = () => onClick(this.#target);
    button.onkeydown = (event) => {
      if (!(event.key in WAYS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      announce(button, this.#move(WAYS[event.key]));
    };
  }

  /** After each new picture. */
  show() {
    const { nodeClicks, edgeClicks, nodes = [], edges = [] } = this.graph.picture ?? {};
    this.#button.hidden = !((nodeClicks && nodes.length) || (edgeClicks && edges.length));
    this.#button.textContent ||= HINT;
  }

  /**
   * Gives the name of the new place.
   * @param {number} by
   */
  #move(by) {
    const targets = this.#targets();
    const now = targets.findIndex(({ target }) => JSON.stringify(target) === JSON.stringify(this.#target));
    const next = targets.at((Math.max(now, 0) + by) % targets.length);
    if (!next) return "";
    const { network, element, marks } = this.graph;
    const [from, to] = (this.#target = next.target);
    const at = (to !== undefined && marks.button(from, to)) || next.at;
    const inSight = (/** @type {Point} */ { x, y }) => x > 0 && y > 0 && x < element.clientWidth && y < element.clientHeight;
    if (by && !inSight(network.canvasToDOM(at))) network.moveTo({ position: at });
    const { x, y } = network.canvasToDOM(at);
    const { width = 24, height = 24 } = to === undefined ? network.body.nodes[from].shape : {};
    const size = (/** @type {number} */ length) => `${length * network.getScale() + 12}px`;
    Object.assign(this.#ring.style, { left: `${x}px`, top: `${y}px`, width: size(width), height: size(height) });
    const label = `${next.name}. ${HINT}`;
    if (this.#button.textContent !== label) this.#button.textContent = label;
    return next.name;
  }

  /** All that can be clicked, from left to right. */
  #targets() {
    const { picture, network } = this.graph;
    if (!picture) return [];
    const places = network.getPositions();
    const called = (/** @type {string} */ id) => this.graph.nodes.get(id)?.label?.split("\n")[0].trim() || id;
    const nodes = (picture.nodeClicks ? picture.nodes : []).map(({ id }) => ({
      target: [id],
      name: called(id),
      at: /** @type {Point} */ (places[id]),
    }));
    const kind = picture.edgeClicks;
    const ends = (kind ? picture.edges : []).flatMap(({ from, to }) => [[from, to], ...(kind === "send" ? [[to, from]] : [])]);
    const edges = ends.filter((pair) => pair.every((id) => places[id])).map(([a, b]) => ({
      target: [a, b],
      name: kind === "send" ? `Send from ${called(a)} to ${called(b)}` : `${kind === "cut" ? "Cut the edge" : "Edge"} between ${called(a)} and ${called(b)}`,
      at: { x: 0.55 * places[a].x + 0.45 * places[b].x, y: 0.55 * places[a].y + 0.45 * places[b].y },
    }));
    return [...nodes.filter(({ at }) => at), ...edges].sort((p, q) => p.at.x - q.at.x || p.at.y - q.at.y);
  }
}
