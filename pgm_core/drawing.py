"""How a model, a tree or a result shows itself in a notebook.

The library knows nothing of pictures. It asks a painter, which a package offers under the entry
point `pgm_core.painter`, or sets with `paint_with`. Without one, a notebook shows the `repr`.
"""

from collections.abc import Callable

Painter = Callable[[object], str | None]  # gives HTML, if it can draw the thing

_painters: list[Painter] = []


def paint_with(painter: Painter) -> None:
    _painters[:] = [painter]


class Drawable:
    def _repr_html_(self) -> str | None:
        if not _painters:
            from importlib.metadata import entry_points  # slow to import

            for offered in entry_points(group="pgm_core.painter"):
                paint_with(offered.load())
        return _painters[0](self) if _painters else None
