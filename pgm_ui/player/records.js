// A student's progress, as their browser stores it. docs/practice.md describes the format.
// Each record has a key of its own, so that two tabs never write over each other's.

/**
 * @typedef {object} Attempt On one question.
 * @property {string} kind
 * @property {number} level
 * @property {number} seed
 * @property {boolean} solved
 * @property {boolean} missed Whether a wrong answer came first.
 * @property {boolean} shown Whether the solution was opened first.
 * @property {Record<string, string>} mistakes The titles, by name.
 * @property {number} at When it last changed, in milliseconds since 1970.
 */

/** @typedef {{question: Attempt, choice: {solved: boolean, missed: boolean, at: number}, chapter: {at: number}}} Sorts */

const FAMILY = "pgm-progress:";
const PREFIX = `${FAMILY}1:`; // with the version
const MARKS = { solved: "boolean", missed: "boolean", at: "number" };
const SHAPES = {
  question: { ...MARKS, kind: "string", level: "number", seed: "number", shown: "boolean", mistakes: "object" },
  choice: MARKS,
  chapter: { at: "number" },
};

/** @type {Map<string, string>} What the browser would not store lasts until the page is closed. */
const unsaved = new Map();

export const isSaved = () => unsaved.size === 0;

/**
 * @template {keyof Sorts} Sort
 * @param {Sort} sort
 * @param {string} name
 * @returns {Sorts[Sort] | undefined} Nothing for a damaged one.
 */
export function recall(sort, name) {
  const key = `${PREFIX}${sort}:${name}`;
  try {
    const record = JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "");
    const fits = Object.entries(SHAPES[sort]).every(([x, type]) => typeof record[x] === type && record[x] !== null);
    return fits ? record : undefined;
  } catch {
    return undefined;
  }
}

/**
 * By name, the oldest first.
 * @template {keyof Sorts} Sort
 * @param {Sort} sort
 * @returns {Map<string, Sorts[Sort]>}
 */
export function recallAll(sort) {
  const start = `${PREFIX}${sort}:`;
  /** @type {[string, Sorts[Sort]][]} */
  const found = [];
  for (const key of [...storedKeys(), ...unsaved.keys()]) {
    const record = key.startsWith(start) && recall(sort, key.slice(start.length));
    if (record) found.push([key.slice(start.length), record]);
  }
  return new Map(found.sort(([, a], [, b]) => a.at - b.at));
}

/**
 * @template {keyof Sorts} Sort
 * @param {Sort} sort
 * @param {string} name
 * @param {Omit<Sorts[Sort], "at">} record
 */
export function keep(sort, name, record) {
  const [key, text] = [`${PREFIX}${sort}:${name}`, JSON.stringify({ ...record, at: Date.now() })];
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/** Of every version. */
export function forget() {
  unsaved.clear();
  storedKeys().forEach((key) => localStorage.removeItem(key));
}

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(FAMILY));
  } catch {
    return [];
  }
}
