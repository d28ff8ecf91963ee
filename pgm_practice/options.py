"""An answer that is a structure, as a choice among the key and wrong answers."""

from typing import Any

from pgm_blocks.banks import Option, Options
from pgm_practice.draw import Draw
from pgm_practice.part import Part
from pgm_practice.structures import Choice, Links, Messages, Names, OneBox
from pgm_practice.tolerances import feedback

FEWEST = 4  # options, where so many can be found
TRIES = 40


def options(part: Part[Any], draw: Draw) -> Options:
    """The key and what the mistakes give, filled up with near misses, and shuffled."""
    (key,) = part.written(part.key)
    found = {key: Option(key, True)}

    def offer(value: object, said: str = "") -> None:
        (text,) = part.written(value)
        if part.check([text]).wrong:  # another valid tree or schedule would be right too
            found.setdefault(text, Option(text, False, said))

    for mistake, value in part.mistakes.items():
        offer(value, feedback(mistake))
    if isinstance(part, Choice):
        for name in part.names:
            offer(name)
        return Options(part.label, [found[name] for name in part.names])
    if isinstance(part, Names) and "if any" in part.label:  # or its absence would be a clue
        offer(frozenset())
    if isinstance(part, OneBox):
        # Mistakes are varied too, so that the key is not simply what all options are nearest to.
        values = [value for value in (part.key, *part.mistakes.values()) if value]
        for _ in range(TRIES):
            if len(found) < FEWEST and (values or isinstance(part, Names)):
                start = draw.one_of(values or [frozenset(part.names[:1])])
                values.append(_near_miss(part, start, draw))
                offer(values[-1])
    return Options(part.label, draw.shuffled(found.values()))


def _near_miss(part: OneBox[Any], value: Any, draw: Draw) -> Any:
    """Of the same size and shape."""
    if isinstance(part, Messages):  # one message turns round
        i, j = draw.one_of(sorted(value))
        return value - {(i, j)} | {(j, i)}
    if isinstance(part, Links) and part.directed:  # one message is sent at another time
        order = list(value)
        moved = order.pop(draw.between(0, len(order) - 1))
        order.insert(draw.between(0, len(order)), moved)
        return order
    a, b = draw.shuffled(part.names)[:2]
    swapped = _renamed(value, {a: b, b: a})
    return part.read(part.written(swapped)[0])


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, str | int):
        return names.get(str(value), str(value))
    return type(value)(_renamed(x, names) for x in value)
