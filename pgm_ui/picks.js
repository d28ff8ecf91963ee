export default function ({ setTriggerValue }) {
  if (!window.pgmLabPick) {
    document.addEventListener("click", (event) => {
      const picked = event.target.closest("[data-pick]");
      if (picked) window.pgmLabPick(picked.dataset.pick);
    });
  }
  window.pgmLabPick = (value) => setTriggerValue("pick", value);
}
