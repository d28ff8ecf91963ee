// The graphs of a frame. The one with a given key lives on, with its zoom and its dragged nodes.

import { make } from "./dom.js";
import { GraphCursor } from "./graph-keys.js";
import { Graph } from "./graph.js";

/** @import {Action} from "./types.js" */

const SPARE = 6; // graphs that are kept while other frames are shown

/** @type {Promise<void> | undefined} */
let loading;

export class Graphs {
  /** @type {Map<string, Graph>} By key, the last one shown last. */
  byKey = new Map();
  /** @type {WeakMap<Graph, GraphCursor>} */
  #cursors = new WeakMap();
  /** @type {HTMLElement[]} */
  #places = [];

  /**
   * @param {string} vis The address of vis-network, which is loaded for the first graph.
   * @param {(action: Action) => void} act
   */
  constructor(vis, act) {
    this.vis = vis;
    this.act = act;
  }

  /** @param {HTMLElement[]} places */
  show(places) {
    this.#places = places;
    if ("vis" in window) this.#fill();
    else if (places.length) load(this.vis).then(() => this.#fill());
  }

  close() {
    this.#places = [];
    this.byKey.forEach((graph) => graph.close());
  }

  /** @param {string} key */
  #create(key) {
    const onClick = (/** @type {string[]} */ value) => this.act({ key, value });
    const graph = new Graph(onClick);
    this.#cursors.set(graph, new GraphCursor(graph, onClick));
    return graph;
  }

  #fill() {
    for (const place of this.#places) {
      const { key = "", graph: json = "" } = place.dataset;
      const graph = this.byKey.get(key) ?? this.#create(key);
      this.byKey.delete(key);
      this.byKey.set(key, graph);
      graph.show(place, json);
      this.#cursors.get(graph)?.show();
    }
    for (const [key, graph] of Array.from(this.byKey).slice(0, -SPARE - this.#places.length)) {
      graph.close();
      this.byKey.delete(key);
    }
  }
}

/**
 * If that fails, the next frame tries again.
 * @param {string} src
 */
function load(src) {
  loading ??= new Promise((resolve) => {
    const onerror = () => (loading = undefined);
    document.head.append(make("script", { src, onload: () => resolve(), onerror }));
  });
  return loading;
}
