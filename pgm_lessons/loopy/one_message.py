"""One message from a factor to a variable, worked out in each sweep."""

from collections.abc import Callable, Iterator

from pgm_blocks.content import Columns, Formula, Item, Notice, Panel, Row, Sentence, note
from pgm_blocks.controls import Change, Select, put
from pgm_blocks.frames import Frame
from pgm_blocks.tables import Column, Factors, compact_table
from pgm_blocks.text import Rich, bold, capped, literal, series, sub, tex, tex_list
from pgm_core import Factor
from pgm_core.explain.loopy_history import History, Update
from pgm_lessons.graphs.beliefs import cut
from pgm_lessons.loopy.picture import cluster_graph
from pgm_lessons.settings import Settings

MOST_INPUTS = 2  # tables in one product
LEGEND = [("now", "this message")]
_NEW = r"\text{new}"


def worked_out(s: Settings, run: History) -> Callable[[int], Frame]:
    senders = {str(f.name): f for f in run.model.factors if f.scope}
    if not senders:
        return lambda _: Frame([Notice("No factor has a variable, so there is no message.")])
    first = next((name for name, f in senders.items() if len(f.scope) > 1), next(iter(senders)))
    sender = s.select("From", "factor", {name: name for name in senders}, first, resets=["to"])
    phi = senders[sender.chosen]
    receiver: Select = s.select("To", "to", {x: x for x in phi.scope}, phi.scope[-1])
    x = receiver.chosen

    def choose(a: str, b: str) -> Change:
        factor, variable = sorted([a, b])
        return put(factor=factor[1:], to=variable[1:])

    def frame(step: int) -> Frame:
        graph = cluster_graph(run, step, x, [(sender.chosen, x)], LEGEND, sender.chosen)
        graph.on_edge = choose
        working = _update(run, step, phi, x) if step else _start(run, phi, x)
        body = [_sentence(run, step, phi, x), Columns([graph, Panel([*working], "update")])]
        return Frame(body, [sender, receiver])

    return frame


def _sentence(run: History, step: int, phi: Factor, x: str) -> Sentence:
    name, others = f"φ = {bold(phi.name)}", [y for y in phi.scope if y != x]
    if not step:
        return Sentence(
            f"Follow the message δ from the factor {name} to {bold(x)}, or click another edge. "
            "Before the first sweep it prefers no state."
        )
    if not others:
        return Sentence(
            f"**Sweep {step:,}.** The factor {name} has no other variable to hear from, so it "
            f"always tells {bold(x)} the same: its own table, normalised."
        )
    return Sentence(
        f"**Sweep {step:,}.** The factor {name} weighs its table by the message from "
        f"{series(others, 4)}, sums {'that variable' if len(others) == 1 else 'those'} out, and "
        f"tells {bold(x)}. What {literal(x)} itself has said is left out."
    )


def _start(run: History, phi: Factor, x: str) -> Iterator[Item]:
    yield _formula(phi, x)
    yield Row([_table(phi, x, run.message(0, (str(phi.name), x)), _delta("φ", x))], "equation")
    yield note("The sign ∝ means: compute the right side, then divide by its sum.")


def _update(run: History, step: int, phi: Factor, x: str) -> Iterator[Item]:
    update = run.update(step, phi, x)
    heard = list(update.incoming.items())
    row: list[Item] = [f"{len(heard) - MOST_INPUTS} more δ ×"] if len(heard) > MOST_INPUTS else []
    for y, delta in heard[:MOST_INPUTS]:
        row += [compact_table(_delta(y, "φ"), delta, "in"), "×"]
    yield _formula(phi, x)
    yield Row([*row, _table(phi, x, update.new, "⇒ new")], "equation")
    if heard:
        y = heard[0][0]
        also = ", times the evidence on it" if y in run.graph.evidence else ""
        yield note(
            f"{_delta(y, 'φ')} is the product of what the other factors told {literal(y)} in the "
            f"last sweep{also}. Multiply matching cells, add up each row, and normalise."
        )
    yield from _mixing(update, run.damping, x)


def _mixing(update: Update, damping: float, x: str) -> Iterator[Item]:
    kept = rf"{1 - damping:g} \cdot \text{{new}} + {damping:g} \cdot \text{{old}}"
    columns = [
        Column("old", update.old, "in"),
        Column("new", update.new),
        Column(_delta("φ", x), update.sent, "out"),
    ]
    yield Formula(rf"\delta_{{\phi \to {tex(x)}}} \leftarrow {kept if damping else _NEW}")
    yield Factors(update.sent.variables, columns, range(min(update.sent.size, 4)), title="Damping")
    if not damping:
        yield note("Without damping, the new message replaces the old one.")
    elif not update.new.values.all():
        yield note("A state that the new message rules out goes to 0 at once.")


def _formula(phi: Factor, x: str) -> Formula:
    others = [y for y in phi.scope if y != x]
    terms = capped([rf"\delta_{{{tex(y)} \to \phi}}" for y in others], 3, r"\ldots")
    total = rf"\sum\nolimits_{{{tex_list(others, 3)}}}" if others else ""
    product = r" \cdot ".join([r"\phi", *terms])
    return Formula(rf"\textstyle {_NEW}({tex(x)}) \propto {total} {product}")


def _table(phi: Factor, x: str, result: Factor, head: Rich) -> Factors:
    columns = [Column("φ", phi), Column(head, result, "out")]
    return Factors(result.variables, columns, range(min(result.size, 4)), 4, title=_delta("φ", x))


def _delta(sender: str, receiver: str) -> Rich:
    return sub("δ", f"{cut(sender)}→{cut(receiver)}")
