"""The construction, told step by step."""

from pgm_blocks.content import Blocks, Caption, Columns, Formula, Row, Sentence, Stack
from pgm_blocks.controls import Link, Select, put
from pgm_blocks.frames import Frame, View
from pgm_blocks.tables import around, listing
from pgm_core.inference.structure.construction import Construction
from pgm_lessons.clique_tree.costs import tiles
from pgm_lessons.clique_tree.lists import Listing
from pgm_lessons.clique_tree.story import Scene, story
from pgm_lessons.settings import Settings

ROWS = 8


def view(s: Settings, built: Construction, method: str, heuristic: str) -> View:
    phases, scenes = zip(*story(built, method), strict=True)
    options, last = {phase: phase for phase in phases}, len(phases) - 1
    carried = {**s.carried("model", "order"), "heuristic": heuristic}
    onward = Link("Next: pass messages on this tree", "message-passing", carried)

    def frame(k: int) -> Frame:
        scene: Scene = scenes[k](built)
        switch = Select(
            "phase", "Phase", options, phases[k], lambda to: put(step=phases.index(to)), "switch"
        )
        table = _list(s, scene.listing)
        # Until there is a clique to draw, the list of factors has its place.
        figure, below = ([scene.cliques], table) if scene.cliques else (table, [])
        formula = Row([Formula(scene.formula), onward if k == last else None], "result")
        beside = [Stack(figure, "stage"), formula, tiles(scene.costs)]
        columns = Columns([scene.network, Stack(beside)], "construction", [3, 4])
        return Frame([Sentence(scene.sentence), columns], details=[Row([switch], "phases"), *below])

    return View(frame, s.steps(last, wording=lambda k: f"Step {k:,} of {last:,}: {phases[k]}"))


def _list(s: Settings, listed: Listing) -> Blocks:
    title, heads, length, row, current = listed
    shown, pager = s.paged(length, ROWS, title.split()[-1])
    if current is not None:
        shown, pager = around(current, length, ROWS), None
    return [Caption(title), listing(heads, range(length), row, shown, title), pager]
