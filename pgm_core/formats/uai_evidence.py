"""UAI evidence files, which give variables and states by their place in the model."""

from dataclasses import replace

from pgm_core.errors import PgmError
from pgm_core.factors.model import Model
from pgm_core.formats.reading import check_size, to_text
from pgm_core.formats.words import Words
from pgm_core.limits import DEFAULT_LIMITS, Limits


def with_evidence(model: Model, data: bytes, *, limits: Limits = DEFAULT_LIMITS) -> Model:
    """The model with this file's evidence as its stored evidence."""
    check_size(data, "The evidence file", limits)
    pairs, notices = _first_sample(to_text(data)) if data.strip() else ([], [])
    variables = list(model.variables.values())
    evidence: dict[str, str] = {}
    for k, state in zip(pairs[::2], pairs[1::2], strict=True):
        if k >= len(variables):
            raise PgmError(
                f"The evidence names variable {k}, but the model's are numbered from 0 to "
                f"{len(variables) - 1}."
            )
        name, states = variables[k].name, variables[k].states
        if state >= len(states):
            raise PgmError(
                f"The evidence gives variable {name} the state {state}, but its states are "
                f"numbered from 0 to {len(states) - 1}."
            )
        if evidence.setdefault(name, states[state]) != states[state]:
            raise PgmError(f"The evidence gives variable {name} two different states.")
    info = replace(model.info, evidence=evidence)
    return Model(model.factors, model.variables, info=info, notices=[*model.notices, *notices])


def dump_evidence(model: Model) -> str:
    """The stored evidence, for the model as UAI numbers it."""
    index = {x: k for k, x in enumerate(model.variables)}
    observed = [(model.variable(x), state) for x, state in model.info.evidence.items()]
    pairs = [f"{index[v.name]} {v.index(state)}" for v, state in observed]
    return " ".join([str(len(pairs)), *pairs]) + "\n"


def _first_sample(text: str) -> tuple[list[int], list[str]]:
    """The first sample (variable, state, variable, state, ...), and a notice of any rest.

    A sample is a count and that many pairs. Older files start with a count of samples.
    """
    words = Words(text)
    count, *rest = words.integers(words.left, "the evidence") or [0]
    lines = [n for line in text.split("\n") if (n := len(line.partition("#")[0].split()))]
    sample_per_line = count and len(lines) == count + 1 and all(n % 2 for n in lines)
    if len(rest) == 2 * count and not sample_per_line:
        return rest, []
    if count == 0:
        return [], [
            "The evidence file announces 0 observations. The numbers after that are unused."
        ]
    end = samples = 0
    while end < len(rest):
        end, samples = end + 1 + 2 * rest[end], samples + 1
    if end != len(rest) or samples != count:
        raise PgmError(
            f"The evidence starts with {count:,}, so {2 * count:,} numbers should follow (a "
            f"variable and a state for each observation), but there are {len(rest):,}."
        )
    unused = [f"The evidence file holds {count:,} samples. Only the first is used."]
    return rest[1 : 1 + 2 * rest[0]], unused if count > 1 else []
