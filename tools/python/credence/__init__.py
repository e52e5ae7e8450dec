"""Exact reasoning in discrete Bayesian networks.

>>> import credence
>>> road = credence.example("icy_road")
>>> round(road.query("Ice", {"Watson": "yes"})["Ice"]["yes"], 3)
0.949
"""

from typing import Literal

from credence import _core
from credence.analysis import EvidenceEffects, Sensitivity
from credence.arguments import choice as _choice
from credence.converters import from_pgmpy, from_pyagrum
from credence.display import Picture
from credence.errors import Cancelled, Error, ImpossibleEvidence, InputError, NotConverged, TooCostly
from credence.estimation import Estimate, estimate
from credence.network import Learned, Network, example, file_formats, load, parse
from credence.posterior import Approximation, Posterior, Probability, Summary
from credence.questions import Cost, Expectation, Independence, PreparedQuery
from credence.variable import NoisyMax, Variable

__version__: str = _core.version
__all__ = [
    "Approximation",
    "Cancelled",
    "Cost",
    "Error",
    "Estimate",
    "EvidenceEffects",
    "Expectation",
    "ImpossibleEvidence",
    "Independence",
    "InputError",
    "Learned",
    "Network",
    "NoisyMax",
    "NotConverged",
    "Picture",
    "Posterior",
    "PreparedQuery",
    "Probability",
    "Sensitivity",
    "Summary",
    "TooCostly",
    "Variable",
    "estimate",
    "example",
    "file_formats",
    "from_pgmpy",
    "from_pyagrum",
    "load",
    "parse",
    "set_log_level",
    "vector_target",
]


def set_log_level(level: Literal["off", "info", "debug"]) -> None:
    """Makes the engine tell standard error what it does."""
    _core.set_log_level(_choice("level", level, ["off", "info", "debug"]))


def vector_target() -> str:
    """The instruction set that the engine uses on this machine, such as "AVX2"."""
    return _core.vector_target()
