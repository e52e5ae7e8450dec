"""What a network is, apart from the questions that it answers."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd

from credence import _core
from credence.arguments import FilePath, Limits, Names, choice, names
from credence.display import Picture
from credence.errors import Error, InputError, TooCostly, UnknownName
from credence.evidence import Evidence, as_dictionary, findings
from credence.variable import Variable, from_fields

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MOST_SHOWN = 150  # variables in the picture that a notebook asks for unbidden


def _warn(notes: list[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=3)


class Model:
    """The variables of a Network, its files and its picture."""

    _native: _core.Network
    # Of the last Layout, since building one takes longer than most queries.
    _last_places: tuple[Sequence[int], dict[str, tuple[list[str], slice]]] = ((), {})

    @property
    def name(self) -> str:
        return self._native.info()[0]

    @property
    def description(self) -> str:
        return self._native.info()[1]

    @property
    def meta(self) -> str:
        """A YAML mapping that is kept and never read."""
        return self._native.info()[2]

    @property
    def variables(self) -> list[Variable]:
        """In the order of declaration. Change some with dataclasses.replace() to build another network."""
        return [self[name] for name in self]

    @property
    def arcs(self) -> list[tuple[str, str]]:
        """(parent, child) pairs."""
        return [(parent, child) for child in self for parent in self.parents(child)]

    def size(self) -> dict[str, int]:
        """The numbers of variables, arcs and table entries, and the most states and parents of any variable."""
        return self._native.size()

    def states(self, variable: str) -> list[str]:
        return self._native.states(self._native.id(variable))

    def parents(self, variable: str) -> list[str]:
        return self._native.parents(self._native.id(variable))

    def children(self, variable: str) -> list[str]:
        return self._native.children(variable)

    def topological_order(self) -> list[str]:
        """Every variable, parents before children."""
        return self._native.order()

    def markov_blanket(self, variables: Names) -> list[str]:
        """The variables' parents, children and children's other parents."""
        return self._native.markov_blanket(names(variables))

    def table(self, variable: str) -> pd.DataFrame:
        """The variable's probabilities: a row for each combination of its parents' states."""
        found = self[variable]
        if found.table is None:
            raise InputError(f"{found.name} has no table; its numbers are in network[{found.name!r}].noisy_max")
        rows = np.reshape(found.table, (-1, len(found.states)))
        index = self._combinations(list(found.parents)) if found.parents else None
        return pd.DataFrame(rows, index, pd.Index(found.states, name=found.name), copy=True)

    def save(self, file: FilePath) -> None:
        """Writes the format that the extension names, and warns of anything that it cannot keep."""
        _warn(self._native.save(file))

    def serialize(self, format: str = "yaml") -> str:
        """The text of a file in that format. Warns of anything that the format cannot keep; YAML keeps all."""
        text, notes = self._native.serialize(format)
        _warn(notes)
        return text

    def load_evidence(self, file: FilePath) -> dict[str, Any]:
        """Reads a YAML mapping or a UAI .evid file, to pass as `given`."""
        return as_dictionary(self._native.load_evidence(file))

    def draw(
        self,
        given: Evidence = None,
        *,
        do: Evidence = None,
        around: Names = None,
        radius: int = 1,
        bars: bool = True,
        placement: Literal["automatic", "graphviz", "positions"] = "automatic",
        format: Literal["svg", "png", "dot"] = "svg",
        **limits: Unpack[Limits],
    ) -> Picture:
        """A picture with posterior bars; with `around`, only of the variables within `radius` arcs of those.

        Unless every variable has a position, this needs Graphviz's `dot` on the path.
        """
        data = self._ask(given, do, limits).draw(
            choice("format", format, ["svg", "png", "dot"]),
            choice("placement", placement, ["automatic", "graphviz", "positions"]),
            {"around": names(around), "radius": radius, "bars": bars},
        )
        return Picture(data, format)

    def __len__(self) -> int:
        return len(self._native)

    def __iter__(self) -> Iterator[str]:
        return map(self._native.name, range(len(self)))

    def __contains__(self, variable: object) -> bool:
        return isinstance(variable, str) and self._native.find(variable) is not None

    def __getitem__(self, variable: str) -> Variable:
        fields = self._native.fields(self._key(variable))
        return from_fields(fields, [len(self.states(parent)) for parent in fields["parents"]])

    def __eq__(self, other: object) -> bool:
        return self._native.same(other._native) if isinstance(other, Model) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.name, len(self)))

    def __repr__(self) -> str:
        title = f" {self.name!r}" if self.name else ""
        return f"<Network{title}: {len(self)} variables, {self.size()['arcs']} arcs>"

    def _repr_svg_(self) -> str | None:
        if len(self) > _MOST_SHOWN:
            return None
        try:
            try:
                return self.draw(max_seconds=1)._repr_svg_()
            except TooCostly:
                return self.draw(bars=False)._repr_svg_()
        except Error:  # no Graphviz: the notebook shows the text
            return None

    def _key(self, variable: str) -> int:
        try:
            return self._native.id(str(variable))
        except InputError as error:
            raise UnknownName(str(error)) from None

    def _ask(self, given: Evidence, do: Evidence, limits: Mapping[str, Any]) -> _core.Question:
        return _core.Question(self._native, findings(given, do), dict(limits))

    def _combinations(self, variables: list[str]) -> pd.Index[Any]:
        """Every combination of their states, the last changing fastest."""
        exact = [self._native.name(self._native.id(variable)) for variable in variables]
        if len(exact) == 1:
            return pd.Index(self.states(exact[0]), name=exact[0])
        return pd.MultiIndex.from_product([self.states(variable) for variable in exact], names=exact)
