"""Random gestures with the real mouse and keys. None waits for the page to answer."""

import json

# The middle of one of the elements that are on show, once it is scrolled into view.
PLACE = """([selector, share]) => {
  const shown = [...document.querySelectorAll(`.pgm .sheet :is(${selector})`)].filter(
    (e) => e.checkVisibility() && !e.closest(".topbar, :disabled, [data-key^=save]"),
  );
  const element = shown[Math.floor(share * shown.length)];
  if (!element) return null;
  element.scrollIntoView({ block: "center" });
  const { x, y, width, height } = element.getBoundingClientRect();
  if (!element.graph) return [x + width / 2, y + height / 2];
  const { picture, marks, network } = element.graph;
  const targets = [
    ...(picture.edgeClicks ? picture.edges.map((edge) => marks.button(edge.from, edge.to)) : []),
    ...picture.nodes,
  ].filter(Boolean);
  const at = network.canvasToDOM(targets[Math.floor(share * 9973) % targets.length]);
  return [x + at.x, y + at.y];
}"""
FOCUS_A_MENU = """(share) => {
  const menus = [...document.querySelectorAll(".pgm select:enabled")];
  const menu = menus[Math.floor(share * menus.length)];
  menu?.focus();
  return Boolean(menu);
}"""
# The browser drops a Back if a reply adds to the history in that very moment.
BACK = """() => navigation.canGoBack && new Promise((done) => {
  navigation.addEventListener("currententrychange", () => setTimeout(done), { once: true });
  setTimeout(done, 2000);
  history.back();
})"""
# Undo and the + and − buttons count both clicks of a double click.
ONCE = "[data-send]:not([data-repeats]), [data-pick], .drawing"
ANY = f"{ONCE}, [data-repeats], button[data-go]:not([data-go=play])"
BOXES = "input[autocomplete=off]"
TEXTS = ["2", "0,5", "1/4", "3", "Zoë", "-1", json.dumps("<b>")]


def click(page, rng, selector=ANY, times=1):
    if place := page.evaluate(PLACE, [selector, rng.random()]):
        page.mouse.click(*place, click_count=times, delay=rng.choice([0, 40]))
    return place


def double_click(page, rng):
    click(page, rng, ONCE, 2)


def click_a_graph(page, rng):
    click(page, rng, ".drawing", rng.choice([1, 2]))


def choose(page, rng):
    if page.evaluate(FOCUS_A_MENU, rng.random()):
        page.keyboard.press(rng.choice(["ArrowDown", "ArrowDown", "ArrowUp"]))


def type_text(page, rng, end=""):
    if click(page, rng, BOXES):
        page.keyboard.press("Control+A")
        page.keyboard.type(rng.choice(TEXTS) + end)


def type_and_enter(page, rng):
    type_text(page, rng, "\n")


def type_and_click(page, rng):
    type_text(page, rng)
    click(page, rng)


def page_down(page, rng):
    for _ in range(rng.randint(1, 4)):
        page.keyboard.press("PageDown")


def back(page, rng):
    page.evaluate(BACK)


def reload(page, rng):
    page.reload()
    page.wait_for_selector(".pgm .topbar")  # nobody clicks on a blank page


SINGLE = [double_click, click_a_graph, choose, type_and_enter]  # each makes at most one move
ALL = [*SINGLE, click, click, type_and_click, page_down, back]
