// A stopwatch inside the page, from a gesture to the end of the first frame that shows its result.

/** @param {number} start */
async function paintedAfter(start) {
  const root = /** @type {Element} */ (document.querySelector(".pgm"));
  while (root.hasAttribute("data-busy")) {
    await new Promise((changed) => {
      new MutationObserver(changed).observe(root, { attributeFilter: ["data-busy"] });
    });
  }
  await new Promise(requestAnimationFrame); // the graphs are drawn in this frame too
  await new Promise((done) => setTimeout(done));
  Reflect.set(window, "stopwatch", performance.now() - start);
}

export function timeNextClick() {
  Reflect.set(window, "stopwatch", null);
  addEventListener("click", ({ timeStamp }) => paintedAfter(timeStamp), { once: true });
}

/**
 * Make another choice in one of the menus and switches. The model stays.
 * @param {number} which Of the controls, from 0 to 1.
 * @param {number} what Of its choices, likewise.
 */
export function timeSetting(which, what) {
  const selector = "option:not(:checked, :disabled), [aria-pressed=false]";
  const controls = Array.from(document.querySelectorAll(".pgm [data-key]:not([data-key=model])"))
    .filter((control) => control.checkVisibility())
    .map((control) => control.querySelectorAll(`:is(${selector}):not(datalist *)`))
    .filter((choices) => choices.length);
  const choices = controls[Math.floor(which * controls.length)];
  const choice = /** @type {HTMLElement} */ (choices[Math.floor(what * choices.length)]);
  const start = performance.now();
  Reflect.set(window, "stopwatch", null);
  if (choice instanceof HTMLOptionElement) {
    choice.selected = true;
    choice.closest("select")?.dispatchEvent(new Event("change", { bubbles: true }));
  } else {
    choice.click();
  }
  paintedAfter(start);
}
