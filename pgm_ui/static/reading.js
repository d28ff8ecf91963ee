// Answers as people type them: pgm_practice/reading.py, and read_number in numeric.py.
// A test compares the two. Each function throws an Unreadable that says how to write the answer.

export class Unreadable extends Error {}

const BRACKETS = String.raw`[{(\[]([^{}()\[\]]*)[})\]]`;
const WORD = String.raw`[\p{L}\p{N}]`;
const FIRST_SIGN = 0x4e00;
const DECIMAL = /^\s*[+-]?(\d+\.?\d*|\.\d+)(?:e([+-]?\d+))?\s*$/i;

/** @param {string} pattern */
const all = (pattern) => new RegExp(pattern, "gu");

/** @param {string} word */
const whole = (word) => String.raw`(?<![\p{L}\p{N}_])${word}(?![\p{L}\p{N}_])`;

/** @param {string} text */
const plain = (text) =>
  text.normalize("NFKC").toLowerCase().replace(all(whole("and")), " ").replaceAll("φ", "f").replaceAll("_", "");

/**
 * With the unit of its last digit, which a fraction has not, and its significant digits.
 * @param {string} typed
 */
export function readNumber(typed) {
  const text = typed.trim().replace(/[－＋．，／％０-９]/g, (sign) => sign.normalize("NFKC")).replaceAll("−", "-");
  if (!text) throw new Unreadable("Fill in every box.");
  const power = /^(\d{1,3}(?:\.\d{1,3})?) ?\^ ?(\d{1,2})$/.exec(text);
  if (power) return { value: Number(power[1]) ** Number(power[2]), unit: 0, digits: 0 };
  if (/(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)/.test(text)) {
    throw new Unreadable(`In ${text}, the comma could mark thousands or decimals. Use a point or none.`);
  }
  const isPercent = text.endsWith("%");
  const [top, ...below] = text.replace(/%$/, "").replaceAll(",", ".").split("/");
  const [found, bottom] = [DECIMAL.exec(top), below.length ? below.join("/") : "1"];
  if (!found || !DECIMAL.test(bottom) || !Number(bottom)) {
    throw new Unreadable(`${text} is not a number. Type one such as 0.25 or 1/4.`);
  }
  const value = Number(top) / Number(bottom) / (isPercent ? 100 : 1);
  if (value < 0 || !Number.isFinite(value)) {
    throw new Unreadable(`${text} cannot be in a factor: entries are finite numbers, 0 or more.`);
  }
  if (value === 0 && /^[^eE]*[1-9]/.test(top)) throw new Unreadable(`${text} is too small to tell from 0.`);
  if (below.length || /[−－＋．，％]/.test(typed)) return { value, unit: 0, digits: 0 };
  const [units, decimals = ""] = found[1].split(".");
  const exponent = Number(found[2] ?? 0) - decimals.length - (isPercent ? 2 : 0);
  return { value, unit: Number(`1e${exponent}`), digits: (units + decimals).replace(/^0+/, "").length || 1 };
}

/**
 * Makes a reader of short names take any others, by putting one sign for each.
 * @template {string[] | string[][]} Found
 * @param {(typed: string, known: string[]) => Found} read
 * @returns {(typed: string, known: string[]) => Found}
 */
const anyNames = (read) => (typed, known) => {
  const isAlike = [/^[A-Za-z1-9]$/, /^f\d$/].some((form) => known.every((x) => form.test(x)));
  if (isAlike && new Set(known.map((x) => x.toLowerCase())).size === known.length) return read(typed, known);
  const sorted = [...known].sort(); // so that the signs sort as the names do
  const signs = sorted.map((_, k) => String.fromCharCode(FIRST_SIGN + k));
  const longestFirst = [...known].sort((a, b) => b.length - a.length).map((x) => x.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const words = new RegExp(String.raw`(?:${longestFirst.join("|")})(?!${WORD})|δ(?=\d)|${WORD}+`, "giu");
  const text = typed.replace(words, (word) => {
    const name = known.includes(word) ? word : known.findLast((x) => x.toLowerCase() === word.toLowerCase());
    if (name) return signs[sorted.indexOf(name)];
    if (/^(none|no|nothing|0|and|to|δ)$/i.test(word)) return word;
    throw new Unreadable(`There is no ${word.slice(0, 40)} here. Use ${known.join(", ")}.`);
  });
  /** @type {(found: string | (string | string[])[]) => unknown} */
  const named = (found) => (typeof found === "string" ? sorted[signs.indexOf(found)] : found.map(named));
  return /** @type {Found} */ (named(read(text, signs)));
};

export const readNames = anyNames(shortNames);
export const readPairs = anyNames(shortPairs);
export const readSets = anyNames(shortSets);

/**
 * @param {string} typed
 * @param {string[]} known
 */
function shortNames(typed, known) {
  const spellings = new Map(known.flatMap((x) => [x, x.slice(-1)].map((spelling) => [spelling.toLowerCase(), x])));
  const text = known.every((x) => /^\d$/.test(x)) ? plain(typed).replace(/f(?=\d)/g, "") : plain(typed);
  if (/^[ .]*(none|no|nothing|∅|0)[ .]*$/.test(text)) return [];
  const words = text.match(all(known.some((x) => x.length > 1) ? String.raw`f\d|${WORD}` : WORD)) ?? [];
  return words.map((word) => {
    const name = spellings.get(word);
    if (name) return name;
    throw new Unreadable(`There is no ${word.length > 1 ? word : word.toUpperCase()} here. Use ${known.join(", ")}.`);
  });
}

/**
 * A path stands for its steps.
 * @param {string} typed
 * @param {string[]} known
 */
function shortPairs(typed, known) {
  const text = plain(typed).replaceAll("δ", " ");
  if (/[<←↔]/.test(text)) throw new Unreadable("Write each pair from left to right, with a dash between its two ends.");
  const dashed = text.replace(all(String.raw`(?:\s*(?:[-–—−→>]|${whole("to")}))+\s*`), "-");
  const names = shortNames(dashed.replace(all(`(?<=${WORD}-)(${WORD})(?=-${WORD})`), "$1 $1"), known);
  const pairs = names.flatMap((a, k) => (k % 2 ? [] : [[a, names[k + 1]]]));
  if (names.length % 2 || pairs.some(([a, b]) => a === b)) {
    throw new Unreadable("Each pair needs two different ends. Put a comma between pairs.");
  }
  return pairs;
}

/**
 * In brackets, or parted by the strongest of semicolon, bar, comma and space.
 * @param {string} typed
 * @param {string[]} known
 */
function shortSets(typed, known) {
  let text = plain(typed).trim();
  if (all(String.raw`^[{(\[](?:[\s,;]*${BRACKETS})+\s*[})\]]$`).test(text)) text = text.slice(1, -1);
  const pieces = Array.from(text.matchAll(all(BRACKETS)), (found) => found[1]);
  const rest = text.replace(all(BRACKETS), " ");
  if (/[{}()[\]]/.test(rest)) throw new Unreadable("Give each set one pair of brackets, with no set inside another.");
  const strong = [";", "|", "/"].find((sign) => rest.includes(sign) && !pieces.length);
  pieces.push(...rest.split(strong ?? (rest.includes(",") ? "," : /\s+/)));
  const sets = pieces.map((piece) => Array.from(new Set(shortNames(piece, known))).sort()).filter((set) => set.length);
  if (rest === text && !strong && sets.length > 1 && sets.every((set) => set.length === 1)) {
    throw new Unreadable("That could be one set or several. Put braces around each set.");
  }
  return sets;
}
