"""What a model stands for: each parfactor in turn, beside its copies on the ground."""

from pgm_blocks.content import Columns, Sentence, Stack
from pgm_blocks.frames import Frame, View
from pgm_blocks.text import Rich, bold, literal, series
from pgm_core.explain.lifted_query import Question
from pgm_core.limits import count
from pgm_core.parfactors.parfactor import Parfactor
from pgm_lessons.lifted_inference import pictures, runs, scene
from pgm_lessons.lifted_inference.tables import table
from pgm_lessons.settings import Settings

PANEL = (800, 420)
SIDE = (460, 220)


def view(s: Settings, question: Question) -> View:
    parfactors, ground = question.model.parfactors, runs.ground(question)

    def frame(k: int) -> Frame:
        g = parfactors[k]
        legend = [("none", "×n: copies")]
        lifted = pictures.parfactor_graph(parfactors, parfactors, SIDE, [g], legend=legend)
        copies = ground and pictures.factor_graph(ground, g, PANEL)
        left = Stack([lifted, Stack([table(g, "out")], "alone")])
        both = Columns([left, copies or scene.too_large(question)], widths=[SIDE[0], PANEL[0]])
        return Frame([Stack([Sentence(_sentence(g)), both], "lifted")])

    total = len(parfactors)
    return View(frame, s.steps(total - 1, wording=lambda k: f"Parfactor {k + 1:,} of {total:,}"))


def _sentence(g: Parfactor) -> Rich:
    if not g.logvars:
        return f"{bold(g)} has no free logical variable, so it is just one factor."
    each = series(f"{x.cell.domain.name} {x}" for x in g.logvars)
    where = f", where {literal(g.constraint)}" if g.constraint else ""
    written = f"{g.name}({', '.join(g.headings)})"
    return (
        f"{bold(written)} stands for **{count(g.groundings)} factors** with the same table: "
        f"one for each {each}{where}."
    )
