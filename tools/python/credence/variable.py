"""A variable, to build a network from or as a network gives it."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from credence.arguments import names
from credence.errors import InputError


@dataclass(frozen=True, eq=False)
class NoisyMax:
    """Each parent, and the leak, proposes a state, and the variable takes the strongest proposal."""

    ranking: Sequence[str]
    """Every state, from the weakest (no effect) to the strongest."""
    effects: Sequence[ArrayLike]
    """For each parent, a row of probabilities per state of that parent."""
    leak: ArrayLike


@dataclass(frozen=True, eq=False)
class Variable:
    """A finite variable. Give one of `table`, `counts`, `distribution` and `noisy_max`.

    A table has an axis per parent and the variable's own states last, or else a row per combination of the parents'
    states, the last parent changing fastest. In a network's own variables it is a read-only array with all the axes.
    """

    name: str
    states: Sequence[str] = ()
    table: ArrayLike | None = None
    _: KW_ONLY
    parents: Sequence[str] = ()
    counts: ArrayLike | None = None
    """Dirichlet pseudo-counts, laid out like `table`."""
    approximate_counts: bool = False
    distribution: str = ""
    """A parametric form, such as "binomial(10, theta)"."""
    edges: Sequence[float] = ()
    """Of a binned variable's states: one more than there are states."""
    noisy_max: NoisyMax | None = None
    values: Sequence[float] = ()
    """The number that each state stands for."""
    title: str = ""
    description: str = ""
    position: tuple[float, float] | None = None
    meta: str = ""
    """A YAML mapping that is kept and never read."""


def _flat(what: str, numbers: ArrayLike | None, shape: Sequence[int] = ()) -> NDArray[np.float64]:
    """A shape with a 0 in it is not known, and is left to the library."""
    try:
        array = np.asarray(() if numbers is None else numbers, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"{what} is no array of numbers: {error}") from None
    if array.ndim > 1 and shape and all(shape):
        as_rows = (int(np.prod(shape[:-1])), shape[-1])
        if array.shape not in (tuple(shape), as_rows):
            raise InputError(f"{what} has the shape {array.shape}; expected {tuple(shape)}, with its own states last")
    return array.ravel()


def to_fields(variable: Variable, sizes: Mapping[str, int]) -> dict[str, Any]:
    """As the library takes it. `sizes` has the number of states of each variable."""
    name, states, parents = str(variable.name), names(variable.states), names(variable.parents)
    shape = [*(sizes.get(parent, 0) for parent in parents), len(states)]
    fields = vars(variable) | {"name": name, "states": states, "parents": parents}
    fields |= {key: _flat(f"{name}: the {key}", fields[key], shape) for key in ("table", "counts")}
    fields |= {key: _flat(f"{name}: the {key}", fields[key]) for key in ("edges", "values")}
    if noisy := variable.noisy_max:
        ranking = [states.index(state) if state in states else -1 for state in names(noisy.ranking)]
        effects = [_flat(f"{name}: an effect", effect) for effect in noisy.effects]
        fields["noisy_max"] = ranking, effects, _flat(f"{name}: the leak", noisy.leak)
    return fields


def _frozen(numbers: ArrayLike, shape: Sequence[int]) -> NDArray[np.float64]:
    array = np.asarray(numbers, dtype=np.float64).reshape(shape)
    array.flags.writeable = False
    return array


def from_fields(fields: dict[str, Any], parent_sizes: Sequence[int]) -> Variable:
    """The reverse of to_fields()."""
    states = fields["states"]
    for key in ("table", "counts"):
        fields[key] = _frozen(fields[key], [*parent_sizes, len(states)]) if len(fields[key]) else None
    if fields["noisy_max"]:
        ranking, effects, leak = fields["noisy_max"]
        effects = [_frozen(effect, [-1, len(states)]) for effect in effects]
        fields["noisy_max"] = NoisyMax([states[state] for state in ranking], effects, _frozen(leak, [-1]))
    return Variable(**fields)
