// Arms a stopwatch for the next click. Times are the page's own.
{
  const graphs = [...document.querySelectorAll("*")].flatMap((e) => e.shadowRoot?.querySelector(".graph") ?? []);
  const root = document.documentElement;
  let clicked;
  document.addEventListener("pointerup", (e) => (clicked = e.timeStamp), { capture: true, once: true });

  // A watch notes what a part of the picture showed, and when the frame with it had been painted.
  const watches = [];
  const watch = (look) => {
    const seen = { before: look(), frames: [], look };
    watches.push(seen);
    return () => {
      const shown = look();
      setTimeout(() => seen.frames.push([performance.now(), shown]));
    };
  };
  const stops = graphs.filter((element) => element.graph).map(({ graph }) => {
    const note = watch(() => graph.data);
    graph.network.on("afterDrawing", note);
    return () => graph.network.off("afterDrawing", note);
  });
  for (const part of document.querySelectorAll(".stVegaLiteChart, .stHtml:has(.sentence), .st-key-quotient .stHtml")) {
    if (part.getBoundingClientRect().top > innerHeight) continue;
    const note = watch(() => part.querySelector(":scope > div, svg").innerHTML);
    const observer = new MutationObserver(() => requestAnimationFrame(note));
    observer.observe(part, { subtree: true, childList: true, attributes: true, characterData: true });
    stops.push(() => observer.disconnect());
  }

  const finished = new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (clicked === undefined || root.hasAttribute("data-busy")) return;
      observer.disconnect();
      done();
    });
    observer.observe(root, { attributeFilter: ["data-busy"] }); // cleared after the frame
  });

  window.stopwatch = null;
  finished.then(async () => {
    const page = performance.now();
    await new Promise((done) => setTimeout(done, 150)); // a graph or chart may be about to draw
    stops.forEach((stop) => stop());
    const changes = watches.flatMap(({ before, frames, look }) => {
      const isFinal = (shown) => JSON.stringify(shown) === JSON.stringify(look());
      return isFinal(before) ? [] : (frames.find(([, shown]) => isFinal(shown))?.[0] ?? page);
    });
    const picture = changes.length ? Math.max(...changes) : page;
    window.stopwatch = { picture: picture - clicked, page: Math.max(page, picture) - clicked };
  });
}
