// In presentation mode a page is laid out for this many pixels, and enlarged to fill the window.
const SLIDE = [1300, 730];

function measureWindow() {
  const zoom = Math.max(1, Math.min(innerWidth / SLIDE[0], innerHeight / SLIDE[1]));
  document.documentElement.style.setProperty("--slide-zoom", zoom);
}
measureWindow();
window.addEventListener("resize", measureWindow);
