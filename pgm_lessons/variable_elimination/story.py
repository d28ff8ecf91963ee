"""One run, step by step: the question, the evidence, each elimination, the answer, the tree."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from pgm_blocks.charts import Bars, Card
from pgm_blocks.content import Blocks, Columns, Figures, Formula, Row, Sentence, Stack, Text
from pgm_blocks.controls import Change, Link, put
from pgm_blocks.frames import Frame, View
from pgm_blocks.graph import Graph
from pgm_blocks.tables import Line, listing
from pgm_blocks.text import Rich, bold, capped, entry, literal, plural, series, span
from pgm_core import CliqueTree, PgmError
from pgm_core.explain import elimination_trace as explain
from pgm_core.factors.factor import table_size
from pgm_core.factors.model import equations
from pgm_core.inference.variable_elimination import Plan
from pgm_core.limits import count
from pgm_lessons.cache import cached
from pgm_lessons.settings import Settings
from pgm_lessons.variable_elimination import details, notation, pictures, question, tables
from pgm_lessons.variable_elimination.notation import Name
from pgm_lessons.variable_elimination.question import Question

MOST_CHIPS, VARIABLES, REDUCED = 9, 10, 3
CHIP_LETTERS = 130
TREE_AND_LIST, ROW_HEIGHT = 400, 24  # pixels


def view(s: Settings, q: Question) -> View:
    story = Story(s, q)
    below = details.rounds(s, q, story.run.plan, story.names)

    def frame(step: int) -> Frame:
        body = Stack(story.scene(step), "elimination")
        return Frame([body], details=below(step - story.opening))

    return View(frame, s.steps(story.end, wording=story.title))


class Story:
    """The scenes. Here k counts the plan's steps from 0. The page calls them rounds, from 1."""

    def __init__(self, s: Settings, q: Question) -> None:
        self.s, self.q, self.run = s, q, question.traced(q)
        plan = self.run.plan
        self.steps, self.last = plan.steps, len(plan.steps) - 1
        self.order = [str(step.variable) for step in plan.steps[:-1]]
        self.names, self.users = notation.of_tables(q, plan), explain.users(plan)
        self.spent = list(accumulate(cost.operations for cost in explain.step_costs(plan)))
        self.enumeration = explain.enumeration_cost(plan)
        self.opening = 2 if q.evidence else 1
        self.end = self.opening + self.last + bool(self.order)

    def scene(self, scene: int) -> Blocks:
        k = scene - self.opening
        if k < 0:
            return self.evidence() if scene else self.question()
        if k < self.last:
            return self.elimination(k)
        return self.answer() if k == self.last else self.tree()

    def title(self, scene: int) -> str:
        k = scene - self.opening
        if k < 0:
            return "The evidence" if scene else "The question"
        if k < self.last:
            return f"Round {k + 1:,} of {self.last:,}"
        return "The answer" if k == self.last else "The tree"

    def question(self) -> Blocks:
        q, model = self.q, self.q.model
        found = series(equations(dict(q.evidence)), 3)
        text = f"What is **{notation.asked(q).text}**"
        if not (q.query or q.evidence):
            text = "What do all the assignments' weights add up to"
        text += f", where the evidence e is {found}? " if q.evidence else "? "
        text += f"The model is a product of {plural(len(model.factors), 'table')}, its factors. "
        if self.order:
            text += (
                "To multiply them all at once is called enumeration. We avoid that, and sum out "
                f"{series(self.order, 5)}, one in each round."
            )
        sizes = {
            "entries in the factors": sum(f.size for f in model.factors),
            "in their product, the joint": table_size(model.variables.values()),
        }
        figures = Figures([(count(n), what) for what, n in sizes.items()])
        names = [(notation.of_factor(f, {}), False) for f in model.factors[:MOST_CHIPS]]
        pool = _chips(names, len(model.factors))
        graph = self._clickable(pictures.network(q), 0)
        return [Sentence(text, figures), _beside(graph, [pool, *self._variables()])]

    def evidence(self) -> Blocks:
        q, seen, n = self.q, self.q.seen, len(self.q.model.factors)
        changed = [i for i, f in enumerate(q.model.factors) if seen.keys() & f.scope]
        added = range(n, len(self.run.plan.factors))
        text = ""
        if seen:
            text = (
                f"**Reduce** each factor that holds {series(seen, 4)}: keep only the entries that "
                "agree with the evidence. An observed variable needs no sum. "
            )
        if added:
            new = ", ".join(capped([self.names[i].text for i in added], 3))
            text += f"The evidence joins the factors as {new}, a weight for each state."
        gallery = [*changed, *added]
        is_narrow = all(len(self.names[i].text) < notation.LONGEST for i in gallery)
        shown, pager = self.s.paged(len(gallery), REDUCED if is_narrow else 1, "reduced")
        small = [
            tables.reduction(q.model.factors[i], seen)
            if i < n
            else tables.weights(self.run.tables[i], self.names[i])
            for i in (gallery[k] for k in shown)
        ]
        graph = self._clickable(self._remaining(0, [x for x, _ in q.evidence][:4]), 0)
        beside = [self._pool(0, gallery), Row(small, "gallery"), pager]
        return [Sentence(text, self._cost(0)), _beside(graph, beside)]

    def elimination(self, k: int) -> Blocks:
        step, x = self.steps[k], self.order[k]
        psi, tau = notation.over("ψ", step.cluster, k + 1), notation.over("τ", step.kept, k + 1)
        label = self.q.model.info.labels.get(x)
        n = len(step.inputs)
        action = f"Multiply the {n:,} factors that hold it into {psi.short}."
        if n < 2:
            action = (
                f"{'Only one' if n else 'No'} factor holds it, so {psi.short} needs no product."
            )
        text = (
            f"Eliminate {bold(x)}{f' ({literal(label)})' if label else ''}. {action} Add over "
            f"the states of {literal(x)} to get the new factor {tau.short}"
            f"{['.', ', which takes its place.', ', which takes their place.'][min(n, 2)]}"
        )
        formulas = notation.of_round(psi, [self.names[i] for i in step.inputs], tau, x)
        graph = self._remaining(k, [x, *(v.name for v in step.kept)], x)
        worked = tables.elimination(self.s, self.run, self.names, k)
        return [
            Sentence(text, self._cost(self.spent[k])),
            _beside(
                self._clickable(graph, k + 1),
                [self._pool(k, step.inputs), Row([*map(Formula, formulas)], "formulas"), *worked],
            ),
        ]

    def answer(self) -> Blocks:
        q, step = self.q, self.steps[-1]
        made, asked = notation.unnormalised(q), notation.asked(q)
        text = "No variable is left, so the factors are plain numbers. Multiply them."
        if q.query:
            text = f"Only {series(q.query)} {'is' if len(q.query) == 1 else 'are'} left. "
            if len(step.inputs) > 1:
                text += "Multiply the remaining factors. "
            if q.evidence or not q.model.is_bayesian:
                text += f"Divide {made.text} by its sum to get the answer, **{asked.text}**."
            else:
                text += f"That is the answer, **{asked.text}**."
        product = notation.product([self.names[i] for i in step.inputs])
        bars = None
        if len(q.query) == 1 and self.run.posterior.size <= tables.ROWS:
            card = Card(q.model.info.labels.get(q.query[0], q.query[0]), self.run.posterior)
            bars = Bars("The distribution", [card])
        beside = [
            self._pool(self.last, step.inputs),
            Formula(f"{made.formula} = {product}"),
            Row([Stack(tables.answer(self.s, self.run, self.names, made, asked)), bars], "answer"),
            Text(self._probability_of_evidence(), "arithmetic"),
        ]
        graph = self._remaining(self.last, q.query)
        return [Sentence(text, self._cost(self.spent[-1])), _beside(graph, beside)]

    def tree(self) -> Blocks:
        text = (
            "Each τ is made in one round and used in exactly one later round. So the rounds form a "
            "**tree**, and each τ is a **message** along one of its edges, towards the answer."
        )
        graph = pictures.messages(_tree(self.run.plan), lambda k: put(step=self.opening + k - 1))
        carried = self.s.carried("model", "order", "heuristic")
        onward = Link("Next: one tree that answers every query", "clique-tree", carried)
        rows = (TREE_AND_LIST - graph.height) // ROW_HEIGHT
        table, pager = details.messages(self.s, self.run, self.names, rows)
        return [
            Sentence(text, self._cost(self.spent[-1])),
            graph,
            table,
            Row([pager, onward], "hint"),
        ]

    def _variables(self) -> Blocks:
        model, findings = self.q.model, dict(self.q.evidence)
        turn = {x: k for k, x in enumerate(self.order, start=1)}

        def row(x: str) -> Line:
            name = f"{bold(x)} {literal(model.info.labels.get(x, ''))}"
            states = literal(", ".join(capped(model.variables[x].states, 5)))
            role = ["the query"] if x in self.q.query else []
            role += equations({x: findings[x]}) if x in findings else []
            role += [f"summed out in round {turn[x]:,}"] if x in turn else []
            look = "" if x in turn else "result" if x in self.q.query else "observed"
            return Line([name, states, literal(", ".join(role))], look)

        shown, pager = self.s.paged(len(model.variables), VARIABLES, "variables")
        heads = ["Variable", "States", "In this question"]
        return [listing(heads, list(model.variables), row, shown, "The variables"), pager]

    def _left(self, k: int) -> list[int]:
        """The factors and τ that are there before step k."""
        return [i for i in range(len(self.run.plan.factors) + k) if self.users[i] >= k]

    def _pool(self, k: int, marked: Sequence[int]) -> Text:
        """In a long list, the marked ones come first."""
        left, lit = self._left(k), set(marked)
        if len(left) > MOST_CHIPS or sum(len(self.names[i].text) for i in left) > CHIP_LETTERS:
            left.sort(key=lambda i: i not in lit)
        return _chips([(self.names[i], i in lit) for i in left[:MOST_CHIPS]], len(left))

    def _remaining(self, k: int, focus: Sequence[str], now: str | None = None) -> Graph:
        scopes = (self.run.tables[i].scope for i in self._left(k))
        return pictures.remaining(self.q, scopes, self.order[:k], focus, now)

    def _clickable(self, graph: Graph, done: int) -> Graph:
        """A click on a variable makes it the next to go, after so many eliminations."""

        def eliminate(x: str) -> Change:
            if x not in self.order[done:]:
                why = "is summed out already" if x in self.order else "is never summed out"
                raise PgmError(f"{x} {why}. Choose a variable that is neither coloured nor faded.")
            order = [*self.order[:done], x]
            return put(order=order, step=self.opening + done, **question.OF_A_TREE)

        if done >= self.last:
            return graph
        hint = ("none", "Click one to eliminate it next.")
        return replace(graph, on_node=eliminate, legend=[*graph.legend, hint])

    def _cost(self, spent: int) -> Figures:
        costs = {"operations so far": spent, "by enumeration": self.enumeration.operations}
        return Figures([(count(n), what) for what, n in costs.items()])

    def _probability_of_evidence(self) -> Rich:
        q, mass, last = self.q, self.run.mass, self.run.tables[-1]
        terms = capped([entry(last, row) for row in range(min(last.size, 5))], 4)
        total = f"{' + '.join(terms)} = " if last.size > 1 else ""
        total += f"**{entry(mass)}**"
        if q.model.is_bayesian:
            return (
                f"The sum is the probability of the evidence: P(e) = {total}" if q.evidence else ""
            )
        if not q.evidence:
            return f"The sum is the normalising constant: Z = {total}"
        if (z := question.partition_function(q.model)) is None:
            return f"The sum is Z(e) = {total}. P(e) = Z(e) / Z, but Z takes tables past the limit."
        return (
            f"The sum is Z(e) = {total}. A second run, without evidence, gives Z = {entry(z)}. "
            f"So the evidence has the probability P(e) = Z(e) / Z = **{entry(mass / z)}**."
        )


def _chips(names: Sequence[tuple[Name, bool]], total: int) -> Text:
    """The first of so many factors, as far as two lines go. Some are marked."""
    ends = accumulate(len(name.text) for name, _ in names)
    chips = [
        span("chip new" if marked else "chip plain", name.text)
        for (name, marked), end in zip(names, ends, strict=True)
        if end <= CHIP_LETTERS
    ]
    more = [f"and {total - len(chips):,} more"] if total > len(chips) else []
    return Text(" ".join(["**Factors**", *chips, *more]), "pool")


def _beside(graph: Graph, blocks: Blocks) -> Columns:
    return Columns([graph, Stack(blocks, "working")], widths=[4, 9])


@cached
def _tree(plan: Plan) -> CliqueTree:
    return explain.induced_tree(plan)
