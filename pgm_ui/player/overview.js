// Showing a student's progress: in full on the Practice page, and in brief on the home page.

import { advise, isSolved } from "./advice.js";
import { make } from "./dom.js";
import { forget, isSaved, recallAll } from "./records.js";

/** @import {Advice, Course} from "./advice.js" */
/** @import {Attempt} from "./records.js" */

const MOST_MARKS = 12;
const MARKS = { good: ["✓", "solved"], bad: ["✗", "not yet"], shown: ["–", "solution shown"] };
const KEPT = "Your progress is kept in this browser, and nowhere else.";
const NOT_KEPT = "This browser’s storage is blocked or full, so the latest progress will be lost on a reload.";

/**
 * @param {HTMLElement} place
 * @param {Course} course
 */
export function showOverview(place, course) {
  const [attempts, choices, read] = [[...recallAll("question").values()], [...recallAll("choice").values()], recallAll("chapter")];
  const isEmpty = attempts.length + choices.length + read.size === 0;
  const counts = [
    `${course.chapters.filter(({ name }) => read.has(name)).length} of ${course.chapters.length} chapters read`,
    plural(attempts.filter(isSolved).length, "exercise") + " solved",
  ];
  const advice = adviceLine(advise(course, attempts, read));
  if (!place.matches(".in-full")) {
    advice.prepend(element("span", "counts", `${counts.join(", ")}.`));
    return fill(place, isEmpty ? [] : [advice]);
  }
  const atOnce = choices.filter(({ missed }) => !missed).length;
  if (choices.length) counts.push(`${atOnce} of ${plural(choices.length, "chapter question")} right at once`);
  const top = element("div", "line", element("b", "", "Your progress"), element("span", "counts", counts.join(" · ")));
  if (!isEmpty) top.append(clearing(place, course));
  const topics = Array.from(new Set(Object.values(course.kinds).map(({ topic }) => topic)));
  const cards = topics.map((topic) => card(topic, attempts.filter(({ kind }) => course.kinds[kind]?.topic === topic)));
  const legend = Object.values(MARKS).map((words) => words.join(" "));
  const small = element("p", "note", `${cards.length ? `${legend.join(", ")}. ` : ""}${isSaved() ? KEPT : NOT_KEPT}`);
  fill(place, [top, advice, element("div", "topics", ...cards), small]);
}

/**
 * What has not changed stays, and so keeps the focus.
 * @param {HTMLElement} place
 * @param {HTMLElement[]} children
 */
function fill(place, children) {
  if (place.innerHTML !== children.map((child) => child.outerHTML).join("")) place.replaceChildren(...children);
}

/** @param {Advice} advice */
function adviceLine({ reason, links }) {
  const anchors = links.map(({ text, href }) => make("a", { className: "link", href, textContent: text }));
  return element("p", "line advice", element("span", "", reason), ...anchors);
}

/**
 * With a mark for each of the latest questions.
 * @param {string} topic
 * @param {Attempt[]} attempts
 */
function card(topic, attempts) {
  const solved = attempts.filter(isSolved);
  const atOnce = solved.filter(({ missed }) => !missed).length;
  let count = attempts.length ? `${solved.length} of ${attempts.length} solved` : "not tried yet";
  if (atOnce) count += `, ${atOnce} at the first try`;
  const marks = attempts.slice(-MOST_MARKS).map((attempt) => {
    const look = attempt.shown ? "shown" : attempt.solved ? "good" : "bad";
    return element("span", `attempt ${look}`, MARKS[look][0]);
  });
  const title = element("p", "", element("b", "", topic), " ", element("small", "", count));
  return element("div", "stack topic", title, element("p", "", ...marks));
}

/**
 * It asks first. The second click of a double click lands on Keep it.
 * @param {HTMLElement} place
 * @param {Course} course
 */
function clearing(place, course) {
  /** @type {(textContent: string, onclick: () => void) => HTMLElement} */
  const button = (textContent, onclick) => make("button", { type: "button", className: "button", textContent, onclick });
  const done = () => {
    showOverview(place, course);
    (place.querySelector("button") ?? place.querySelector("a"))?.focus();
  };
  const ask = () => {
    const spare = button("No, keep it all", done);
    spare.style.minWidth = `${row.offsetWidth}px`;
    row.replaceChildren(button("Yes, clear it", () => (forget(), done())), spare);
    spare.focus();
  };
  const row = element("span", "clearing", button("Clear progress", ask));
  return row;
}

/**
 * @param {"div" | "p" | "span" | "b" | "small"} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = make(tag, { className });
  made.append(...children);
  return made;
}

/** @type {(n: number, noun: string) => string} */
const plural = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
