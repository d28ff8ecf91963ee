// The player's host in the app. Its other half is pgm_ui/server/adapter.py.

import { make, within } from "./dom.js";
import { Player } from "./player.js";

/** @import {Host, Reply, Request} from "./types.js" */

/**
 * What Streamlit passes each time that the component's data changes.
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {Uint8Array} data
 * @property {string} key
 * @property {(name: string, value: unknown) => void} setStateValue
 */

/** @typedef {{request: Request & {id: string}, asker: AbortSignal, resolve: (reply: Reply) => void}} Pending */

const CONNECTION = "data-test-connection-state";
const PATIENCE = 1000; // ms for which a link to another page waits for the request under way

/** @type {Connection | undefined} */
let current;

/**
 * @param {Component} component
 * @param {string} vis
 */
export function connect(component, vis) {
  const reply = JSON.parse(new TextDecoder().decode(component.data));
  if (current?.component.key === component.key) {
    current.receive(component, reply);
  } else {
    current?.player.close();
    current = new Connection(component, vis);
    current.player.start(reply);
  }
}

/** @implements {Host} */
class Connection {
  parameters = ["embed", "embed_options"];
  /** @type {Map<AbortSignal, Pending>} Each player's newest request, the oldest first. */
  #waiting = new Map();
  /** @type {Pending | undefined} Streamlit carries one at a time. */
  #pending;
  /** @type {(() => void) | undefined} Follows the link that waits. */
  #depart;
  #attempt = 0;

  /**
   * @param {Component} component
   * @param {string} vis
   */
  constructor(component, vis) {
    this.component = component;
    this.vis = vis;
    const root = component.parentElement.appendChild(make("div", {}));
    this.player = new Player(root, this);
    const { signal } = this.player;
    addEventListener("popstate", () => (this.#depart = undefined), { signal, capture: true });

    // A request is lost if it is made while the connection is down.
    const app = within(root, `[${CONNECTION}]`) ?? root;
    const watcher = new MutationObserver(() => {
      if (app.getAttribute(CONNECTION) !== "CONNECTED") return;
      this.#transmit();
      this.player.resume();
    });
    watcher.observe(app, { attributeFilter: [CONNECTION] });
    signal.addEventListener("abort", () => watcher.disconnect());
  }

  /**
   * @param {Component} component
   * @param {Reply & {id: string | null}} reply
   */
  receive(component, reply) {
    this.component = component;
    if (!component.parentElement.contains(this.player.root)) {
      component.parentElement.append(this.player.root);
    }
    const pending = this.#pending;
    if (reply.id === pending?.request.id) {
      this.#waiting.delete(pending.asker);
      // Streamlit would keep an upload's bytes, and send them again with each later click.
      if (pending.request.key === "upload") this.#set({ ...pending.request, value: null });
      if (!pending.asker.aborted) pending.resolve(reply);
      this.#depart?.();
      this.#takeTurns();
    } else if (reply.id === null) {
      this.#transmit(); // the server has started afresh
      this.player.reopen(true);
    }
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} asker
   * @returns {Promise<Reply>}
   */
  send(request, asker) {
    return new Promise((resolve) => {
      this.#waiting.delete(asker);
      this.#waiting.set(asker, { request: { ...request, id: Math.random().toString(36) }, asker, resolve });
      this.#takeTurns();
    });
  }

  /**
   * Streamlit takes it for the browser's Back, and shows that page without a reload. But when a run
   * of this page begins, it writes this page's path into the history: so that run goes first.
   * @param {URL} url
   */
  leave(url) {
    const depart = () => {
      if (this.#depart !== depart || this.player.signal.aborted) return;
      history.pushState({}, "", url);
      dispatchEvent(new PopStateEvent("popstate"));
    };
    this.#depart = depart;
    if (this.#pending) setTimeout(depart, PATIENCE);
    else depart();
  }

  /** Frames that are fetched ahead give way to whatever somebody waits for. */
  #takeTurns() {
    if (this.#depart) return;
    this.#waiting.forEach((_, asker) => asker.aborted && this.#waiting.delete(asker));
    const waiting = Array.from(this.#waiting.values());
    const next = waiting.find(({ request }) => !request.want) ?? waiting[0];
    if (next === this.#pending) return;
    this.#pending = next;
    this.#transmit();
  }

  #transmit() {
    if (this.#pending) this.#set(this.#pending.request);
  }

  /** @param {Request} request */
  #set(request) {
    if (!this.player.address.isHere) return;
    this.#attempt += 1; // Streamlit would not send the same value twice
    this.component.setStateValue("request", { ...request, attempt: this.#attempt });
  }
}
