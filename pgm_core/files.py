"""Loading and saving a model. The parsers are slow to import, so that waits for the first file."""

import os
import warnings

from pgm_core.factors.model import Model
from pgm_core.limits import DEFAULT_LIMITS, Limits
from pgm_core.parfactors.model import ParfactorModel

FilePath = str | os.PathLike[str]


def load(
    path: FilePath, *, limits: Limits = DEFAULT_LIMITS, evidence_file: FilePath | None = None
) -> Model:
    """Read a model. The extension picks the format, and may be followed by .gz.

    A UAI model stores the evidence in `evidence_file`, or else in the .evid file beside it. A
    parfactor model (.blog) is grounded.

    >>> import pathlib, tempfile
    >>> import pgm_core as pgm
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "coin.uai")
    ...     _ = path.write_text("MARKOV  1  2  1  1 0  2  0.4 0.6")
    ...     pgm.load(path).factors[0].values.tolist()
    [0.4, 0.6]
    """
    from pgm_core.formats import read_file

    return read_file(path, limits, evidence_file)


def load_parfactors(path: FilePath, *, limits: Limits = DEFAULT_LIMITS) -> ParfactorModel:
    """Read a parfactor model from a BLOG file, without grounding it.

    >>> import pathlib, tempfile
    >>> import pgm_core as pgm
    >>> text = '''
    ... type Person; guaranteed Person p[1000000]; random Boolean Sick(Person);
    ... parfactor Person X. MultiArrayPotential[[1, 9]] (Sick(X));
    ... '''
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "sick.blog").write_text(text)
    ...     pgm.load_parfactors(f"{folder}/sick.blog").query("Sick(p7)").values.round(3).tolist()
    [0.1, 0.9]
    """
    from pgm_core.formats import read_parfactors

    return read_parfactors(path, limits)


def save(model: Model | ParfactorModel, path: FilePath) -> None:
    """Write a model, and warn of what the format leaves out. The extension picks the format.

    A parfactor model is written as it is to .blog, and grounded for the other formats.

    >>> import tempfile
    >>> import pgm_core as pgm
    >>> model = pgm.Model([pgm.Factor([pgm.Variable("Coin", ["heads", "tails"])], [0.4, 0.6])])
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     pgm.save(model, f"{folder}/coin.json")
    ...     pgm.load(f"{folder}/coin.json").variables["Coin"].states
    ('heads', 'tails')
    """
    from pgm_core.formats import write_file

    for notice in write_file(model, path):
        warnings.warn(notice, stacklevel=2)
