"""Exact inference with clique trees, and lifted compression with HACP.

The names in `__all__` keep working in later releases. Submodules are for reading, and may change.
"""

from pgm_core.errors import PgmError
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Model
from pgm_core.factors.variable import Variable
from pgm_core.formats import load, save
from pgm_core.inference.passing.calibration import calibrate, start
from pgm_core.inference.structure.construction import clique_tree
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.lifting.bounds import max_deviation, max_epsilon
from pgm_core.lifting.compression import acp, epsilon_acp, hacp
from pgm_core.lifting.distance import deed
from pgm_core.lifting.levels import hierarchy
from pgm_core.limits import Limits

__all__ = [
    "CliqueTree",
    "Factor",
    "Limits",
    "Model",
    "PgmError",
    "Variable",
    "acp",
    "calibrate",
    "clique_tree",
    "deed",
    "epsilon_acp",
    "hacp",
    "hierarchy",
    "load",
    "max_deviation",
    "max_epsilon",
    "save",
    "start",
]
