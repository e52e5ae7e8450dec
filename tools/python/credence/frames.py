"""DataFrames to cases, and back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from credence import _core
from credence.errors import InputError
from credence.evidence import plain


class Columns(NamedTuple):
    """What becomes of the columns that are not read as variables."""

    keep: Sequence[str] = ()
    drop: Sequence[str] = ()
    drop_unknown: bool = False


def _arrow_text(column: "pd.Series[Any]") -> tuple[Any, ...] | None:
    """The buffers of a column of text that Arrow holds, as pandas 3 does by default."""
    if not isinstance(column.array, pd.arrays.ArrowExtensionArray) or len(column) == 0:
        return None
    chunks = column.array.__arrow_array__()
    if str(chunks.type) not in ("string", "large_string"):
        return None
    chunks = chunks.cast("large_string")
    text = chunks.chunk(0) if chunks.num_chunks == 1 else chunks.combine_chunks()
    _, ends, data = text.buffers()
    ends = np.frombuffer(ends, np.int64)[text.offset : text.offset + len(text) + 1]
    missing = text.is_null().to_numpy(zero_copy_only=False) if text.null_count else np.zeros(len(text), bool)
    return ends, np.frombuffer(data or b"", np.uint8), missing


def _add_column(cases: _core.Frame, variable: int, column: "pd.Series[Any]") -> None:
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes, values = column.cat.codes.to_numpy(), column.cat.categories
    elif text := _arrow_text(column):
        return cases.add_text(variable, *text)
    elif column.dtype == np.float64 and column.iloc[:1000].nunique() > 100:  # measurements, which seldom repeat
        return cases.add_numbers(variable, np.ascontiguousarray(column))
    elif column.dtype == object:  # cells mostly share a few objects, which need no hashing
        places, objects = _core.by_identity(column.tolist())
        codes, values = pd.factorize(pd.Series(objects, dtype=object))
        codes = codes[places]
    else:
        codes, values = pd.factorize(column)
    codes = np.ascontiguousarray(codes, np.int8 if codes.dtype == np.int8 else np.int64)
    cases.add_codes(variable, codes, [plain(value) for value in values.array])


def cases_of(network: _core.Network, data: pd.DataFrame, columns: Columns) -> _core.Frame:
    """The columns that name variables, as the library reads them."""
    if not isinstance(data, pd.DataFrame):
        raise TypeError(f"the cases are a {type(data).__name__}; expected a DataFrame, such as read_cases() gives")
    labels = [str(label) for label in data.columns]
    for name in (*columns.keep, *columns.drop):
        if name not in labels:
            raise InputError(f"there is no column {name!r} to keep or drop")
    cases, used = _core.Frame(network, len(data)), 0
    for label, (_, column) in zip(labels, data.items(), strict=True):
        spared = columns.drop_unknown or label in columns.keep
        if label in columns.drop or (spared and network.find(label) is None):
            continue
        try:
            variable = network.id(label)
        except InputError as error:
            raise InputError(f"the column {label!r} needs drop= or drop_unknown=True: {error}") from None
        _add_column(cases, variable, column)
        used += 1
    if labels and not used and columns.drop_unknown:
        raise InputError(f"none of the columns is a variable: {', '.join(labels[:12])}")
    return cases


def frame_of(network: _core.Network, cases: tuple[list[int], int, NDArray[np.int32]]) -> pd.DataFrame:
    """A categorical column for each variable."""
    variables, rows, states = cases
    codes = states.reshape(rows, len(variables))
    columns = {
        network.name(variable): pd.Categorical.from_codes(codes[:, place], pd.Index(network.states(variable)))
        for place, variable in enumerate(variables)
    }
    return pd.DataFrame(columns, pd.RangeIndex(rows), copy=False)


def scores_of(
    network: _core.Network, question: _core.Question, data: pd.DataFrame, targets: list[str], columns: Columns
) -> pd.DataFrame:
    """The kept columns, P(X=x) for each target state, log10_evidence and status, under the data's own index."""
    labels, numbers = question.score(cases_of(network, data, columns), targets)
    own = len(labels) + 1
    labels = _core.distinct_names([*labels, "log10_evidence", "status", *columns.keep])
    scores = pd.DataFrame(numbers, data.index, labels[:own], copy=False)
    impossible = np.isneginf(numbers[:, -1]).view(np.int8)
    scores[labels[own]] = pd.Categorical.from_codes(impossible, pd.Index(["ok", "impossible"]))
    places = [str(label) for label in data.columns]
    for place, (name, label) in enumerate(zip(columns.keep, labels[own + 1 :], strict=True)):
        scores.insert(place, label, data.iloc[:, places.index(name)].array)
    return scores
