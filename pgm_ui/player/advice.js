// What a student should do next.

/** @import {Attempt} from "./records.js" */

/** @typedef {{name: string, title: string, href: string, kinds: string[]}} Chapter */
/** @typedef {{chapters: Chapter[], kinds: Record<string, {title: string, topic: string}>}} Course */
/** @typedef {{reason: string, links: {text: string, href: string}[]}} Advice */

const RECENT = 20; // questions

/** @param {Attempt} attempt */
export const isSolved = ({ solved, shown }) => solved && !shown;

/**
 * Mend the most frequent recent mistake, or else go on along the chapters and their exercises.
 * @param {Course} course
 * @param {Attempt[]} attempts The oldest first.
 * @param {Map<string, unknown>} read
 * @returns {Advice}
 */
export function advise({ chapters, kinds }, attempts, read) {
  /** @type {(verb: string, kind: string, level: number) => Advice["links"][0]} */
  const exercise = (verb, kind, level) => {
    const seen = new Set(attempts.filter((x) => x.kind === kind && x.level === level).map((x) => x.seed));
    let seed = 1;
    while (seen.has(seed)) seed += 1;
    return { text: `${verb} “${kinds[kind].title}”`, href: `practice?kind=${kind}&level=${level}&seed=${seed}` };
  };

  const worst = commonestMistake(attempts.slice(-RECENT).filter(({ kind }) => Object.hasOwn(kinds, kind)));
  if (worst) {
    const { title, count, kind, level } = worst;
    const teaching = chapters.filter((chapter) => chapter.kinds.includes(kind));
    return {
      reason: `A mistake to mend: “${title}”, ${count > 1 ? `in ${count} recent questions` : "in a recent question"}.`,
      links: [exercise("Try another", kind, level), ...teaching.map((x) => ({ text: `See ${x.title}`, href: x.href }))],
    };
  }
  for (const { name, title, href, kinds: taught } of chapters) {
    if (!read.has(name)) return { reason: "Next:", links: [{ text: `Read ${title}`, href }] };
    const untried = taught.find((kind) => !attempts.some((x) => x.kind === kind));
    if (untried) return { reason: "Next:", links: [exercise("Try", untried, 1)] };
  }
  return { reason: "You have been through everything.", links: [] };
}

/**
 * Solving a later question of its kind at the first try mends a mistake. A tie goes to the latest.
 * @param {Attempt[]} attempts
 */
function commonestMistake(attempts) {
  /** @type {Map<string, {title: string, count: number, kind: string, level: number, at: number}>} */
  const open = new Map();
  for (const attempt of attempts) {
    const { kind, level, at, missed, mistakes } = attempt;
    if (isSolved(attempt) && !missed) open.forEach((x, key) => x.kind === kind && open.delete(key));
    for (const [name, title] of Object.entries(mistakes)) {
      const key = `${kind} ${name}`;
      open.set(key, { title, count: (open.get(key)?.count ?? 0) + 1, kind, level, at });
    }
  }
  return Array.from(open.values()).sort((a, b) => b.count - a.count || b.at - a.at)[0];
}
