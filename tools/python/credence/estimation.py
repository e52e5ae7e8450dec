"""Bayesian estimation of one proportion."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import pandas as pd

from credence import _core
from credence.arguments import choice
from credence.display import Picture, Report
from credence.errors import InputError
from credence.evidence import plain

_SHOWN = ["distribution", "mean", "sd", "median", "mode", "interval", "log10_marginal_likelihood"]


class Estimate(Report):
    """Each model's posterior, and how the models compare. estimate() makes one."""

    def __init__(self, *arguments: Any) -> None:
        self._arguments = arguments
        counts, models, settings = arguments
        data = _core.parse_trials(*counts) if isinstance(counts[0], str) else _core.Trials(*counts)
        self._native = _core.estimate(data, models, settings)
        self.report: dict[str, Any] = json.loads(self._native.json())
        """All that `credence estimate --format json` gives."""

    @property
    def models(self) -> pd.DataFrame:
        """A row per model: its posterior, marginal likelihood and probability."""
        return pd.DataFrame.from_dict(self.report["models"], orient="index")[[*_SHOWN, "posterior_probability"]]

    @property
    def bayes_factors(self) -> pd.DataFrame:
        """Each row's model over each column's. One beyond a float's range is NaN: `report` has its logarithm."""
        factors = self.report["bayes_factors"]
        return pd.DataFrame([factors[model] | {model: 1} for model in factors], [*factors], [*factors], dtype=float)

    def plot(self, kind: Literal["posterior", "likelihood", "prediction", "sequence"] = "posterior") -> Picture:
        """A chart. "sequence" needs `sequential=True`."""
        return Picture(
            self._native.svg(choice("kind", kind, ["posterior", "likelihood", "prediction", "sequence"])).encode()
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Estimate, self._arguments

    def _shown(self) -> tuple[str, pd.DataFrame]:
        return f"{self.report['successes']:.0f} successes in {self.report['trials']:.0f} trials", self.models


def _counts(successes: int | None, trials: int | None, outcomes: str | Iterable[Any] | None) -> tuple[Any, ...]:
    if outcomes is None and successes is not None and trials is not None:
        return successes, trials
    if outcomes is None or successes is not None or trials is not None:
        raise TypeError("estimate() takes either successes and trials, or outcomes")
    if isinstance(outcomes, str):
        return (outcomes,)
    seen = [outcome for outcome in map(plain, outcomes) if outcome is not None]
    for outcome in seen:
        if outcome not in (0, 1):
            raise InputError(f"an outcome is {outcome!r}; expected True or False, or 1 or 0")
    return ([bool(outcome) for outcome in seen],)


def estimate(
    successes: int | None = None,
    trials: int | None = None,
    models: Mapping[str, str] | None = None,
    *,
    outcomes: str | Iterable[Any] | None = None,
    weights: Mapping[str, float] | None = None,
    level: float = 0.95,
    between: tuple[float, float] | None = None,
    test: float | None = None,
    predict: int | None = None,
    sequential: bool = False,
) -> Estimate:
    """Estimates a proportion from counts, or from `outcomes` in order: Booleans, or letters such as "HHTH".

    `models` maps names to priors such as "beta(2, 2)" or "point(0.5)"; the default is uniform. `between` asks for the
    probability of a range, `test` for the Savage-Dickey ratio at a value, `predict` for that many future trials, and
    `sequential` for the update after each outcome.
    """
    models, weights = models or {}, weights or {}
    for name in weights:
        choice("a weight's model", name, list(models))
    priors = [(str(name), str(prior), float(weights.get(name, 1))) for name, prior in models.items()]
    settings = {"level": level, "between": between, "test": test, "predict": predict, "sequential": sequential}
    return Estimate(_counts(successes, trials, outcomes), priors, settings)
