// Turns the blanks of a homework sheet into boxes, keeps what is typed, and saves it as a file.
// The file's format is `Answers` in pgm_lessons/course/homework/stored.py.

const bar = /** @type {HTMLElement} */ (document.querySelector("footer"));
const status = /** @type {HTMLElement} */ (bar.querySelector("p"));
const chooser = /** @type {HTMLInputElement} */ (bar.querySelector("input"));
/** @type {{file: string, head: {sheet: string}, longest: number}} */
const form = JSON.parse(bar.dataset.form ?? "");
const place = `pgm-lab homework ${form.head.sheet}`;

/** @typedef {{read: () => string, write: (text: string) => void}} Box */

/** By question and part. */
const boxes = [...document.querySelectorAll("section.together")].map((question, q) =>
  [...question.querySelectorAll(".blanks")].map((part, p) => boxesOf(part, `q${q + 1}-${p + 1}`)),
);
let handedIn = ""; // the answers in the file that was saved last
let isKept = true;

/**
 * @param {Element} part
 * @param {string} name
 * @returns {Box[]}
 */
function boxesOf(part, name) {
  const title = part.firstElementChild?.textContent ?? "";
  const isChoice = part.matches(".choice");
  const inputs = [...part.querySelectorAll(":scope > span")].map((blank) => {
    const [label, input] = [document.createElement("label"), document.createElement("input")];
    const text = blank.textContent ?? "";
    Object.assign(input, { name, autocomplete: "off", spellcheck: false, autocapitalize: "off" });
    if (isChoice) Object.assign(input, { type: "radio", value: text });
    else Object.assign(input, { maxLength: form.longest, ariaLabel: `${title} ${text}`.trim() });
    label.append(...(isChoice ? [input, text] : [text, input]));
    blank.replaceWith(label);
    return input;
  });
  if (!isChoice) {
    return inputs.map((box) => ({ read: () => box.value, write: (text) => (box.value = text) }));
  }
  Object.assign(part, { role: "radiogroup", ariaLabel: title });
  return [
    {
      read: () => inputs.find((option) => option.checked)?.value ?? "",
      write: (text) => inputs.forEach((option) => (option.checked = option.value === text)),
    },
  ];
}

function answers() {
  return boxes.map((parts) => parts.map((part) => part.map((box) => box.read())));
}

/** @param {string[][][]} typed */
function fill(typed) {
  boxes.forEach((parts, q) =>
    parts.forEach((part, p) => part.forEach((box, k) => box.write(typed[q]?.[p]?.[k] ?? ""))),
  );
}

/** @param {string} [news] */
function tell(news) {
  const open = answers().flatMap((parts, q) => (parts.flat().every((x) => x.trim()) ? [] : q + 1));
  const left = open.length ? `Empty boxes in question ${open.join(", ")}.` : "Every box is filled.";
  let state = isKept
    ? "This browser keeps what you type."
    : "This browser cannot keep what you type: save before you close the page.";
  if (handedIn === JSON.stringify(answers())) state = `Now hand in the download ${form.file}.`;
  else if (handedIn) state = "You have changed an answer: save again.";
  const text = news ?? `${left} ${state}`;
  if (status.textContent !== text) status.textContent = text;
}

function keep() {
  try {
    localStorage.setItem(place, JSON.stringify({ typed: answers(), handedIn }));
  } catch {
    isKept = false;
  }
  tell();
}

function restore() {
  try {
    const kept = JSON.parse(localStorage.getItem(place) ?? "{}");
    fill(kept.typed ?? []);
    handedIn = kept.handedIn ?? "";
  } catch {
    isKept = false;
  }
  tell();
}

function save() {
  const content = { ...form.head, saved: new Date().toISOString(), answers: answers() };
  const file = new Blob([JSON.stringify(content), "\n"], { type: "application/octet-stream" });
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: form.file }).click();
  handedIn = JSON.stringify(content.answers);
  keep();
}

async function open() {
  const file = chooser.files?.[0];
  if (!file) return;
  try {
    const content = JSON.parse(await file.text());
    if (content.sheet !== form.head.sheet || !Array.isArray(content.answers)) throw new Error();
    const isEmpty = !answers().flat(2).join("");
    if (isEmpty || confirm(`Replace what is typed here with the answers in ${file.name}?`)) {
      fill(content.answers);
      keep();
    }
  } catch {
    tell(`${file.name} does not hold answers to this sheet. Nothing was changed.`);
  }
  chooser.value = "";
}

restore();
bar.hidden = false;
document.addEventListener("input", (event) => event.target !== chooser && keep());
addEventListener("storage", (event) => event.key === place && restore()); // from a second tab
bar.querySelector("#save")?.addEventListener("click", save);
bar.querySelector("#open")?.addEventListener("click", () => chooser.click());
chooser.addEventListener("change", open);
