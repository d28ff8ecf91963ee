// Arrow keys and a presenter's remote press the stepper's buttons. They are caught on their way
// down, since a slider or a select box that was touched last would otherwise keep them.

const BUTTONS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };
const PATIENCE = 3000; // ms to wait for a step before taking the next
const presses = [];
let tabbed = false; // somebody who moves by Tab needs the arrows inside tabs and sliders

function keeps(element, key) {
  const has = (selector) => Boolean(element.closest?.(selector));
  if (has('[role="dialog"], [role="listbox"], [role="combobox"][aria-expanded="true"]')) return true;
  if (has('textarea, [data-testid="stDataFrame"]')) return true;
  if (key.startsWith("Page")) return false;
  return has('input:is([type="text"], [type="number"]):not([role="combobox"])')
    || (tabbed && has('input, [role="tab"], [role="radio"], [role="slider"]'));
}

// One at a time: Streamlit would count two quick clicks on one button as one.
async function takePresses() {
  for (; presses.length; presses.shift()) {
    const button = document.querySelector(`.st-key-stepper .st-key-${presses[0]} button:enabled`);
    const until = performance.now() + PATIENCE;
    button?.click();
    do await new Promise((go) => setTimeout(go, 10));
    while (document.documentElement.hasAttribute("data-busy") && performance.now() < until);
  }
}

document.addEventListener("pointerdown", () => { tabbed = false; }, true);
window.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Tab") tabbed = true;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || !BUTTONS[key]) return;
  if (!document.querySelector(".st-key-stepper") || keeps(target, key)) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.repeat && presses.length) return;
  if (presses.push(BUTTONS[key]) === 1) takePresses();
}, true);
