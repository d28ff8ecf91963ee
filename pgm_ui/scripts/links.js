document.addEventListener("click", ({ target }) => {
  // A link that sets up the page it is on would otherwise leave the visitor at the bottom of it.
  if (target.closest('[data-testid="stPageLink"] a')) {
    document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  }
  // Not navigator.clipboard: a classroom's plain HTTP pages do not have it.
  if (target.closest(".st-key-copy_link button")) {
    const link = new URL(location.href);
    link.searchParams.delete("present");
    const fill = (event) => {
      event.clipboardData.setData("text/plain", link.href);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    document.body.classList.toggle("copied", document.execCommand("copy"));
    document.removeEventListener("copy", fill);
  }
}, true);
