"""Exact inference, loopy belief propagation, and lifted compression with HACP.

The names in `__all__` keep working in later releases. Submodules are for reading, and may change.
"""

from pgm_core.errors import PgmError
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Model
from pgm_core.factors.variable import Variable
from pgm_core.files import load, load_parfactors, save
from pgm_core.inference.loopy.propagation import Approximation, loopy
from pgm_core.inference.passing.calibration import Calibration, calibrate, start
from pgm_core.inference.passing.most_probable import MostProbable, most_probable
from pgm_core.inference.passing.state import State
from pgm_core.inference.structure.construction import clique_tree
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.inference.variable_elimination import eliminate, evidence_probability
from pgm_core.lifting.bounds import max_deviation, max_epsilon
from pgm_core.lifting.compression import Lifted, acp, epsilon_acp, hacp
from pgm_core.lifting.distance import deed
from pgm_core.lifting.levels import Hierarchy, hierarchy
from pgm_core.limits import Limits
from pgm_core.parfactors.model import ParfactorModel

__all__ = [
    "Approximation",
    "Calibration",
    "CliqueTree",
    "Factor",
    "Hierarchy",
    "Lifted",
    "Limits",
    "Model",
    "MostProbable",
    "ParfactorModel",
    "PgmError",
    "State",
    "Variable",
    "acp",
    "calibrate",
    "clique_tree",
    "deed",
    "eliminate",
    "epsilon_acp",
    "evidence_probability",
    "hacp",
    "hierarchy",
    "load",
    "load_parfactors",
    "loopy",
    "max_deviation",
    "max_epsilon",
    "most_probable",
    "save",
    "start",
]
