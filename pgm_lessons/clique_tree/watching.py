"""The construction, told step by step."""

from pgm_blocks.content import Blocks, Columns, Figures, Formula, Row, Sentence, Stack
from pgm_blocks.controls import Link, Select, put
from pgm_blocks.frames import Frame, View
from pgm_blocks.tables import around, listing
from pgm_core.factors.factor import table_size
from pgm_core.inference.structure.construction import Construction
from pgm_core.limits import count
from pgm_lessons.clique_tree.story import Scene, story
from pgm_lessons.settings import Settings

ROWS = 8


def view(s: Settings, built: Construction, method: str, heuristic: str) -> View:
    phases, scenes = zip(*story(built, method), strict=True)
    options, costs, last = {phase: phase for phase in phases}, _costs(built), len(phases) - 1
    carried = {**s.carried("model", "order"), "heuristic": heuristic}
    onward = Link("Next: pass messages on this tree", "message-passing", carried)

    def frame(k: int) -> Frame:
        scene: Scene = scenes[k](built)
        switch = Select(
            "phase", "Phase", options, phases[k], lambda to: put(step=phases.index(to)), "switch"
        )
        beside = [scene.cliques, Formula(scene.formula), onward if k == last else None]
        columns = Columns([scene.network, Stack([*beside, *_list(s, scene)])], widths=[3, 4])
        return Frame([Row([switch, costs], "phases"), Sentence(scene.sentence), columns])

    return View(frame, s.steps(last))


def _costs(built: Construction) -> Figures:
    costs = {
        "width": built.tree.width,
        "fill edges": built.fill_count,
        "largest table": max(built.tree.sizes.values()),
        "entries in all": built.tree.total_size,
        "in the full joint": table_size(built.tree.model.variables.values()),
    }
    return Figures([(count(value), name) for name, value in costs.items()])


def _list(s: Settings, scene: Scene) -> Blocks:
    title, heads, length, row, current = scene.listing
    shown, pager = s.paged(length, ROWS, title.split()[-1])
    if current is not None:
        room = max(2, (scene.network.height - scene.cliques.height - 58) // 23)  # in rows
        shown, pager = around(current, length, room), None
    return [listing(heads, range(length), row, shown, title), pager]
