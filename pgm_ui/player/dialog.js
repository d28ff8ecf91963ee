// A window over the page: the glossary, the downloads, or the link to copy.

import { all, make, parse, within } from "./dom.js";
import { copy } from "./files.js";

/**
 * @param {HTMLElement} root
 * @param {string} key Of the control that opens it.
 * @param {string} title
 * @param {string} html
 */
export function openDialog(root, key, title, html) {
  root.querySelector("dialog")?.remove();
  const dialog = root.appendChild(make("dialog", { ariaLabel: title }));
  const close = make("button", { className: "close", ariaLabel: "Close", textContent: "×" });
  const inside = dialog.appendChild(make("div", { className: "stack" }));
  inside.append(make("h2", { textContent: title }), parse(html), close);
  dialog.dataset.window = key;
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("input", () => filter(dialog));
  // The second half of the double click that opened it must not take the focus away.
  dialog.addEventListener("mousedown", (event) => event.target === dialog && event.preventDefault());
  dialog.addEventListener("click", ({ target, detail }) => {
    const text = within(target, "pre.text");
    if (text) copy(text);
    if (target === close || (target === dialog && detail < 2)) dialog.close();
  });
  dialog.showModal();
  filter(dialog);
  const link = dialog.querySelector(".if-copied ~ pre.text");
  dialog.classList.toggle("copied", link !== null && copy(link));
}

/**
 * Keep the rows that hold what is typed in the window's filter.
 * @param {HTMLElement} dialog
 */
function filter(dialog) {
  const box = dialog.querySelector(".filter input");
  if (!(box instanceof HTMLInputElement)) return;
  const wanted = box.value.trim().toLowerCase();
  const rows = all(dialog, "tbody tr");
  for (const row of rows) {
    const cells = Array.from(row.children, (cell) => cell.textContent);
    row.hidden = !cells.join(" ").toLowerCase().includes(wanted);
  }
  dialog.classList.toggle("none", rows.every((row) => row.hidden));
}
