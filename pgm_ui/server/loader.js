// Streamlit sends this with every reply, so it only fetches the player: all its files at once.

/**
 * @param {string[]} files
 * @param {string} vis
 */
export function loader(files, vis) {
  /** @param {string} href */
  const fetched = (href) =>
    new Promise((onload) => {
      const rel = href.endsWith(".css") ? "stylesheet" : "modulepreload";
      const link = Object.assign(document.createElement("link"), { rel, href, onload });
      document.head.append(link);
      if (rel === "modulepreload") onload(null);
    });
  const address = (/** @type {string} */ path) => new URL(path, document.baseURI).href;
  const adapter = address(files.find((name) => name.endsWith("/streamlit.js")) ?? "");
  const page = /** @type {{pgmPlayer?: Promise<{connect: Function}>}} */ (window);
  page.pgmPlayer ??= Promise.all(files.map(fetched)).then(() => import(adapter));
  return (/** @type {unknown} */ component) => {
    page.pgmPlayer?.then(({ connect }) => connect(component, address(vis)));
  };
}
