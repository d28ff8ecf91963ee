// The verdict on an answer: grading.py, numeric.py and structures.py of pgm_practice.
// A test compares the two on every kind of question.

import { Unreadable, readNames, readNumber, readPairs, readSets } from "./reading.js";

/**
 * As exercises.py writes it. The verdicts are HTML.
 * @typedef {object} Exercise
 * @property {Part[]} parts
 * @property {string[]} boxes The keys of all the parts' boxes.
 * @property {Record<string, string>} signs By a box's mark.
 * @property {string} right
 * @property {string} unreadable
 * @property {string} wrong
 * @property {string} unexplained
 * @property {string[]} mistakes
 */

/**
 * The properties after `mistakes` belong to one form each.
 * @typedef {object} Part
 * @property {string} form
 * @property {number} fields
 * @property {string[]} names
 * @property {any} key
 * @property {[mistake: number, value: any][]} mistakes
 * @property {number} slack
 * @property {boolean} mayNormalise
 * @property {Record<string, string>} shown How each name is written.
 * @property {number[][][]} trees All the right ones.
 * @property {Record<number, number[]>} neighbours
 * @property {number[][]} sent
 * @property {number[]} wanted The cliques to inform.
 */

/** @typedef {{wrong?: number[], unreadable?: number[], remark?: string, fits?: number[]}} Check */
/** @typedef {{outcome: "right" | "wrong" | "unreadable", checks: Check[], mistake?: number}} Verdict */
/** @typedef {ReturnType<typeof readNumber>} Typed */

const TOLERANCE = 1e-9;

/**
 * @param {Exercise} exercise
 * @param {string[][]} answer
 * @returns {Verdict}
 */
export function grade({ parts, mistakes }, answer) {
  const checks = parts.map((part, p) => (part.form === "Numbers" ? checkNumbers : checkBox)(part, answer[p]));
  if (checks.some((check) => check.unreadable)) {
    return { outcome: "unreadable", checks: checks.map((check) => (check.unreadable ? check : {})) };
  }
  if (!checks.some((check) => check.wrong?.length)) return { outcome: "right", checks };
  const explained = (/** @type {number} */ m) =>
    checks.filter((c, p) => (parts[p].mistakes.some(([n]) => n === m) ? c.fits?.includes(m) : !c.wrong?.length)).length;
  const suspects = Array.from(mistakes.keys()).filter((m) => checks.some((c) => c.wrong?.length && c.fits?.includes(m)));
  return { outcome: "wrong", checks, mistake: suspects.sort((a, b) => explained(b) - explained(a))[0] };
}

/**
 * @template T
 * @param {() => T} read
 */
function tried(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
}

/**
 * @param {Part} part
 * @param {string[]} texts
 * @returns {Check}
 */
function checkNumbers(part, texts) {
  const read = texts.map((text) => tried(() => readNumber(Math.max(...part.key) < 1000 ? text.replaceAll(",", ".") : text)));
  const problem = read.find((x) => x instanceof Unreadable);
  if (problem) return { unreadable: read.flatMap((x, k) => (x instanceof Unreadable ? [k] : [])), remark: problem.message };
  const typed = /** @type {Typed[]} */ (read);
  const [wrong, key] = nearest(part, typed, part.key);
  const fits = part.mistakes.filter(([, values]) => !nearest(part, typed, values)[0].length).map(([m]) => m);
  const isCoarse = wrong.every((k) => typed[k].unit < 1 && isRounded(typed[k], key[k]));
  if (wrong.length && isCoarse && !fits.length) return { unreadable: wrong, remark: "Give at least two significant digits." };
  if (!wrong.length || key.length === 1) return { wrong, fits };
  return { wrong, fits, remark: `${wrong.length} of the ${key.length} entries ${wrong.length === 1 ? "is" : "are"} wrong.` };
}

/** @param {number[]} values */
const sum = (values) => values.reduce((a, b) => a + b, 0);

/**
 * The wrong entries under the form of the table that has the fewest, and that form.
 * @param {Part} part
 * @param {Typed[]} typed
 * @param {number[]} values
 */
function nearest({ mayNormalise, slack }, typed, values) {
  const forms = mayNormalise && sum(values) ? [values, values.map((x) => x / sum(values))] : [values];
  const tries = forms.map((form) => {
    const isDistribution = Math.abs(sum(form) - 1) <= TOLERANCE;
    const misses = typed.flatMap((t, k) => {
      const isFine = isRounded(t, form[k]) && (t.digits >= 2 || (isDistribution && t.unit <= 0.01));
      return Math.abs(t.value - form[k]) > slack * form[k] && !isFine ? [k] : [];
    });
    return [misses, form];
  });
  return tries.sort(([a], [b]) => a.length - b.length)[0];
}

/**
 * @param {Typed} typed
 * @param {number} truth
 */
function isRounded({ value, unit }, truth) {
  const [gap, noise] = [truth - value, TOLERANCE * truth];
  return Math.abs(gap) <= unit / 2 + noise || (gap > 0 && gap < unit - noise && unit - noise < 0.5);
}

