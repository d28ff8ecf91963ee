"""Loading and saving a model. The parsers are slow to import, so that waits for the first file."""

import os
import warnings

from pgm_core.factors.model import Model
from pgm_core.limits import DEFAULT_LIMITS, Limits

FilePath = str | os.PathLike[str]


def load(
    path: FilePath, *, limits: Limits = DEFAULT_LIMITS, evidence_file: FilePath | None = None
) -> Model:
    """Read a model. The extension picks the format, and may be followed by .gz.

    A UAI model stores the evidence in `evidence_file`, or else in the .evid file beside it.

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


def save(model: Model, path: FilePath) -> None:
    """Write a model, and warn of what the format leaves out. The extension picks the format.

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
