"""A view's settings: its address, parsed once, and the controls that change it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar
from urllib.parse import parse_qs, urlencode

from pgm_blocks.controls import Change, Params, Select, Toggle, WholeNumber, put
from pgm_blocks.frames import Steps

T = TypeVar("T")
Query = dict[str, tuple[str, ...]]

MOST = 10**9 - 1  # of a whole number in an address


def parse_query(text: str) -> Query:
    return {name: tuple(values) for name, values in parse_qs(text, keep_blank_values=True).items()}


def changed(query: Query, params: Params) -> Query:
    """An empty list is written as one empty value.

    >>> changed({"a": ("1",), "b": ("2",)}, {"a": None, "c": [], "d": 4})
    {'b': ('2',), 'c': ('',), 'd': ('4',)}
    """
    return {
        name: (str(value),) if isinstance(value, str | int) else tuple(value) or ("",)
        for name, value in {**query, **params}.items()
        if value is not None
    }


def query_text(params: Params) -> str:
    return urlencode(changed({}, params), doseq=True, safe=":,")


@dataclass
class Settings:
    """All that a view may depend on. A parameter that makes no sense is dropped as it is read.

    So read parameters in the view itself, and not in its frames, where it would be too late.
    """

    query: Query = field(default_factory=dict)
    memory: Mapping[str, object] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)  # for the top of the page
    rejections: list[str] = field(default_factory=list)  # shown too, if a link was at fault

    def get(self, name: str) -> str | None:
        return self.query[name][-1] if name in self.query else None

    def get_list(self, name: str) -> list[str] | None:
        """A parameter that may be repeated. Given once and empty, it is the empty list."""
        return [value for value in self.query[name] if value] if name in self.query else None

    def carried(self, *names: str) -> Query:
        """Those of these parameters that are set, for a link."""
        return {name: self.query[name] for name in names if name in self.query}

    def recall(self, name: str, kind: type[T]) -> T | None:
        """What an earlier `Change.remember` left on this page: work that no link should carry."""
        found = self.memory.get(name)
        return found if isinstance(found, kind) else None

    def reject(self, name: str, reason: str) -> None:
        given = ", ".join(self.query.get(name, ()))[:80]
        self.rejections.append(f"The link's {name}={given} was left out: {reason}")
        self.query = changed(self.query, {name: None})

    def one_of(self, name: str, options: Sequence[str] | Mapping[str, str], default: str) -> str:
        value = self.get(name)
        if value is not None and value not in options:
            self.reject(name, "it is not one of the choices here.")
            return default
        return default if value is None else value

    def is_on(self, name: str) -> bool:
        return self.one_of(name, ["0", "1"], "0") == "1"

    def whole_number(self, name: str, default: int) -> int:
        given = self.get(name)
        if given is not None and not (given.isdecimal() and len(given) <= len(str(MOST))):
            self.reject(name, "it must be a whole number.")
            return default
        return default if given is None else int(given)

    def position(self, name: str, default: int, last: int) -> int:
        """A place from 0 to the last, which a link may also give as 'last'."""
        return last if self.get(name) == "last" else min(self.whole_number(name, default), last)

    def steps(
        self,
        last: int,
        name: str = "step",
        default: int = 0,
        wording: Callable[[int], str] | None = None,
    ) -> Steps:
        return Steps(name, last, self.position(name, default, last), wording)

    def select(
        self,
        label: str,
        name: str,
        options: Mapping[str, str],
        default: str | None = None,
        resets: Sequence[str] = (),
        look: Literal["menu", "switch", "tabs", "radio"] = "menu",
    ) -> Select:
        """The control of one parameter, whose default is the first option unless given."""
        value = self.one_of(name, options, next(iter(options)) if default is None else default)

        def choose(new: str) -> Change:
            return Change({name: new or None, **dict.fromkeys(resets)})

        return Select(name, label, options, value, choose, look)

    def views(self, options: Mapping[str, str], resets: Sequence[str] = ()) -> Select:
        return self.select("View", "view", options, resets=resets, look="switch")

    def tabs(self, options: Mapping[str, str]) -> Select:
        return self.select("Details", "tab", options, look="tabs")

    def toggle(self, label: str, name: str) -> Toggle:
        return Toggle(name, label, self.is_on(name), lambda on: Change({name: 1 if on else None}))

    def seed(self, default: int, resets: Sequence[str] = ()) -> WholeNumber:
        value = self.whole_number("seed", default)
        others = dict.fromkeys(resets)
        return WholeNumber("seed", "Seed", value, 0, MOST, lambda new: put(seed=new, **others))

    def paged(
        self, total: int, size: int, name: str, first: int = 0, label: str = "Page"
    ) -> tuple[range, WholeNumber | None]:
        """The rows to show, and a pager if there are more. It opens on the row `first`.

        A frame may call this, since a page that does not exist is passed over in silence.
        """
        key, pages = f"{name}_page", -(-total // size)
        given = self.get(key) or ""
        exists = given.isdecimal() and len(given) < 10 and 1 <= int(given) <= pages
        page = int(given) if exists else first // size + 1
        pager = WholeNumber(key, label, page, 1, pages, lambda new: Change({key: new}), "pager")
        return range((page - 1) * size, min(total, page * size)), pager if pages > 1 else None
