"""What many functions take: names, choices, counts and limits."""

import operator
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import TypedDict

from credence.errors import InputError

Names = str | Iterable[str] | None
FilePath = str | os.PathLike[str]


class Limits(TypedDict, total=False):
    """The resources that a question may use."""

    threads: int | None
    """Default: the cores that the process may use. It never changes an answer."""
    memory: float | None
    """Bytes for the engine's tables; default: half of what the process may use."""
    max_seconds: float | None
    """A run estimated to take longer on one core raises TooCostly; default: 1800."""
    progress: Callable[[float], object] | None
    """Called now and then with the share done. If it returns False, the question raises Cancelled."""


def names(given: Names) -> list[str]:
    """One name, several or none, as a list."""
    if given is None:
        return []
    return [str(name) for name in given] if isinstance(given, Iterable) and not isinstance(given, str) else [str(given)]


def choice(parameter: str, value: str, choices: Sequence[str]) -> int:
    """The place of a word among those allowed."""
    if value not in choices:
        raise InputError(f"{parameter} is {value!r}; expected one of {', '.join(choices)}")
    return choices.index(value)


def how_many(top: int | None) -> int:
    """The length of a ranking; None is no limit."""
    if top is not None and operator.index(top) < 1:
        raise InputError(f"top is {top}; expected 1 or more")
    return sys.maxsize if top is None else min(operator.index(top), sys.maxsize)
