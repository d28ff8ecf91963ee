// Clicks on nodes and edges, and the marks that vis-network cannot draw: a button at each end of
// an edge, and a badge under a node. Places are in the canvas's own coordinates.

const REACH = 14; // how near to an edge a click must be
const RADIUS = 10; // of a button

class Clicks {
  constructor(graph, canvas) {
    this.graph = graph;
    const { network } = graph;
    network.on("afterDrawing", (ctx) => this.draw(ctx));
    network.on("click", ({ pointer }) => {
      const target = this.targetAt(pointer.DOM);
      if (target) graph.element.report(target);
    });
    const hover = (target) => {
      if (String(target) === String(this.hovered)) return;
      this.hovered = target;
      canvas.style.cursor = target ? "pointer" : "";
      network.redraw();
    };
    canvas.addEventListener("mousemove", (e) => hover(this.targetAt({ x: e.offsetX, y: e.offsetY })));
    canvas.addEventListener("mouseleave", () => hover(undefined));
  }

  // A node as [id], or an edge as [from, to], where `to` is the end nearer to the pointer.
  targetAt(pointer) {
    const { network, data } = this.graph;
    const node = network.getNodeAt(pointer);
    if (node !== undefined) return data?.nodeClicks ? [node] : undefined;
    if (!data?.edgeClicks) return undefined;
    const { x, y } = network.DOMtoCanvas(pointer);
    let target, nearest = REACH;
    for (const { from, to } of data.edges) {
      const points = this.path(from, to);
      points.forEach((p, k) => {
        const distance = Math.hypot(p.x - x, p.y - y);
        if (distance < nearest) [nearest, target] = [distance, k < points.length / 2 ? [to, from] : [from, to]];
      });
    }
    return target;
  }

  // Points along the part of an edge that no end covers.
  path(from, to) {
    const { network, data } = this.graph;
    const edge = data.edges.find((e) => (e.from === from && e.to === to) || (e.from === to && e.to === from));
    const line = edge && network.body.edges[edge.id]?.edgeType;
    if (!line) return [];
    const covers = (id, p) => {
      const { x, y, shape } = network.body.nodes[id];
      return Math.abs(p.x - x) < shape.width / 2 && Math.abs(p.y - y) < shape.height / 2;
    };
    const points = Array.from({ length: 161 }, (_, k) => line.getPoint(edge.from === from ? k / 160 : 1 - k / 160));
    return points.filter((p) => !covers(from, p) && !covers(to, p));
  }

  // Where the button for the message from → to stands, and which way it points.
  button(from, to) {
    const points = this.path(from, to);
    const end = points.at(-1);
    const away = (p) => Math.hypot(p.x - end.x, p.y - end.y);
    const room = end && Math.max(RADIUS, this.graph.data.inset * away(points[0]));
    const at = points.findLast((p) => away(p) > room) ?? points[0];
    return at && { ...at, angle: Math.atan2(end.y - at.y, end.x - at.x) };
  }

  draw(ctx) {
    const { data, edgeFont, network } = this.graph;
    if (!data) return;
    const paper = edgeFont.background;
    ctx.save();
    ctx.setLineDash([]);
    Object.assign(ctx, { font: `600 15px ${data.face}`, textAlign: "center", textBaseline: "middle" });
    for (const { node, text } of data.badges) {
      const { x, y, shape } = network.body.nodes[node];
      const [width, middle] = [ctx.measureText(text).width + 10, y + shape.height / 2 + 12];
      Object.assign(ctx, { fillStyle: paper, globalAlpha: 0.88 });
      ctx.fillRect(x - width / 2, middle - 9, width, 18);
      Object.assign(ctx, { fillStyle: edgeFont.color, globalAlpha: 1 });
      ctx.fillText(text, x, middle + 1);
    }
    for (const { from, to, colour, filled } of data.buttons) {
      this.disc(ctx, this.button(from, to), filled ? colour : paper, colour, filled ? "#fff" : colour);
    }
    if (this.hovered?.length === 2 && data.edgeClicks === "send") {
      this.disc(ctx, this.button(...this.hovered), data.accent, data.accent, "#000", 1.25);
    } else if (this.hovered?.length === 2 && data.edgeClicks === "cut") {
      const points = this.path(...this.hovered);
      this.disc(ctx, points[points.length >> 1], data.accent, data.accent, "#000", 1.25);
    }
    ctx.restore();
  }

  // With an arrow if it has a direction, or else with a cross.
  disc(ctx, at, fill, border, ink, size = 1) {
    if (!at) return;
    ctx.save();
    ctx.translate(at.x, at.y);
    ctx.rotate(at.angle ?? 0);
    ctx.scale(size, size);
    Object.assign(ctx, { fillStyle: fill, strokeStyle: border, lineWidth: 1.5, lineCap: "round" });
    ctx.beginPath();
    ctx.arc(0, 0, RADIUS, 0, 2 * Math.PI);
    ctx.fill();
    ctx.stroke();
    Object.assign(ctx, { strokeStyle: ink, lineWidth: 2 });
    ctx.stroke(new Path2D("angle" in at ? "M-5 0H5M1 -4L5 0L1 4" : "M-4 -4L4 4M-4 4L4 -4"));
    ctx.restore();
  }
}