/**
 * @param {Part} part
 * @param {string[]} texts
 * @returns {Check}
 */
function checkBox(part, [typed]) {
  const text = typed.trim() || (part.form === "Names" ? "none" : "");
  if (!text) return { unreadable: [0], remark: "Answer every part." };
  const [read, fault] = FORMS[part.form];
  const value = tried(() => read(text, part.names));
  if (value instanceof Unreadable) return { unreadable: [0], remark: value.message };
  const fits = part.mistakes.filter(([, gives]) => same(gives, value)).map(([m]) => m);
  const remark = fault(value, part);
  return remark === undefined ? { fits } : { wrong: [0], remark, fits };
}

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Sorted, with no member twice.
 * @template T
 * @param {T[]} members
 */
const asSet = (members) => members.filter((x, k) => members.findIndex((y) => same(x, y)) === k).sort();

/** @type {(members: unknown[], others: unknown[]) => number} */
const notIn = (members, others) => members.filter((x) => !others.some((y) => same(x, y))).length;

/** @type {(sets: string[][]) => string} */
const setsText = (sets) => sets.map((set) => `{${set.join(", ")}}`).join(" ");

/** @type {(sign: string) => (pairs: string[][]) => string} */
const pairsText = (sign) => (pairs) => pairs.map((pair) => pair.join(sign)).join(", ");

/** @type {(items: unknown[]) => string} */
const joined = (items) => [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" and ");

/** @type {(text: string, names: string[]) => string[][]} */
const readEdges = (text, names) => asSet(readPairs(text, names).map((pair) => pair.sort()));

/** @typedef {(value: any, part: Part) => string | undefined} Fault Nothing for a right answer. */

/**
 * @param {(value: any, part: Part) => string} written
 * @returns {Fault}
 */
const tally = (written) => (value, part) => {
  const counts = Object.entries({ wrong: notIn(value, part.key), missing: notIn(part.key, value) });
  const said = counts.filter(([, n]) => n).map(([word, n]) => `${n} ${word}`);
  return said.length ? `Read as ${written(value, part) || "none"}: ${said.join(" and ")}.` : undefined;
};

/**
 * Whatever an answer leaves out stands alone.
 * @param {string} text
 * @param {string[]} names
 */
function readPartition(text, names) {
  const sets = readSets(text, names);
  const named = sets.flat();
  const twice = named.find((x, k) => named.indexOf(x) < k);
  if (twice) throw new Unreadable(`The name ${twice} appears twice; each may appear only once.`);
  return asSet([...sets, ...names.filter((x) => !named.includes(x)).map((x) => [x])]);
}

/** @type {Fault} */
function partitionFault(value, { key }) {
  if (same(value, key)) return undefined;
  return `Read as ${setsText(value)}. Right so far: ${value.length - notIn(value, key)} of these ${value.length}.`;
}

/** @type {Fault} */
function treeFault(edges, { trees, names }) {
  if (trees.some((tree) => same(tree, edges))) return undefined;
  if (edges.length !== names.length - 1) return `A tree on ${names.length} cliques has ${names.length - 1} edges.`;
  return "These edges have a cycle, or the cliques that hold some variable are not connected.";
}

/** @type {Fault} */
function scheduleFault(messages, { neighbours, sent, wanted }) {
  const informed = new Set(sent.map(String));
  const unheard = (/** @type {number} */ i) => neighbours[i].filter((k) => !informed.has(`${k},${i}`));
  for (const [n, [i, j]] of messages.entries()) {
    if (!neighbours[i].includes(j)) return `Cliques ${i} and ${j} are not neighbours, and messages travel along edges.`;
    const awaited = unheard(i).filter((k) => k !== j);
    if (awaited.length) return `Message ${n + 1}, ${i}→${j}, is too early: clique ${i} still waits for ${joined(awaited)}.`;
    informed.add(`${i},${j}`);
  }
  const left = wanted.filter((i) => unheard(i).length);
  return left.length ? `Each of these is ready in its turn. Still uninformed: ${joined(left)}.` : undefined;
}

/** @type {Record<string, [read: (text: string, names: string[]) => unknown, fault: Fault]>} */
const FORMS = {
  Choice: [(text) => text, (value, { key }) => (value === key ? undefined : "")],
  Names: [
    (text, names) => asSet(readNames(text, names)),
    tally((value, { shown }) => value.map((/** @type {string} */ x) => shown[x]).join(", ")),
  ],
  Messages: [(text, names) => asSet(readPairs(text, names)), tally(pairsText("→"))],
  Sets: [(text, names) => asSet(readSets(text, names)), tally(setsText)],
  Edges: [readEdges, tally(pairsText("–"))],
  Partition: [readPartition, partitionFault],
  Tree: [(text, names) => readEdges(text, names).map((edge) => edge.map(Number)), treeFault],
  Schedule: [(text, names) => readPairs(text, names).map((pair) => pair.map(Number)), scheduleFault],
};
