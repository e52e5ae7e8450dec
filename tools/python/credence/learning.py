"""Learning from a DataFrame, or from the partitions of a Dask one by adding up their counts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from credence import _core
from credence.frames import Columns, cases_of
from credence.model import Model

Tally = dict[str, Any]

_FAN_IN = 8  # tallies that one task adds up


@dataclass(frozen=True)
class Lesson:
    """Everything about one call of learn() but its cases. It travels to Dask's workers."""

    model: Model
    method: int
    rivals: Mapping[str, Model]
    settings: dict[str, Any]
    columns: Columns

    def learner(self) -> _core.Learner:
        rivals = [(name, rival._native) for name, rival in self.rivals.items()]
        return _core.Learner(self.model._native, self.method, rivals, self.settings)

    def read(self, data: pd.DataFrame) -> _core.Learner:
        learner = self.learner()
        learner.add_frame(cases_of(self.model._native, data, self.columns))
        return learner

    def read_partitions(self, data: Any) -> _core.Learner:
        """Each task is a pure function of its partition, so one that is lost and run again counts once."""
        from dask.delayed import delayed

        learner = self.read(data._meta)  # a bad option or column fails here, not on a worker
        lesson = delayed(self, traverse=False)
        tallies = [delayed(_count)(lesson, partition) for partition in data.to_delayed()]
        while len(tallies) > 1:
            tallies = [delayed(_add)(lesson, *tallies[i : i + _FAN_IN]) for i in range(0, len(tallies), _FAN_IN)]
        learner.add_tally(tallies[0].compute())
        return learner


def _count(lesson: Lesson, partition: pd.DataFrame) -> Tally:
    return lesson.read(partition).tally()


def _add(lesson: Lesson, *tallies: Tally) -> Tally:
    learner = lesson.learner()
    for tally in tallies:
        learner.add_tally(tally)
    return learner.tally()
