"""The schema of PGM Lab's JSON format. docs/files.md describes it for authors."""

from typing import Any

from pydantic import BaseModel, ConfigDict, FiniteFloat

VERSION = 1

Position = tuple[FiniteFloat, FiniteFloat]


class Part(BaseModel):
    # A misspelt key is refused, since ignoring it would drop something silently.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class VariablePart(Part):
    name: str
    states: list[str]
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
    evidence: dict[str, str] = {}
    order: list[str] = []
    clique_tree: TreePart | None = None
