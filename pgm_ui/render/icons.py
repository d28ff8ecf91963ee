"""Small line drawings, on a square of 16."""

from functools import cache

import htpy as h
from markupsafe import Markup

_PATHS = {
    "first": "M4 3.5v9M12 3.5 7.5 8l4.5 4.5",
    "back": "M10 3.5 5.5 8l4.5 4.5",
    "next": "M6 3.5 10.5 8 6 12.5",
    "last": "M12 3.5v9M4 3.5 8.5 8 4 12.5",
    "play": "M5 3.5v9L12 8z",
    "pause": "M5.5 3.5v9M10.5 3.5v9",
    "undo": "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H6",
    "redo": "m10 3 3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H10",
    "restart": "M3 2.5V6h3.5M3.4 6A5 5 0 1 1 3 9",
    "finish": "M3 4l4 4-4 4M9 4l4 4-4 4",
    "add": "M8 3v10M3 8h10",
    "minus": "M3 8h10",
    "remove": "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
    "close": "m4 4 8 8M12 4l-8 8",
    "download": "M8 2.5V10M5 7l3 3 3-3M3 11v2.5h10V11",
    "upload": "M8 10V2.5M5 5.5l3-3 3 3M3 11v2.5h10V11",
    "link": "M6.5 5h-2a3 3 0 0 0 0 6h2M9.5 5h2a3 3 0 0 1 0 6h-2M5.5 8h5",
    "book": "M8 4.5C6.5 3 4 3 2 3.5v9C4 12 6.5 12 8 13.5c1.5-1.5 4-1.5 6-1v-9C12 3 9.5 3 8 4.5v9",
    "present": "M2.5 3h11v10h-11zM6.5 6v4L10 8z",
    "hint": "M6.5 14h3M6 11.5h4V10a4.2 4.2 0 1 0-4 0z",
    "table": "M2.5 3h11v10h-11zM2.5 6.5h11M6.5 3v10",
    "forward": "M3 8h10M9 4l4 4-4 4",
}


@cache
def icon(name: str) -> Markup:
    if not name:
        return Markup()
    path = h.Element("path")(d=_PATHS[name])
    return Markup(h.svg(".icon", viewBox="0 0 16 16", aria_hidden="true")[path])
