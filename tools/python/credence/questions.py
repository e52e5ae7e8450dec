"""Questions about probabilities and independence."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import pandas as pd

from credence import _core
from credence.arguments import Limits, Names, choice, names
from credence.display import Picture
from credence.errors import ImpossibleEvidence
from credence.evidence import Evidence, findings
from credence.model import Model
from credence.posterior import Approximation, Layout, Posterior, Probability

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Expectation(NamedTuple):
    mean: float
    variance: float


class Cost(NamedTuple):
    """What a query would take. `seconds` is an estimate for one core."""

    operations: float
    seconds: float
    bytes: float
    largest_table: float
    slices: float
    affordable: bool


class Independence(NamedTuple):
    """What the graph and the numbers say. The mutual information is in bits."""

    d_separated: bool
    independent: bool
    mutual_information: float
    open_path: list[str]


class PreparedQuery:
    """A question that Network.prepare() has planned. Call it with each case; threads may share it."""

    def __init__(self, model: Model, inputs: list[str], targets: list[str], limits: Limits) -> None:
        self._source = model, inputs, targets, limits
        self._native = _core.Prepared(model._native, inputs, targets, dict(limits))
        self._layout = Layout(model, self._native.targets())

    def __call__(self, case: Mapping[str, Any] | pd.Series) -> Posterior:
        """The posterior given a state for each input. An input that is left out, or None, is unobserved."""
        observed = case if type(case) is dict else dict(case.items())
        probabilities, log10_evidence = self._native.answer(observed)
        if log10_evidence == -math.inf:
            self._layout.model._ask(case, None, self._source[3]).probability([])  # raises, and names the findings
            raise ImpossibleEvidence("the evidence is impossible")
        return Posterior(self._layout, probabilities, log10_evidence)

    def __reduce__(self) -> tuple[Any, ...]:
        return PreparedQuery, self._source

    def __repr__(self) -> str:
        return f"<PreparedQuery: {len(self._source[1])} inputs, {len(self._layout.places)} targets>"


class Questions(Model):
    """The part of a Network that gives probabilities."""

    def query(
        self, targets: Names = None, given: Evidence = None, *, do: Evidence = None, **limits: Unpack[Limits]
    ) -> Posterior:
        """Each target's exact distribution; every variable's if none is named."""
        if isinstance(targets, Mapping):
            raise TypeError("the targets come first; for every variable, write query(given={...})")
        variables, probabilities, log10_evidence = self._ask(given, do, limits).posterior(names(targets))
        return Posterior(Layout(self, variables), probabilities, log10_evidence)

    def prepare(self, inputs: Names, targets: Names = None, **limits: Unpack[Limits]) -> PreparedQuery:
        """Plans a query once, for cases that come one at a time and observe only the inputs."""
        return PreparedQuery(self, names(inputs), names(targets), limits)

    def probability(
        self, event: Evidence, given: Evidence = None, *, do: Evidence = None, **limits: Unpack[Limits]
    ) -> Probability:
        """P(event | given), without a joint table. The event is written as evidence is."""
        return Probability(*self._ask(given, do, limits).probability(findings(event)))

    def joint(
        self,
        targets: Names,
        given: Evidence = None,
        *,
        conditions: Names = None,
        do: Evidence = None,
        **limits: Unpack[Limits],
    ) -> pd.Series[float]:
        """The targets' joint table; one for each state of the `conditions`, NaN where that cannot occur."""
        targets, conditions = names(targets), names(conditions)
        targets = targets or [name for name in self if name not in conditions]
        table = self._ask(given, do, limits).table(targets, conditions)
        return pd.Series(table, self._combinations(conditions + targets), name="probability", dtype=float)

    def working(
        self, variable: str, given: Evidence = None, *, do: Evidence = None, **limits: Unpack[Limits]
    ) -> pd.DataFrame:
        """Bayes' rule step by step: each state's prior, likelihood, their product, and posterior."""
        return pd.DataFrame(self._ask(given, do, limits).working(variable), self._combinations([variable]))

    def expectation(
        self, expression: str, given: Evidence = None, *, do: Evidence = None, **limits: Unpack[Limits]
    ) -> Expectation:
        """The mean and variance of arithmetic on numeric variables. A comparison, "a > b", counts as 1 or 0."""
        return Expectation(*self._ask(given, do, limits).expectation(expression))

    def cost(
        self, targets: Names = None, given: Evidence = None, *, do: Evidence = None, **limits: Unpack[Limits]
    ) -> Cost:
        """Plans a query without running it."""
        return Cost(**self._ask(given, do, limits).cost(names(targets)))

    def intervals(
        self,
        targets: Names = None,
        given: Evidence = None,
        *,
        do: Evidence = None,
        level: float = 0.95,
        draws: int | None = None,
        seed: int = 1,
        **limits: Unpack[Limits],
    ) -> pd.DataFrame:
        """Exact posteriors with credible intervals, from tables drawn from the network's counts."""
        settings = {"level": level, "draws": draws, "seed": seed}
        (variables, probabilities, _), ranges, facts = self._ask(given, do, limits).intervals(names(targets), settings)
        table = pd.DataFrame(ranges, Layout(self, variables).index(), ["low", "high", "deviation"])
        table.insert(0, "probability", probabilities)
        table.attrs.update(facts)
        return table

    def approximate(
        self,
        targets: Names = None,
        given: Evidence = None,
        *,
        do: Evidence = None,
        method: Literal["gibbs", "weighting"] = "gibbs",
        chains: int | None = None,
        draws: int | None = None,
        warm_up: int | None = None,
        single_site: bool = False,
        seed: int = 1,
        **limits: Unpack[Limits],
    ) -> Approximation:
        """Posteriors by simulation, where exact ones are too costly. Raises NotConverged if the chains disagree."""
        settings = {"chains": chains, "draws": draws, "warm_up": warm_up, "single_site": single_site, "seed": seed}
        settings["method"] = choice("method", method, ["gibbs", "weighting"])
        parts, precision, r_hat, worth, trace = self._ask(given, do, limits).approximate(names(targets), settings)
        layout = Layout(self, parts[0])
        answer = Approximation(layout, *parts[1:])
        answer.precision = pd.DataFrame(precision, layout.index(), ["error", "effective_draws", "r_hat"])
        answer.largest_r_hat, answer.least_effective_draws, answer.trace = r_hat, worth, Picture(trace.encode())
        return answer

    def independence(
        self,
        left: Names,
        right: Names,
        given: Evidence = None,
        *,
        conditions: Names = None,
        do: Evidence = None,
        **limits: Unpack[Limits],
    ) -> Independence:
        """Whether two sets of variables are independent given the evidence, in every state of the `conditions`."""
        question = self._ask(given, do, limits)
        return Independence(**question.independence(names(left), names(right), names(conditions), True))

    def d_separated(
        self, left: Names, right: Names, given: Evidence = None, *, conditions: Names = None, do: Evidence = None
    ) -> bool:
        """Whether the graph alone makes them independent."""
        answer = self._ask(given, do, {}).independence(names(left), names(right), names(conditions), False)
        return bool(answer["d_separated"])

    def separator(
        self, left: Names, right: Names, given: Evidence = None, *, conditions: Names = None, do: Evidence = None
    ) -> list[str] | None:
        """A minimal set of further variables whose observation d-separates them; None if there is no such set."""
        return self._ask(given, do, {}).separator(names(left), names(right), names(conditions))
