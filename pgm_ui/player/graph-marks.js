// Clicks on nodes and edges, and the marks that vis-network cannot draw: a button at each end of
// an edge, a badge under a node, and miniatures. Places are in the canvas's own coordinates.

/** @import {Graph} from "./graph.js" */
/** @import {Miniature, Point} from "./types.js" */

const REACH = 14; // how near to an edge a click must be
const RADIUS = 10; // of a button
const SAMPLES = 160; // points along an edge
const DOUBLE_CLICK = { ms: 400, pixels: 6 };

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Marks {
  /** @type {string[] | undefined} */
  #hovered;

  /**
   * @param {Graph} graph
   * @param {HTMLElement} canvas
   * @param {(target: string[]) => void} onClick
   */
  constructor(graph, canvas, onClick) {
    this.graph = graph;
    const { network } = graph;
    let last = { x: 0, y: 0, time: -Infinity };
    network.on("afterDrawing", (/** @type {CanvasRenderingContext2D} */ pen) => this.#draw(pen));
    network.on("click", (/** @type {{pointer: {DOM: Point}}} */ { pointer }) => {
      const click = { ...pointer.DOM, time: performance.now() };
      const isSecond =
        click.time - last.time < DOUBLE_CLICK.ms && distance(click, last) < DOUBLE_CLICK.pixels;
      last = click;
      const target = this.#targetAt(pointer.DOM);
      if (target && !isSecond) onClick(target);
    });
    const hover = (/** @type {string[] | undefined} */ target) => {
      if (String(target) === String(this.#hovered)) return;
      this.#hovered = target;
      canvas.style.cursor = target ? "pointer" : "";
      network.redraw();
    };
    canvas.onmousemove = (event) => hover(this.#targetAt({ x: event.offsetX, y: event.offsetY }));
    canvas.onmouseleave = () => hover(undefined);
  }

  /**
   * Where the button for the message from → to stands, and which way it points.
   * @param {string} from
   * @param {string} to
   */
  button(from, to) {
    const points = this.#path(from, to);
    const end = points.at(-1);
    if (!end) return undefined;
    const room = Math.max(RADIUS, (this.graph.picture?.inset ?? 0) * distance(points[0], end));
    const at = points.findLast((point) => distance(point, end) > room) ?? points[0];
    return { x: at.x, y: at.y, angle: Math.atan2(end.y - at.y, end.x - at.x) };
  }

  /**
   * A node as [id], or an edge as [from, to], where `to` is the end nearer to the pointer.
   * @param {Point} pointer
   */
  #targetAt(pointer) {
    const { network, picture } = this.graph;
    const node = network.getNodeAt(pointer);
    if (node !== undefined) return picture?.nodeClicks ? [node] : undefined;
    if (!picture?.edgeClicks) return undefined;
    const at = network.DOMtoCanvas(pointer);
    const isUnder = (/** @type {Miniature} */ card) => {
      const [middle, { shift, size }] = [this.#middle(card.nodes), card];
      const offsets = middle && [at.x - middle.x, at.y - middle.y];
      return offsets?.every((offset, k) => Math.abs(offset - shift[k]) < size[k] / 2);
    };
    if (picture.miniatures.some(isUnder)) return undefined;
    let target;
    let nearest = REACH;
    for (const { from, to } of picture.edges) {
      const points = this.#path(from, to);
      for (const [k, point] of points.entries()) {
        if (distance(point, at) >= nearest) continue;
        nearest = distance(point, at);
        target = k < points.length / 2 ? [to, from] : [from, to];
      }
    }
    return target;
  }

  /**
   * Points along the part of an edge that no end covers.
   * @param {string} from
   * @param {string} to
   * @returns {Point[]}
   */
  #path(from, to) {
    const { network, picture } = this.graph;
    const edge = picture?.edges.find((e) => [from, to].every((x) => x === e.from || x === e.to));
    const line = edge && network.body.edges[edge.id]?.edgeType;
    if (!line) return [];
    const isCovered = (/** @type {Point} */ point) =>
      [from, to].some((id) => {
        const { x, y, shape } = network.body.nodes[id];
        return Math.abs(point.x - x) < shape.width / 2 && Math.abs(point.y - y) < shape.height / 2;
      });
    const points = Array.from({ length: SAMPLES + 1 }, (_, k) => line.getPoint(k / SAMPLES));
    return (edge.from === from ? points : points.reverse()).filter((point) => !isCovered(point));
  }

  /**
   * Of one node or two. There is none while vis-network is halfway through an update.
   * @param {string[]} ids
   */
  #middle(ids) {
    const [a, b] = [ids[0], ids[ids.length - 1]].map((id) => this.graph.network.body.nodes[id]);
    return a && b ? { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 } : undefined;
  }

  /** @param {CanvasRenderingContext2D} pen */
  #draw(pen) {
    const { picture, ink, paper, network } = this.graph;
    if (!picture) return;
    pen.save();
    pen.setLineDash([]);
    pen.font = `600 15px ${picture.face}`;
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    for (const [node, text] of picture.badges) {
      if (!network.body.nodes[node]) continue; // vis-network also draws halfway through an update
      const { x, y, shape } = network.body.nodes[node];
      const [width, middle] = [pen.measureText(text).width + 10, y + shape.height / 2 + 12];
      Object.assign(pen, { fillStyle: paper, globalAlpha: 0.88 });
      pen.fillRect(x - width / 2, middle - 9, width, 18);
      Object.assign(pen, { fillStyle: ink, globalAlpha: 1 });
      pen.fillText(text, x, middle + 1);
    }
    for (const drawn of picture.miniatures) paint(pen, drawn, this.#middle(drawn.nodes), picture.face);
    for (const [from, to, colour, filled] of picture.buttons) {
      const colours = filled ? [colour, colour, "#fff"] : [paper, colour, colour];
      disc(pen, this.button(from, to), colours);
    }
    const [from, to] = this.#hovered ?? [];
    if (to !== undefined && picture.edgeClicks && picture.edgeClicks !== "choose") {
      const points = this.#path(from, to);
      const at = picture.edgeClicks === "send" ? this.button(from, to) : points[points.length >> 1];
      disc(pen, at, [picture.accent, picture.accent, "#000"], 1.25);
    }
    pen.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Miniature} miniature
 * @param {Point | undefined} at
 * @param {string} face
 */
function paint(pen, { shift: [dx, dy], stem, patches, words }, at, face) {
  if (!at) return;
  pen.save();
  pen.translate(at.x + dx, at.y + dy);
  if (dx || dy) {
    const beneath = "destination-over"; // so that the stem crosses no label
    Object.assign(pen, { strokeStyle: stem, lineWidth: 2.5, globalCompositeOperation: beneath });
    pen.stroke(new Path2D(`M0 0L${-dx} ${-dy}`));
    pen.globalCompositeOperation = "source-over";
  }
  for (const [left, top, width, height, fill, radius] of patches) {
    pen.fillStyle = fill;
    pen.beginPath();
    pen.roundRect(left, top, width, height, radius);
    pen.fill();
  }
  for (const [text, x, y, size, anchor, colour, bold] of words) {
    pen.font = `${bold ? 600 : 400} ${size}px ${face}`;
    Object.assign(pen, { fillStyle: colour, textAlign: anchor === "middle" ? "center" : anchor });
    pen.fillText(text, x, y + 1);
  }
  pen.restore();
}

/**
 * With an arrow if it has a direction, or else with a cross.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point & {angle?: number} | undefined} at
 * @param {string[]} colours Its fill, border and sign.
 */
function disc(pen, at, [fill, border, sign], size = 1) {
  if (!at) return;
  pen.save();
  pen.translate(at.x, at.y);
  pen.rotate(at.angle ?? 0);
  pen.scale(size, size);
  Object.assign(pen, { fillStyle: fill, strokeStyle: border, lineWidth: 1.5, lineCap: "round" });
  pen.beginPath();
  pen.arc(0, 0, RADIUS, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
  Object.assign(pen, { strokeStyle: sign, lineWidth: 2 });
  pen.stroke(new Path2D("angle" in at ? "M-5 0H5M1 -4L5 0L1 4" : "M-4 -4L4 4M-4 4L4 -4"));
  pen.restore();
}
