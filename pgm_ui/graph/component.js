// Streamlit calls the default export on every change and keeps the element, so the network
// lives on the element and only changed items are replaced: no blank frame, no lost zoom.

const PHONE = 420; // pixels

function loadVis(path) {
  window.pgmLabVis ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL(path, document.baseURI);
    script.onload = () => resolve(window.vis);
    script.onerror = () => { delete window.pgmLabVis; reject(new Error(`Cannot load ${path}`)); };
    document.head.append(script);
  });
  return window.pgmLabVis;
}

class Graph {
  constructor(vis, element, options) {
    this.element = element;
    this.nodes = new vis.DataSet();
    this.edges = new vis.DataSet();
    this.shown = { nodes: new Map(), edges: new Map() };
    const canvas = element.querySelector(".canvas");
    this.network = new vis.Network(canvas, { nodes: this.nodes, edges: this.edges }, options);
    this.clicks = new Clicks(this, canvas); // from clicks.js, which is sent along with this file
    new ResizeObserver(() => {
      if (!element.clientWidth || element.graph !== this) return;
      this.network.setSize("100%", "100%");
      this.fit();
      this.network.redraw();
    }).observe(element);

    // The wheel scrolls the page; with Ctrl it zooms.
    element.addEventListener("wheel", (e) => e.ctrlKey || e.stopPropagation(), { capture: true });
    const zoom = (by) => this.network.moveTo({ scale: this.network.getScale() * by });
    element.querySelector(".in").onclick = () => zoom(1.3);
    element.querySelector(".out").onclick = () => zoom(1 / 1.3);
    element.querySelector(".fit").onclick = () => this.fit({ whole: true });

    // A change of theme causes no rerun, but it does change this colour.
    element.addEventListener("transitionend", () => this.recolour());
    this.recolour();
  }

  recolour() {
    const style = getComputedStyle(this.element);
    const color = style.getPropertyValue("--st-text-color");
    const background = style.getPropertyValue("--st-background-color");
    this.edgeFont = { color, background, strokeWidth: 0, align: "horizontal" };
    if (this.data) this.update(this.data);
  }

  show(data) {
    if (JSON.stringify(data) !== JSON.stringify(this.data)) this.update(data);
  }

  update(data) {
    const reframed = String(data.frame) !== String(this.data?.frame);
    this.data = data;
    this.element.setAttribute("aria-label", data.description);
    const edges = data.edges.map((e) => ({ ...e, font: { ...this.edgeFont, ...e.font } }));
    const paper = (n) => ({ ...n, color: { ...n.color, background: this.edgeFont.background } });
    const nodes = data.nodes.map((n) => (n.color.background === "paper" ? paper(n) : n));
    const [oldNodes, oldEdges] = [this.shown.nodes, this.shown.edges];
    const index = (items) => new Map(items.map((item) => [item.id, item]));
    const differs = (a, b) => JSON.stringify(a) !== JSON.stringify(b);
    this.shown = { nodes: index(nodes), edges: index(edges) };

    // DataSet.update merges, which would leave an edge its old label or arrow.
    this.edges.remove(this.edges.getIds().filter((id) => differs(oldEdges.get(id) ?? 0, this.shown.edges.get(id))));
    this.nodes.remove(this.nodes.getIds().filter((id) => !this.shown.nodes.has(id)));
    this.nodes.update(nodes.filter((n) => differs(n, oldNodes.get(n.id))).map((n) => {
      const old = oldNodes.get(n.id);
      const stays = old && old.x === n.x && old.y === n.y;
      return structuredClone(stays ? { ...n, ...this.network.getPosition(n.id) } : n); // as dragged
    }));
    this.edges.add(structuredClone(edges.filter((e) => !this.edges.get(e.id))));
    if (reframed || this.partial) this.fit();
    this.network.body.emitter.emit("_requestRedraw"); // a button or a badge may be all that changed
  }

  // On a phone the whole graph can be too small to read: then show the part around the focus.
  fit({ whole = false } = {}) {
    if (!this.data || !this.element.clientWidth) return;
    const { frame: [left, top, right, bottom], focus, maxScale, readable } = this.data;
    const { clientWidth: width, clientHeight: height } = this.element;
    const zoom = Number(getComputedStyle(this.element).getPropertyValue("--zoom")) || 1;
    const tallest = Math.min(height / (bottom - top), maxScale * zoom);
    let scale = Math.min(width / (right - left), tallest);
    let x = (left + right) / 2;
    this.partial = !whole && width < PHONE && scale < Math.min(readable, tallest);
    if (this.partial) {
      scale = Math.min(readable, tallest);
      const half = width / scale / 2;
      x = Math.min(Math.max(focus ?? left, left + half), right - half);
    }
    this.network.moveTo({ position: { x, y: (top + bottom) / 2 }, scale });
  }
}

export default function ({ parentElement, data: bytes, setTriggerValue }) {
  const element = parentElement.querySelector(".graph");
  const data = JSON.parse(new TextDecoder().decode(bytes));
  // For scripts/early.js. A picture of another height must wait for the page to make room.
  (window.pgmLabEarly ??= {})[data.key] = (next) => {
    if (element.isConnected && next.height === data.height) element.graph?.show(next);
  };
  element.style.height = `calc(${data.height}px * var(--zoom, 1))`;
  element.latest = data;
  element.report = (target) => setTriggerValue("click", target);
  loadVis(data.library).then((vis) => {
    element.graph ??= new Graph(vis, element, data.options);
    element.graph.show(element.latest);
  });
  // Streamlit may also clean up between two updates, so free the network only once it is gone.
  return () => setTimeout(() => {
    if (element.isConnected) return;
    element.graph?.network.destroy();
    delete element.graph;
  }, 1000);
}
