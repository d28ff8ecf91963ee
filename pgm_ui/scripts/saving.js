// Only the browser can draw a Vega chart. The Download dialog holds a hidden copy of each, and
// these buttons save that copy without a trip to the server.
{
  const drawn = async (row) => {
    while (row.isConnected) {
      const svg = row.querySelector("svg.marks:has(.role-mark > *)");
      if (svg) return svg;
      await new Promise(requestAnimationFrame);
    }
  };

  // Vega's background is a style, which only browsers would paint.
  const asSvg = (svg) => {
    const copy = svg.cloneNode(true);
    const paper = document.createElementNS(svg.namespaceURI, "rect");
    Object.entries({ width: "100%", height: "100%", fill: "#ffffff" }).forEach((pair) => paper.setAttribute(...pair));
    copy.prepend(paper);
    return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
  };

  const asPng = async (svg) => {
    const image = new Image();
    image.src = URL.createObjectURL(asSvg(svg));
    await image.decode();
    const canvas = new OffscreenCanvas(3 * image.width, 3 * image.height);
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    return canvas.convertToBlob();
  };

  document.addEventListener("click", async (event) => {
    const button = event.target.closest('[class*="st-key-save_chart"] button');
    if (!button) return;
    event.stopPropagation();
    const row = button.closest('[class*="st-key-offer"]');
    const suffix = button.closest('[class*="st-key-save_chart_png"]') ? "png" : "svg";
    const svg = await drawn(row);
    if (!svg) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await (suffix === "png" ? asPng : asSvg)(svg));
    link.download = `${row.querySelector("[data-name]").dataset.name}.${suffix}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }, true);
}
