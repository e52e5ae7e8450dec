"""Evidence as dictionaries, laid out like an evidence file."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from credence._core import Kind
from credence.errors import InputError

Evidence = Mapping[str, Any] | pd.Series | None
Finding = tuple[Kind, str, list[Any], list[float]]


def plain(value: Any) -> Any:
    """A value from NumPy or pandas as Python's own, and None for a missing one."""
    if isinstance(value, np.floating):
        value = float(str(value))  # a float32 means its shortest decimal
    elif isinstance(value, np.generic):
        value = value.item()
    return None if pd.isna(value) is True else value


def _several(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _states(value: Any) -> list[Any]:
    states = [plain(state) for state in (value if _several(value) else [value])]
    return sorted(states, key=str) if isinstance(value, set | frozenset) else states


def _numbers(name: str, key: str, value: Any) -> list[float]:
    if not _several(value) or isinstance(value, Mapping | set):
        raise InputError(f"the {key} of {name} is {value!r}; expected a list of numbers")
    return [float(number) for number in value]


def _spelt_out(name: str, key: str, value: Any) -> list[Finding]:
    match key:
        case "not":
            return [(Kind.IS_NOT, name, [state], []) for state in _states(value)]
        case "one_of":
            return [(Kind.ONE_OF, name, _states(value), [])]
        case "do":
            return [(Kind.INTERVENTION, name, _states(value), [])]
        case "range":
            return [(Kind.RANGE, name, [], _numbers(name, key, value))]
        case "likelihood":
            return [(Kind.LIKELIHOOD, name, [], _numbers(name, key, value))]
    raise InputError(f"the evidence on {name} has the key {key!r}; expected not, one_of, range, likelihood or do")


def _items(evidence: Evidence) -> Iterator[tuple[str, Any]]:
    if evidence is None:
        return
    if not isinstance(evidence, Mapping | pd.Series):
        raise TypeError(f"the evidence is {evidence!r}; expected a dictionary such as {{'Rain': 'yes'}}")
    for name, value in evidence.items():
        yield str(name), value


def findings(given: Evidence, do: Evidence = None) -> list[Finding]:
    """Observations and interventions as the library takes them."""
    found: list[Finding] = []
    for name, value in _items(given):
        if type(value) is str:
            found.append((Kind.IS, name, [value], []))
        elif isinstance(value, Mapping):
            found += [finding for key, part in value.items() for finding in _spelt_out(name, key, part)]
        elif _several(value):
            found += _spelt_out(name, "one_of", value)
        else:
            # A missing value rules nothing out, but its variable must still exist.
            state = plain(value)
            found.append((Kind.IS, name, [] if state is None else [state], []))
    return found + [finding for name, state in _items(do) for finding in _spelt_out(name, "do", state)]


def as_dictionary(found: list[Finding]) -> dict[str, Any]:
    """The reverse of findings()."""
    keys = {Kind.IS: "one_of", Kind.ONE_OF: "one_of", Kind.IS_NOT: "not", Kind.INTERVENTION: "do"}
    evidence: dict[str, Any] = {}
    for kind, name, states, numbers in found:
        if kind is Kind.IS and name not in evidence:
            evidence[name] = states[0]
            continue
        if isinstance(evidence.setdefault(name, {}), str):
            evidence[name] = {"one_of": [evidence[name]]}
        key = keys.get(kind, kind.name.lower())
        if key == "one_of" and key in evidence[name]:
            evidence[name][key] = [state for state in evidence[name][key] if state in states]
        else:
            evidence[name].setdefault(key, []).extend(states or numbers)
    return evidence
