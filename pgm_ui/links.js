// A link that sets up the page it is on would otherwise leave the visitor at the bottom of it.
if (!window.pgmLabLinks) {
  window.pgmLabLinks = true;
  document.addEventListener("click", (event) => {
    if (event.target.closest('[data-testid="stPageLink"] a')) {
      document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
    }
  }, true);
}
