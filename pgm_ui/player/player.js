// The player shows a lesson's frames and steps through them. Only a change of settings, a download
// and the frames that are still missing need its host.

import { Address, NoAddress } from "./address.js";
import { listenToControls } from "./controls.js";
import { openDialog } from "./dialog.js";
import { Figures } from "./figures.js";
import { save } from "./files.js";
import { listenToGrids } from "./grid.js";
import { Presentation } from "./presenting.js";
import { Progress } from "./progress.js";
import { Queue } from "./queue.js";
import { Run } from "./run.js";
import { Screen } from "./screen.js";
import { addLiveRegion } from "./speaking.js";
import { listenToStepping } from "./stepping.js";
import { listenToTyping, sendDrafts } from "./typing.js";

/** @import {Action, Host, Reply, Request} from "./types.js" */

const NOTHING = { query: "", parameter: "", step: 0, last: 0, notices: "" };

export class Player {
  run = new Run(NOTHING);
  #queue = new Queue(() => this.#settle());
  #life = new AbortController();
  /** @type {Partial<Request> | null} The request that is under way. */
  #asking = null;
  #halted = false; // what was typed has been refused, and the visitor has not seen that yet
  #filling = false;

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   * @param {Player} [chapter] The one in which this is a live figure.
   * @param {string} [figure] And its route.
   */
  constructor(root, host, chapter, figure) {
    this.root = root;
    this.host = host;
    this.chapter = chapter;
    this.figure = figure;
    this.signal = this.#life.signal;
    this.address = new (chapter ? NoAddress : Address)(host.parameters);
    this.screen = new Screen(root, host.vis, (action) => this.act(action));
    /** @type {Figures} */
    this.figures = new Figures(this.screen.sheet, (place, route) => new Player(place, host, this, route));
    this.progress = new Progress(this.screen.sheet, this.signal);
    root.classList.toggle("pgm", !chapter);
    root.tabIndex = -1; // a click gives it the keys
    if (!chapter) addLiveRegion(root);
    for (const gesture of ["pointerdown", "keydown"]) {
      addEventListener(gesture, () => (this.#halted = false), { signal: this.signal, capture: true });
    }
    this.pause = listenToStepping(this);
    addEventListener("popstate", this.pause, { signal: this.signal });
    addEventListener("popstate", () => this.reopen(), { signal: this.signal });
    addEventListener("resize", () => this.screen.rest(), { signal: this.signal });
    /** @type {Presentation | undefined} */
    this.presentation = chapter ? undefined : new Presentation(this);
    [listenToControls, listenToTyping, listenToGrids].forEach((listen) => listen(this));
  }

  /** @param {Reply} first */
  start(first) {
    this.#take(first, "replace");
    this.#settle();
  }

  /** @param {string} query */
  async open(query) {
    this.start(await this.#ask({ query }));
  }

  close() {
    this.figures.close();
    this.#life.abort();
    this.pause();
    this.#queue.clear();
    this.screen.graphs.close();
  }

  /**
   * @param {(step: number) => number} move From the step that earlier clicks have led to.
   * @param {boolean} [hurried] Whether more moves are about to follow.
   */
  go(move, hurried = false) {
    this.#after(() => {
      this.run.moveTo(move(this.run.step));
      this.screen.said = "";
      this.screen.withdraw();
      this.address.write(this.run.parameters, hurried ? "soon" : "replace");
      this.draw();
    });
  }

  /** @param {Action} action */
  act(action) {
    this.pause();
    if (action.typed) this.#queue.add(() => this.#perform(action));
    else this.#after(() => this.#perform(action));
  }

  /** @param {() => URL} target Called in its turn, since what was typed may change a link. */
  follow(target) {
    this.pause();
    if (this.chapter) {
      this.chapter.follow(target);
      return;
    }
    this.#after(async () => {
      const { pathname, searchParams } = target();
      if (pathname !== location.pathname) {
        this.host.leave(this.address.complete(pathname, searchParams));
        return;
      }
      const reply = await this.#ask({ query: String(searchParams), arrives: true });
      this.screen.withdraw();
      this.root.scrollIntoView();
      this.root.focus({ preventScroll: true });
      this.#take(reply, "push");
    });
  }

  /**
   * Show what the browser's address says, if that has changed.
   * @param {boolean} [arrives]
   */
  reopen(arrives = false) {
    if (!this.address.hasMoved) return;
    const query = this.address.read();
    this.root.querySelector("dialog")?.close();
    this.#queue.clear();
    this.#queue.add(async () => {
      const reply = await this.#ask({ query, arrives });
      this.screen.withdraw();
      this.#take(reply, "replace");
    });
  }

  /** Tell a server that may have forgotten the visitor where they are. */
  resume() {
    if (!this.#asking) this.#load([this.run.step]);
  }

  draw() {
    if (this.run.frame) this.screen.show(this.run.frame, this.run.page.notices);
    else this.screen.showRefusals();
    this.figures.show();
    this.progress.show();
    this.presentation?.show();
  }

  /**
   * After what has been typed so far, unless that is refused.
   * @param {() => void | Promise<void>} task
   */
  #after(task) {
    sendDrafts(this);
    this.#queue.add(() => (this.#halted ? undefined : task()));
  }

  /** @param {Action} action */
  async #perform({ key, value, window, typed, accepted }) {
    this.address.write(this.run.parameters, "replace");
    this.root.toggleAttribute("data-busy", true);
    const reply = await Promise.resolve(value).then(
      (ready) => this.#ask({ key, value: ready, window }),
      (error) => /** @type {Reply} */ ({ refusal: error.message }),
    );
    if (reply.refusal) {
      this.#halted = Boolean(typed);
    } else {
      accepted?.();
      this.screen.refusals.delete(key);
      if (reply.page && !typed) this.screen.withdraw();
    }
    const before = this.screen.results();
    this.#take(reply, "push", key);
    if (key === "check" && !reply.refusal) this.progress.noteVerdict();
    if (!typed) this.screen.reveal(before);
  }

  /**
   * @param {Reply} reply
   * @param {"push" | "replace"} how
   * @param {string} [key] Of the control that asked.
   */
  #take(reply, how, key = "") {
    if (reply.refusal) this.screen.refusals.set(key, reply.refusal);
    if (reply.file) save(...reply.file);
    if (reply.window) openDialog(this.root, key, ...reply.window);
    if (reply.page) {
      this.run = new Run(reply.page);
      this.run.add(reply);
      this.#filling = true;
      this.screen.said = reply.said ?? "";
      this.presentation?.take(this.run.parameters);
      this.address.write(this.run.parameters, how);
    }
    this.draw();
  }

  /** @param {Partial<Request>} request */
  async #ask(request) {
    this.#asking = request;
    this.#showProgress();
    const where = { query: String(this.run.parameters), location: this.address.page, figure: this.figure };
    const reply = await this.host.send({ ...where, ...request }, this.signal);
    this.#asking = null;
    return reply;
  }

  /** With nothing else to do, load frames ahead: in a batch, once half of them are used up. */
  #settle() {
    if (this.#queue.length || this.signal.aborted) return;
    const { run } = this;
    if (run.frame) this.screen.resetChoices();
    const want = run.missing(run.reach);
    this.#filling = want.length > 0 && (this.#filling || run.missing(run.reach / 2).length > 0);
    this.#showProgress();
    if (this.#filling && !this.#asking && run.page !== NOTHING) this.#load(want);
  }

  /** @param {number[]} want */
  async #load(want) {
    const { run } = this;
    const reply = await this.#ask({ want });
    const wasMissing = !run.frame;
    run.add(reply);
    if (reply.refusal || reply.page) this.#take(reply, "replace");
    else if (wasMissing) this.draw();
    else this.presentation?.show();
    if (!reply.refusal) this.#settle();
  }

  #showProgress() {
    const isAwaited = Boolean(this.#asking && !this.#asking.want) || !this.run.frame;
    this.root.toggleAttribute("data-busy", isAwaited);
    this.root.toggleAttribute("data-loading", this.#filling);
  }
}
