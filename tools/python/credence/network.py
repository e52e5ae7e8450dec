"""Networks: building, loading, and work on many cases."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

import numpy as np
import pandas as pd

from credence import _core
from credence.analysis import Analyses
from credence.arguments import FilePath, Limits, Names, choice, names
from credence.display import Report
from credence.evidence import Evidence
from credence.frames import Columns, frame_of, scores_of
from credence.learning import Lesson
from credence.questions import Questions
from credence.variable import Variable, to_fields

if TYPE_CHECKING:
    from typing_extensions import Unpack

Table = TypeVar("Table")  # a DataFrame of pandas or of Dask


@dataclass(frozen=True, repr=False, eq=False)
class Learned(Report):
    """A learned network, and the report that `credence learn --format json` gives."""

    network: Network
    report: dict[str, Any]

    def _shown(self) -> tuple[str, pd.DataFrame]:
        heading = f"Learned {len(self.report['updated'])} tables from {self.report['rows']:.0f} rows."
        return " ".join([heading, *self.report["notes"]]), pd.DataFrame(self.report["comparisons"])


def _is_partitioned(data: object) -> bool:
    return hasattr(type(data), "map_partitions")


class Network(Questions, Analyses):
    """A valid Bayesian network. It never changes, threads may share it, and it pickles.

    Questions take evidence as `given`, a dictionary from variable to state. A value may also be a list of the states
    allowed, None for no observation, or a dictionary with the keys "not", "one_of", "range", "likelihood" or "do".
    `do` sets variables from outside. Each also takes the keywords `threads`, `memory` (bytes), `max_seconds` and
    `progress`, runs without the GIL, and stops on Ctrl-C.
    """

    def __init__(self, variables: Iterable[Variable], name: str = "", description: str = "", meta: str = "") -> None:
        """Checks the variables as a whole, and raises InputError with every problem found."""
        members = list(variables)
        if not all(isinstance(variable, Variable) for variable in members):
            raise TypeError("a Network is built from Variables; see also load(), parse() and Network.from_dict()")
        sizes = {str(variable.name): len(variable.states) for variable in members}
        self._native = _core.build(name, description, meta, [to_fields(variable, sizes) for variable in members])

    @staticmethod
    def from_dict(description: Mapping[str, Any], *, default_counts: bool = False) -> Network:
        """Builds a network from dictionaries and lists laid out like a YAML network file."""
        text = json.dumps(description, ensure_ascii=False, indent=1, default=lambda array: array.tolist())
        return parse(text, default_counts=default_counts)

    def score(
        self,
        data: Table,
        targets: Names = None,
        given: Evidence = None,
        *,
        do: Evidence = None,
        keep: Names = None,
        drop: Names = None,
        drop_unknown: bool = False,
        **limits: Unpack[Limits],
    ) -> Table:
        """Posteriors for each row of a DataFrame, under its own index. A Dask DataFrame gives a lazy Dask one.

        The result has the `keep` columns, "P(X=x)" for each state of each target ("X", or "X=x" for one state),
        "log10_evidence" and "status". An impossible row has the status "impossible" and NaN for its probabilities.
        `given` and `do` hold in every row. A column that is no variable must be kept or dropped.
        """
        columns = Columns(names(keep), names(drop), drop_unknown)
        if not _is_partitioned(data):
            return cast(Table, self._score(cast(pd.DataFrame, data), names(targets), given, do, columns, limits))
        one_thread_each: Limits = {"threads": 1, **limits}
        score = functools.partial(
            self._score, targets=names(targets), given=given, do=do, columns=columns, limits=one_thread_each
        )
        partitions: Any = data
        return cast(Table, partitions.map_partitions(score, meta=score(partitions._meta)))

    def learn(
        self,
        data: Any,
        *,
        method: Literal["gibbs", "em", "maximum_likelihood"] = "gibbs",
        strength: float | None = None,
        afresh: bool = False,
        fixed: Names = None,
        skip_impossible: bool = False,
        rivals: Mapping[str, Network] | None = None,
        seed: int = 1,
        draws: int | None = None,
        starts: int | None = None,
        most_iterations: int | None = None,
        tolerance: float | None = None,
        drop: Names = None,
        drop_unknown: bool = False,
        **limits: Unpack[Limits],
    ) -> Learned:
        """Adds the cases of a DataFrame, of pandas or Dask, to the network's counts.

        `strength` turns each row of a certain table into counts that sum to it, `afresh` starts from counts of 1, and
        `fixed` variables stay as they are. `method` settles the tables that missing values leave in doubt;
        "maximum_likelihood" also drops the prior. `rivals` are compared by marginal likelihood.
        """
        settings = dict(strength=strength, afresh=afresh, fixed=names(fixed), skip_impossible=skip_impossible)
        settings |= dict(seed=seed, draws=draws, starts=starts, most_iterations=most_iterations, tolerance=tolerance)
        place = choice("method", method, ["gibbs", "em", "maximum_likelihood"])
        lesson = Lesson(self, place, rivals or {}, settings, Columns((), names(drop), drop_unknown))
        self._ask(None, None, limits)  # a bad keyword fails before the cases are read
        learner = lesson.read_partitions(data) if _is_partitioned(data) else lesson.read(data)
        network, report = learner.finish(dict(limits))
        return Learned(_adopt(network), json.loads(report))

    def sample(
        self,
        rows: int = 1000,
        given: Evidence = None,
        *,
        do: Evidence = None,
        columns: Names = None,
        missing: float = 0,
        seed: int = 1,
        **limits: Unpack[Limits],
    ) -> pd.DataFrame:
        """Independent cases, drawn exactly. Each cell is left empty with the chance `missing`."""
        settings = {"rows": rows, "columns": names(columns), "missing": missing, "seed": seed}
        return frame_of(self._native, self._ask(given, do, limits).sample(settings))

    def read_cases(
        self, file: FilePath, *, keep: Names = None, drop: Names = None, drop_unknown: bool = False
    ) -> pd.DataFrame:
        """Reads a case file as the command does. pandas.read_csv() would take a state such as "None" for a gap."""
        cases, kept, cells = self._ask(None, None, {}).read_cases(file, names(keep), names(drop), drop_unknown)
        table = frame_of(self._native, cases)
        text = np.array([cell.decode(errors="replace") for cell in cells], object).reshape(len(table), len(kept))
        for place in reversed(range(len(kept))):
            if kept[place] not in table:
                table.insert(0, kept[place], text[:, place])
        return table

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.serialize(),)

    def _score(
        self, data: pd.DataFrame, targets: list[str], given: Evidence, do: Evidence, columns: Columns, limits: Limits
    ) -> pd.DataFrame:
        return scores_of(self._native, self._ask(given, do, limits), data, targets, columns)


def _adopt(core: _core.Network) -> Network:
    network = Network.__new__(Network)
    network._native = core
    return network


@functools.lru_cache(maxsize=2)
def _unpickle(text: str) -> Network:
    """A worker gets the same network with task after task."""
    return parse(text)


def load(file: FilePath, *, default_counts: bool = False) -> Network:
    """Reads a network in the format that its extension names, gzipped or not.

    With `default_counts`, a variable with no probabilities gets counts of 1, ready for learn().
    """
    return _adopt(_core.load(file, default_counts))


def parse(text: str, format: str = "yaml", *, default_counts: bool = False) -> Network:
    """As load(), from text."""
    return _adopt(_core.parse(text, format, default_counts))


def example(name: str) -> Network:
    """One of the textbook networks that come with the package, such as "icy_road" or "asia"."""
    files = sorted((Path(__file__).parent / "networks").glob("*.yaml"))
    return load(files[choice("the example", name, [file.stem for file in files])])


def file_formats() -> pd.DataFrame:
    """The formats that load() reads, and which of them save() writes."""
    return pd.DataFrame(_core.file_formats(), columns=["name", "title", "extensions", "writable"]).set_index("name")
