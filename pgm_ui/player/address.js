// The browser's address. A step rewrites it, and a change of settings adds to the history.

const REST = 200; // ms; browsers refuse to rewrite it as often as a dragged slider would

export class Address {
  #timer = 0;
  #path = location.pathname;
  #written = location.search;

  /** @param {string[]} hosts The host's own parameters, which stay as they are. */
  constructor(hosts) {
    this.hosts = hosts;
  }

  /** Without any parameters. */
  get page() {
    return location.origin + this.#path;
  }

  /** Whether the browser is still on this player's page. */
  get isHere() {
    return location.pathname === this.#path;
  }

  /** Whether somebody else has changed its parameters. */
  get hasMoved() {
    return this.isHere && location.search !== this.#written;
  }

  /** The lesson's parameters, as the browser has them now. */
  read() {
    clearTimeout(this.#timer);
    this.#written = location.search;
    const parameters = new URLSearchParams(location.search);
    this.hosts.forEach((name) => parameters.delete(name));
    return String(parameters);
  }

  /**
   * @param {URLSearchParams} parameters
   * @param {"push" | "replace" | "soon"} how
   */
  write(parameters, how) {
    clearTimeout(this.#timer);
    if (how === "soon") {
      this.#timer = setTimeout(() => this.write(parameters, "replace"), REST);
      return;
    }
    const url = this.complete(location.pathname, parameters);
    if (!this.isHere || url.search === location.search) return;
    history[how === "push" ? "pushState" : "replaceState"](history.state, "", url);
    this.#written = location.search;
  }

  /**
   * With the host's parameters too.
   * @param {string} path
   * @param {URLSearchParams} parameters
   */
  complete(path, parameters) {
    const now = Array.from(new URLSearchParams(location.search));
    const hosts = now.filter(([name]) => this.hosts.includes(name));
    const url = new URL(path, location.href);
    const query = String(new URLSearchParams([...parameters, ...hosts]));
    url.search = query.replaceAll("%3A", ":").replaceAll("%2C", ",");
    return url;
  }
}

/** A live figure's. Its settings last only while its chapter is open. */
export class NoAddress extends Address {
  get hasMoved() {
    return false;
  }

  write() {}
}
