// One graph, drawn by vis-network. A new picture replaces only the nodes and edges that differ.

import { make } from "./dom.js";
import { Marks } from "./graph-marks.js";

/** @import {Picture} from "./types.js" */

const PHONE = 420; // pixels

export class Graph {
  element = Object.assign(make("div", { className: "drawing" }), { graph: this }); // for tests
  /** @type {Picture | undefined} */
  picture;
  ink = "";
  paper = "";
  #json = "";
  /** @type {Map<string, string>} Each node and edge on the canvas, as JSON. */
  #drawn = new Map();
  #showsPart = false;
  #size = "";
  #resizes = new ResizeObserver(() => this.#resize());

  /** @param {(target: string[]) => void} onClick */
  constructor(onClick) {
    const { DataSet, Network } = Reflect.get(window, "vis");
    const canvas = make("div", { className: "canvas" });
    this.element.append(canvas, this.#tools());
    this.nodes = new DataSet();
    this.edges = new DataSet();
    this.network = new Network(canvas, { nodes: this.nodes, edges: this.edges }, BEFORE_OPTIONS);
    this.marks = new Marks(this, canvas, onClick);
    this.#resizes.observe(this.element);
    // The wheel scrolls the page; with Ctrl it zooms.
    this.element.addEventListener("wheel", (e) => e.ctrlKey || e.stopPropagation(), true);
    // The style sheet gives the colour a transition, so that a change of theme is heard.
    this.element.addEventListener("transitionend", () => this.#recolour());
  }

  /**
   * @param {HTMLElement} place
   * @param {string} json
   */
  show(place, json) {
    const hasMoved = this.element.parentNode !== place;
    if (hasMoved) place.append(this.element);
    if (hasMoved) this.#recolour();
    if (json === this.#json) return;
    const [old, picture] = [this.picture, /** @type {Picture} */ (JSON.parse(json))];
    if (!old) this.network.setOptions(picture.options);
    [this.#json, this.picture] = [json, picture];
    this.#update(picture, old);
    if (String(picture.frame) !== String(old?.frame) || this.#showsPart) this.fit();
  }

  close() {
    this.#resizes.disconnect();
    this.network.destroy();
  }

  /** On a phone the whole graph can be too small to read: then show the part around the focus. */
  fit(whole = false) {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!this.picture || !width) return;
    const { frame, focus, span, maxScale, readable } = this.picture;
    const [left, top, right, bottom] = frame;
    const zoom = Number(getComputedStyle(this.element).getPropertyValue("--zoom")) || 1;
    const tallest = Math.min(height / (bottom - top), maxScale * zoom);
    let scale = Math.min(width / (right - left), tallest);
    let x = (left + right) / 2;
    this.#showsPart = !whole && width < PHONE && scale < Math.min(readable, tallest);
    if (this.#showsPart) {
      scale = Math.min(readable, tallest, Math.max(scale, width / (span + 12)));
      const half = width / scale / 2;
      x = Math.min(Math.max(focus ?? left, left + half), right - half);
    }
    this.network.moveTo({ position: { x, y: (top + bottom) / 2 }, scale });
  }

  /**
   * @param {Picture} picture
   * @param {Picture} [old]
   */
  #update(picture, old) {
    const font = { color: this.ink, background: this.paper, strokeWidth: 0, align: "horizontal" };
    const edges = picture.edges.map((edge) => ({ ...edge, font }));
    const nodes = picture.nodes.map((node) => {
      const background = node.color.background.replace("paper", this.paper);
      return { ...node, color: { ...node.color, background } };
    });
    // An update would leave a node the size that it had for its bars.
    if (old && withBars(old) !== withBars(picture)) {
      [this.edges, this.nodes, this.#drawn].forEach((drawn) => drawn.clear());
      old = undefined;
    }
    const before = this.#drawn;
    this.#drawn = new Map([...nodes, ...edges].map((item) => [item.id, JSON.stringify(item)]));
    const differs = (/** @type {string} */ id) => before.get(id) !== this.#drawn.get(id);
    const places = new Map(old?.nodes.map(({ id, x, y }) => [id, `${x} ${y}`]));
    const asDragged = (/** @type {Picture["nodes"][0]} */ node) =>
      places.get(node.id) === `${node.x} ${node.y}` ? this.network.getPosition(node.id) : {};

    // Edges are replaced, since an update would merge and leave one its old label or arrow.
    this.edges.remove(this.edges.getIds().filter(differs));
    this.nodes.remove(this.nodes.getIds().filter((/** @type {string} */ id) => !this.#drawn.has(id)));
    this.nodes.update(nodes.filter(({ id }) => differs(id)).map((n) => ({ ...n, ...asDragged(n) })));
    this.edges.add(edges.filter(({ id }) => differs(id)));
    this.network.body.emitter.emit("_requestRedraw"); // the marks may be all that changed
  }

  #recolour() {
    const style = getComputedStyle(this.element);
    [this.ink, this.paper] = [style.color, style.outlineColor];
    if (this.picture) this.#update(this.picture, this.picture);
  }

  #resize() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || this.#size === `${clientWidth} ${clientHeight}`) return;
    this.#size = `${clientWidth} ${clientHeight}`;
    this.network.setSize("100%", "100%");
    this.fit();
    this.network.redraw();
  }

  #tools() {
    const zoom = (/** @type {number} */ by) => () =>
      this.network.moveTo({ scale: this.network.getScale() * by });
    const tools = make("div", { className: "tools" });
    tools.append(
      make("button", { textContent: "−", ariaLabel: "Zoom out", onclick: zoom(1 / 1.3) }),
      make("button", { textContent: "+", ariaLabel: "Zoom in", onclick: zoom(1.3) }),
      make("button", { textContent: "Fit", onclick: () => this.fit(true) }),
    );
    return tools;
  }
}

/** @param {Picture} picture */
const withBars = ({ nodes }) => String(nodes.filter((n) => n.heightConstraint).map((n) => n.id));

const BEFORE_OPTIONS = { physics: false, autoResize: false }; // until a picture brings its own
