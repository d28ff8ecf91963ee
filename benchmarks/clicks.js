// Arms a stopwatch for the next click, given the page's graphs. Times are the page's own.
(graphs) => {
  const root = document.documentElement;
  let clicked;
  document.addEventListener("pointerup", (e) => (clicked = e.timeStamp), { capture: true, once: true });

  // Only note what each drawing showed: comparing now would take time from the page.
  const watches = graphs.filter((element) => element.graph).map(({ graph }) => {
    const watch = { graph, before: graph.data, drawings: [] };
    watch.note = () => watch.drawings.push([performance.now(), graph.data]);
    graph.network.on("afterDrawing", watch.note);
    return watch;
  });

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
    await new Promise((done) => setTimeout(done, 150)); // a graph may still be about to draw
    const changes = watches.flatMap(({ graph, before, drawings, note }) => {
      graph.network.off("afterDrawing", note);
      const old = JSON.stringify(before);
      return drawings.find(([, data]) => JSON.stringify(data) !== old)?.[0] ?? [];
    });
    const picture = changes.length ? Math.max(...changes) : page;
    window.stopwatch = { picture: picture - clicked, page: Math.max(page, picture) - clicked };
  });
}
