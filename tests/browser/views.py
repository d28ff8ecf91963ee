"""A route's views and chapters, as the app lists them. A new lesson needs no entry here."""

from urllib.parse import urlencode

from pgm_lessons.chapters.catalogue import chapters
from tests.browser.actions import settled
from tests.reader import Reader

GO = "(path) => { history.pushState({}, '', path); dispatchEvent(new PopStateEvent('popstate')); }"


def path_of(route, **params):
    return f"/{'' if route == 'home' else route}{'?' if params else ''}{urlencode(params)}"


def views_of(route):
    """A link for each position of the route's switch."""
    switch = Reader(route).control("view")
    return [path_of(route, view=name) for name in switch.options] if switch else [path_of(route)]


def chapter_paths(route):
    own = [chapter for chapter in chapters() if chapter.route == route]
    return [path_of(route, **chapter.link("").params) for chapter in own]


def tour(page, lab, paths):
    """Shows each link of one route in turn. Only the first loads the page."""
    for k, path in enumerate(paths):
        if k == 0:
            page.goto(lab + path)
        else:
            page.evaluate(GO, path)
        settled(page)
        yield path
