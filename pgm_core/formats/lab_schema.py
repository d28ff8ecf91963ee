"""The schema of PGM Lab's JSON format. docs/files.md describes it for authors."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, FiniteFloat

VERSION = 1

Position = tuple[FiniteFloat, FiniteFloat]
# A state may be written as a number, and then 2.0 is the same state as 2.
State = Annotated[
    str, BeforeValidator(lambda s: int(s) if isinstance(s, float) and s.is_integer() else s)
]


class Part(BaseModel):
    # A misspelt key is refused, since ignoring it would drop something silently.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class VariablePart(Part):
    name: str
    states: list[State]
    label: str | None = None
    position: Position | None = None


class FactorPart(Part):
    name: str | None = None
    scope: list[str]
    child: str | None = None
    values: Any
    position: Position | None = None


class CliquePart(Part):
    id: int
    variables: list[str]
    factors: list[str] = []
    position: Position | None = None


class TreePart(Part):
    cliques: list[CliquePart]
    edges: list[tuple[int, int]] = []


class File(Part):
    version: int
    title: str = ""
    description: str = ""
    credit: str = ""
    variables: list[VariablePart]
    factors: list[FactorPart]
    evidence: dict[str, State] = {}
    order: list[str] = []
    clique_tree: TreePart | None = None
