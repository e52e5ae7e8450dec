"""Questions about an answer: why, what if, and what next."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from credence import _core
from credence.arguments import Limits, Names, how_many, names
from credence.display import Picture, Report
from credence.evidence import Evidence
from credence.frames import frame_of
from credence.model import Model
from credence.posterior import Probability

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False, eq=False)
class EvidenceEffects(Report):
    """What each finding does to a target. `prior` and `conflict` are None if they are too costly."""

    target: str
    probability: Probability
    prior: Probability | None
    """Before any observation."""
    findings: pd.DataFrame
    """The weightiest first: the target's probability `without` each, and its `weight` and `conflict` in bits."""
    conflict: float | None
    """In bits; above 0, the findings are rarer together than if they were independent."""
    conflicting: bool

    def _shown(self) -> tuple[str, pd.DataFrame]:
        conflict = f"; the findings conflict ({self.conflict:.3g} bits)" if self.conflicting else ""
        return f"P({self.target}) = {self.probability:.4g}{conflict}", self.findings


@dataclass(frozen=True, repr=False, eq=False)
class Sensitivity(Report):
    """The table entries that a target depends on."""

    target: str
    probability: Probability
    entries: pd.DataFrame
    """Each entry's `value`, the target's `derivative` by it, and the target if it is lowered and raised a step."""
    chart: Picture
    """A tornado chart."""

    def _shown(self) -> tuple[str, pd.DataFrame]:
        shown = self.entries.drop(columns=["variable", "log_odds_derivative"])
        return f"P({self.target}) = {self.probability:.4g}", shown


class Analyses(Model):
    """The part of a Network that explains its answers."""

    def map(
        self,
        targets: Names = None,
        given: Evidence = None,
        *,
        do: Evidence = None,
        top: int = 1,
        **limits: Unpack[Limits],
    ) -> pd.DataFrame:
        """The most probable assignments of the targets, or of all unobserved variables: a row each, best first."""
        variables, states, chances = self._ask(given, do, limits).map(names(targets), how_many(top))
        table = pd.concat([frame_of(self._native, (variables, len(chances), states)), pd.DataFrame(chances)], axis=1)
        labels = _core.distinct_names([*map(self._native.name, variables), "probability", "log10_probability"])
        return table.set_axis(labels, axis=1)

    def explain(
        self,
        target: str,
        given: Evidence = None,
        *,
        do: Evidence = None,
        top: int | None = None,
        **limits: Unpack[Limits],
    ) -> EvidenceEffects:
        """Which findings moved the probability of a target such as "Cancer=yes", and whether they conflict."""
        answer = self._ask(given, do, limits).explain(target, how_many(top))
        answer["probability"] = Probability(*answer["probability"])
        answer["prior"] = answer["prior"] and Probability(*answer["prior"])
        columns = ["finding", "without", "weight", "conflict"]
        answer["findings"] = pd.DataFrame(answer["findings"], columns=columns).set_index("finding")
        return EvidenceEffects(**answer)

    def contradiction(self, given: Evidence, *, do: Evidence = None, **limits: Unpack[Limits]) -> list[str]:
        """A minimal set of findings that cannot hold together; empty if the evidence is possible."""
        found, minimal = self._ask(given, do, limits).contradiction()
        if not minimal:
            warnings.warn("a smaller set of findings was too costly to look for", stacklevel=2)
        return found

    def sensitivity(
        self,
        target: str,
        given: Evidence = None,
        *,
        do: Evidence = None,
        top: int | None = 10,
        to: float | None = None,
        step: float = 0.1,
        variables: Names = None,
        **limits: Unpack[Limits],
    ) -> Sensitivity:
        """The table entries that a target such as "Cancer=yes" depends on most, among those of the `variables`.

        The rest of an entry's row keeps its proportions. With `to`, only the entries that can bring the target to
        that probability are listed, each with the `change` that does, the smallest first.
        """
        settings = {"top": how_many(top), "to": to, "step": step, "variables": names(variables)}
        answer = self._ask(given, do, limits).sensitivity(target, settings)
        columns = ["entry", "variable", "value", "derivative", "log_odds_derivative", "if_lowered", "if_raised"]
        entries = pd.DataFrame(answer["entries"], columns=[*columns, "change"]).set_index("entry")
        return Sensitivity(
            answer["target"],
            Probability(*answer["probability"]),
            entries.drop(columns="change") if to is None else entries,
            Picture(answer["chart"].encode()),
        )

    def suggest(
        self,
        target: str,
        given: Evidence = None,
        *,
        do: Evidence = None,
        among: Names = None,
        top: int | None = None,
        **limits: Unpack[Limits],
    ) -> pd.DataFrame:
        """What to observe next: variables by their mutual information with the target, in bits.

        `share` is the part of the target's entropy that this is, and `attrs["entropy"]` the whole.
        """
        rows, entropy = self._ask(given, do, limits).suggest(target, names(among), how_many(top))
        table = pd.DataFrame(rows, columns=["variable", "mutual_information", "share"]).set_index("variable")
        table.attrs["entropy"] = entropy
        return table
