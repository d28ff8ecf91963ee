"""Pressing Download without a browser."""

import csv
import io
from unittest.mock import patch

from pgm_ui.export import menu
from pgm_ui.export.markup import plain
from tests.pages.driver import follow, run


def offered(link, upload=None, **params):
    """The page with its dialog open, and what that lists."""
    app = follow(link, upload, **params)
    with patch.object(menu, "_show", wraps=menu._show) as show:
        run(app.button(key="download").click())
    return app, show.call_args.args[0]


def saved(items, title, label):
    """The first such file of an item with these words in its title."""
    found = (item for item in items if title in plain(item.title))
    return next(file for item in found for file in item.files if file.label == label).write()


def csv_rows(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))
