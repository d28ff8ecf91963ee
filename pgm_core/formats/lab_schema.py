"""The schema of PGM Lab's JSON format. docs/files.md describes it for authors."""

import json
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, FiniteFloat, WithJsonSchema

VERSION = 1

T = TypeVar("T")
List = Annotated[list[T], Field(fail_fast=True)]  # listing every fault could fill the memory
Position = tuple[FiniteFloat, FiniteFloat]
# A state may be written as a number, and then 2.0 is the same state as 2.
State = Annotated[
    str,
    BeforeValidator(lambda s: int(s) if isinstance(s, float) and s.is_integer() else s),
    WithJsonSchema({"type": ["string", "number"]}),
]


class Part(BaseModel):
    # A misspelt key is refused, since ignoring it would drop something silently.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class VariablePart(Part):
    name: str
    states: List[State]
    label: str | None = None
    position: Position | None = None


class FactorPart(Part):
    name: str | None = None
    scope: List[str]
    child: str | None = None
    values: Any = Field(
        description="The entries with the scope's last variable fastest: flat, nested or in rows.",
        json_schema_extra={"type": ["array", "number"]},
    )
    position: Position | None = None


class CliquePart(Part):
    id: int
    variables: List[str]
    factors: List[str] = []
    position: Position | None = None


class TreePart(Part):
    cliques: List[CliquePart]
    edges: List[tuple[int, int]] = []


class File(Part):
    model_config = ConfigDict(title="PGM Lab model")

    version: int = Field(json_schema_extra={"const": VERSION})
    title: str = ""
    description: str = ""
    credit: str = ""
    variables: List[VariablePart]
    factors: List[FactorPart]
    evidence: dict[str, State] = {}
    order: List[str] = []
    clique_tree: TreePart | None = None


def json_schema() -> str:
    """The text of docs/model.schema.json."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | File.model_json_schema(), indent=2) + "\n"
