"""What the screen and the worksheets share: the questions, and their keys in words."""

from pgm_blocks.text import Rich, bold
from pgm_core import Model, PgmError
from pgm_lessons.cache import cached
from pgm_practice import LEVELS, question
from pgm_practice.catalogue import Item
from pgm_practice.exercise import Question
from pgm_practice.numeric import Numbers
from pgm_practice.structures import Links

FIRST = Item("message", 1, 1)
LEVEL_NAMES = {str(level): name for level, name in LEVELS.items()}

cached_question = cached(question)


@cached
def on_model(item: Item, model: Model | None) -> Question | str:
    """Or why the model has no such question."""
    try:
        return question(*item, model) if model else cached_question(*item)
    except PgmError as error:
        return str(error.__cause__ or error)


def answer_text(asked: Question) -> Rich:
    """The key in a sentence."""
    said = []
    for part, texts in zip(asked.parts, asked.answer(), strict=True):
        key = bold(", ".join(texts))
        if isinstance(part, Numbers):
            said.append(f"{part.label} = {key}.")
        elif isinstance(part, Links):
            said.append(f"{part.label}, for example: {key}.")
        else:
            said.append(f"{part.label}: {key}.")
    return " ".join(said)
