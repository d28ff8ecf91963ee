"""The construction told step by step, each step with the list that its phase works through."""

from pgm_blocks.content import Blocks, Columns, Figures, Formula, Row, Sentence, Stack
from pgm_blocks.controls import Link, Select, put
from pgm_blocks.frames import Frame, View
from pgm_blocks.tables import Cells, Line, around, listing
from pgm_blocks.text import literal, series
from pgm_core import CliqueTree, Factor
from pgm_core.factors.factor import table_size
from pgm_core.inference.structure.construction import Construction
from pgm_core.limits import count
from pgm_lessons.clique_tree import pictures, wording
from pgm_lessons.clique_tree.joining import factors_by_clique
from pgm_lessons.clique_tree.story import PHASES, Step, Story, story_of
from pgm_lessons.clique_tree.wording import cluster, dashes
from pgm_lessons.settings import Settings

ROWS = 8


def view(s: Settings, built: Construction, method: str, heuristic: str) -> View:
    story, costs = story_of(built, method), _costs(built)
    phases = [step.phase for step in story.steps]
    options = {phase: PHASES[phase] for phase in phases}
    carried = {**s.carried("model", "order"), "heuristic": heuristic}
    onward = Link("Next: pass messages on this tree", "message-passing", carried)

    def frame(k: int) -> Frame:
        step = story.steps[k]
        phase = Select(
            "phase", "Phase", options, step.phase, lambda to: put(step=phases.index(to)), "switch"
        )
        cliques = pictures.cliques(story, step)
        room = max(2, (pictures.PANEL[1] - cliques.height - 58) // 23)  # rows below the picture
        match step.phase:
            case "network" | "moral":
                table = _factors(story, step)
            case "weights" | "span":
                table = _edges(s, story, step, room)
            case "tree":
                table = [onward, *_cliques(s, story.tree)]
            case _:
                table = _eliminations(s, story, step, room)
        right = Stack([cliques, Formula(wording.formula(story, step)), *table])
        columns = Columns([pictures.network(story, step), right], widths=[3, 4])
        sentence = Sentence(wording.sentence(story, step))
        return Frame([Row([phase, costs], "phases"), sentence, columns])

    return View(frame, s.steps(len(story.steps) - 1))


def _costs(built: Construction) -> Figures:
    tree = built.tree
    costs = {
        "width": tree.width,
        "fill edges": built.fill_count,
        "largest table": max(tree.sizes.values()),
        "entries in all": tree.total_size,
        "in the full joint": table_size(tree.model.variables.values()),
    }
    return Figures([(count(value), name) for name, value in costs.items()])


def _factors(story: Story, step: Step) -> Blocks:
    def row(f: Factor) -> Cells:
        cells = [literal(f.name), cluster(f.scope), count(f.size)]
        if step.phase == "network":
            return cells
        pairs = [edge for edge in story.married if {*edge} <= {*f.scope}]
        return Line([*cells, dashes(pairs)], "now" if pairs else "")

    factors = story.model.factors
    heads = [f"Factor (the first {ROWS})" if len(factors) > ROWS else "Factor", "Scope", "Entries"]
    if step.phase == "moral":
        heads.append("Marries")
    return [listing(heads, factors, row, range(min(ROWS, len(factors))), "The factors")]


def _eliminations(s: Settings, story: Story, step: Step, room: int) -> Blocks:
    built, total = story.built, len(story.built.steps)

    def row(k: int) -> Line:
        now, i = built.steps[k], built.clique_of[k]
        name = f"{k + 1}. {literal(now.variable)}"
        if k >= story.eliminated(step):
            return Line([name, "", "", "", ""], "later")
        outcome, look = (
            (f"clique {i}", "now") if built.is_maximal(k) else (f"inside {i}", "dropped")
        )
        cells = [name, cluster(now.cluster), dashes(now.fill) or "none", count(now.size), outcome]
        return Line(cells, look if step.phase == "cliques" else _look(k, step.k))

    shown, pager = around(step.k, total, room), None
    if step.phase == "cliques":
        shown, pager = s.paged(total, ROWS, "clusters")
    heads = ["Eliminate", "Cluster", "Fill", "Entries", "Result"]
    return [listing(heads, range(total), row, shown, "The eliminations"), pager]


def _edges(s: Settings, story: Story, step: Step, room: int) -> Blocks:
    spanning, edges = step.phase == "span", story.candidates
    fates: dict[tuple[int, int], str] = {}
    for choice in story.choices[: step.k + 1] if spanning else []:
        fates |= dict.fromkeys(choice.skipped, "skipped: closes a cycle") | {choice.edge: "✓ taken"}
    current = len(fates) - 1
    otherwise = "not needed" if spanning and step.k == len(story.choices) - 1 else ""

    def row(k: int) -> Line:
        (i, j), shared = edges[k], story.tree.shared(*edges[k])
        cells = [f"{i}–{j}", cluster(shared), str(len(shared)), fates.get((i, j), otherwise)]
        return Line(cells, _look(k, current) if spanning else "")

    shown, pager = around(current, len(edges), room), None
    if not spanning:
        shown, pager = s.paged(len(edges), ROWS, "weights")
    heads = ["Edge", "Shared variables", "Weight", ""]
    return [listing(heads, range(len(edges)), row, shown, "The candidate edges"), pager]


def _cliques(s: Settings, tree: CliqueTree) -> Blocks:
    assigned = factors_by_clique(tree)

    def row(i: int) -> Cells:
        neighbours = series(tree.neighbours[i], most=4)
        psi = wording.product(assigned[i])
        return [wording.clique(tree, i), psi, neighbours, count(tree.sizes[i])]

    shown, pager = s.paged(len(tree.cliques), ROWS, "cliques")
    heads = ["Clique", "ψ: assigned factors", "Joined to", "Entries"]
    return [listing(heads, list(tree.cliques), row, shown, "The cliques"), pager]


def _look(row: int, current: int) -> str:
    if row == current:
        return "now"
    return "later" if row > current else ""
