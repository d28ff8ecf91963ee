// The player's host without a server. It answers from what recording.py has recorded.
// Its addresses have the step, `choice` for a run other than the first, and a figure's `recording`.

import { Answering } from "./answering.js";
import { unpack } from "./unpacking.js";

/** @import {Host, Reply, Request} from "../player/types.js" */
/** @import {Exercise} from "./grading.js" */

/**
 * @typedef {object} Recording
 * @property {RecordedRun[]} runs
 * @property {Record<string, Move>[]} moves Each by a control's key and value, as JSON.
 * @property {Record<string, string>} parts
 */

/**
 * One choice of settings. The steps that it has no frame for are those of the first run.
 * @typedef {object} RecordedRun
 * @property {string} parameter
 * @property {number} last
 * @property {string} notices
 * @property {Record<string, {skeleton: string, waits: boolean, moves: number}>} frames
 * @property {number} [question] The run that has this one's exercise.
 * @property {Exercise} [exercise]
 */

/** @typedef {{run?: number, step?: number, said?: string, refusal?: string}} Move */

/** @implements {Host} */
export class Recorded {
  /** @type {string[]} */
  parameters = [];
  vis = "pgm-lab/vis-network.js";
  /** @type {Map<string, Promise<Recording>>} */
  #recordings = new Map();
  /** @type {WeakMap<AbortSignal, Map<Exercise, Answering>>} Each player's work on each question. */
  #work = new WeakMap();

  /** @param {{recording?: string, step?: number, top?: string}} view That of the page, if it is one. */
  constructor(view) {
    this.view = view;
  }

  /** @param {URL} url */
  leave(url) {
    location.assign(url);
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} asker
   * @returns {Promise<Reply>}
   */
  async send(request, asker) {
    try {
      if (request.key === "glossary") return { window: JSON.parse(await unpack("glossary")) };
      const query = new URLSearchParams(request.query);
      const name = request.figure ? query.get("recording") : this.view.recording;
      return name ? this.#answer(await this.#recording(name), query, request, asker) : {};
    } catch (error) {
      return { refusal: error instanceof Error ? error.message : String(error) };
    }
  }

  /** @param {string} name */
  #recording(name) {
    const recording = this.#recordings.get(name) ?? unpack(name).then(JSON.parse);
    this.#recordings.set(name, recording);
    return recording;
  }

  /**
   * @param {Recording} recording
   * @param {URLSearchParams} query
   * @param {Request} request
   * @param {AbortSignal} asker
   * @returns {Reply}
   */
  #answer({ runs, moves, parts }, query, { key, value, want, figure }, asker) {
    let choice = place(query.get("choice"), 0, runs.length - 1);
    let step = place(query.get(runs[choice].parameter), this.view.step ?? 0, runs[choice].last);
    if (!want && !(step in runs[choice].frames)) choice = 0;
    let said;
    if (key === "present") {
      query.set("present", "1");
    } else if (key && !this.#answering(runs, choice, asker)?.take(key, value)) {
      const move = moves[runs[choice].frames[step].moves][JSON.stringify([key, value ?? null])];
      if (move?.run === undefined) return { refusal: move?.refusal };
      [choice, step, said] = [move.run, move.step ?? step, move.said];
    }

    const { parameter, last, notices, frames: own } = runs[choice];
    const top = figure ? "" : (this.view.top ?? "");
    /** @type {Reply["frames"]} */
    const frames = {};
    for (let k = 0; k <= last; k++) {
      const { skeleton, waits } = own[k] ?? runs[0].frames[k];
      frames[k] = { skeleton: top + skeleton, waits };
    }
    const reply = this.#answering(runs, choice, asker)?.shown(frames[0], parts) ?? { frames, parts };
    if (want) return reply;
    query.delete("choice");
    if (choice) query.set("choice", String(choice));
    if (parameter) query.set(parameter, String(step));
    return { ...reply, said, page: { query: String(query), parameter, step, last, notices } };
  }

  /**
   * @param {RecordedRun[]} runs
   * @param {number} choice
   * @param {AbortSignal} asker
   */
  #answering(runs, choice, asker) {
    const exercise = runs[runs[choice].question ?? -1]?.exercise;
    if (!exercise) return undefined;
    const work = this.#work.get(asker) ?? new Map();
    this.#work.set(asker, work);
    if (!work.has(exercise)) work.set(exercise, new Answering(exercise));
    return /** @type {Answering} */ (work.get(exercise));
  }
}

/**
 * From 0 to the last.
 * @param {string | null} text
 * @param {number} usual
 * @param {number} last
 */
function place(text, usual, last) {
  if (text === "last") return last;
  return Math.min(/^\d+$/.test(text ?? "") ? Number(text) : usual, last);
}
