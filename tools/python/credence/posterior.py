"""Posterior distributions."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from credence import _core
from credence.display import Picture, Report
from credence.errors import UnknownName
from credence.model import Model


class Probability(float):
    """A float with its logarithm, which still tells its size when the float has rounded to 0."""

    log10: float

    def __new__(cls, value: float, log10: float) -> "Probability":
        self = super().__new__(cls, value)
        self.log10 = log10
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Probability, (float(self), self.log10)


class Layout:
    """Where each variable's states lie in a row of probabilities."""

    def __init__(self, model: Model, variables: Sequence[int]) -> None:
        self.model = model
        known, self.places = model._last_places
        if variables == known:
            return
        self.places, end = {}, 0
        for variable in variables:
            states = model._native.states(variable)
            self.places[model._native.name(variable)] = states, slice(end, end := end + len(states))
        model._last_places = variables, self.places

    def find(self, name: str) -> tuple[list[str], slice]:
        if name in self.places:
            return self.places[name]
        if (exact := self.model._native.name(self.model._key(name))) in self.places:
            return self.places[exact]
        raise UnknownName(f"{exact} was not among the targets of this posterior")

    def index(self) -> pd.MultiIndex:
        labels = [(name, state) for name, (states, _) in self.places.items() for state in states]
        return pd.MultiIndex.from_tuples(labels, names=["variable", "state"])


class Summary:
    """The distribution of a variable whose states stand for numbers."""

    def __init__(self, model: Model, variable: str, probabilities: list[float]) -> None:
        self._source = model, variable, probabilities
        self._native = _core.Summary(model._native, model._native.id(variable), probabilities)
        self.mean, self.variance, self.sd, self.median = self._native.moments()

    def quantile(self, probability: float) -> float:
        """The least number with this much probability at or below it."""
        return self._native.quantile(probability)

    def probability(self, low: float, high: float) -> float:
        """P(low <= X <= high)."""
        return self._native.probability(low, high)

    def __reduce__(self) -> tuple[Any, ...]:
        return Summary, self._source

    def __repr__(self) -> str:
        return f"Summary(mean={self.mean:.6g}, sd={self.sd:.6g}, median={self.median:.6g})"


class Posterior(Report, Mapping[str, dict[str, float]]):
    """Each target's distribution: `posterior["Ice"]["yes"]`.

    `probabilities` has each state of each target, in order, and `log10_evidence` is log10 P(evidence).
    """

    __slots__ = ("_layout", "log10_evidence", "probabilities")

    def __init__(self, layout: Layout, probabilities: NDArray[np.float64], log10_evidence: float) -> None:
        self._layout = layout
        self.probabilities = probabilities
        self.log10_evidence = log10_evidence

    def __getitem__(self, variable: str) -> dict[str, float]:
        states, place = self._layout.find(variable)
        return dict(zip(states, self.probabilities[place].tolist(), strict=True))

    def __iter__(self) -> Iterator[str]:
        return iter(self._layout.places)

    def __len__(self) -> int:
        return len(self._layout.places)

    def array(self, variable: str) -> NDArray[np.float64]:
        """One target's probabilities, in the order of its states."""
        return self.probabilities[self._layout.find(variable)[1]]

    def summary(self, variable: str) -> Summary:
        """The mean, spread and quantiles of a numeric target."""
        return Summary(self._layout.model, variable, self.array(variable).tolist())

    def to_frame(self) -> pd.DataFrame:
        """A row for each variable and state."""
        return pd.DataFrame({"probability": self.probabilities}, self._layout.index())

    def _shown(self) -> tuple[str, pd.DataFrame]:
        return f"log10 P(evidence) = {self.log10_evidence:.6g}", self.to_frame()


class Approximation(Posterior):
    """Shares of simulated draws, which are not exact. to_frame() has each one's Monte Carlo error.

    `log10_evidence` is an estimate under weighting, and NaN under Gibbs sampling.
    """

    precision: pd.DataFrame
    """For each variable and state: the standard error, the effective draws and split R-hat."""
    largest_r_hat: float
    least_effective_draws: float
    trace: Picture
    """Each chain's course."""

    def to_frame(self) -> pd.DataFrame:
        """A row for each variable and state, with its precision."""
        return pd.concat([super().to_frame(), self.precision], axis=1)

    def _shown(self) -> tuple[str, pd.DataFrame]:
        worth = f"worth {self.least_effective_draws:.0f} independent draws or more"
        return f"Approximate: {worth}; R-hat at most {self.largest_r_hat:.3f}", self.to_frame()
