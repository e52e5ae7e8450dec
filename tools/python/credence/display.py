"""How results show at a prompt and in a notebook."""

import html
from dataclasses import dataclass

import pandas as pd

from credence import _core
from credence.arguments import FilePath


class Report:
    """A result that shows as a line of text above a table."""

    __slots__ = ()

    def _shown(self) -> tuple[str, pd.DataFrame]:
        raise NotImplementedError

    def __repr__(self) -> str:
        heading, table = self._shown()
        return f"{heading}\n{table!r}" if len(table) else heading

    def _repr_html_(self) -> str:
        heading, table = self._shown()
        rows = table.to_html(max_rows=pd.get_option("display.max_rows"), border=0) if len(table) else ""
        return f"<p>{html.escape(heading)}</p>{rows}"


@dataclass(frozen=True, repr=False)
class Picture:
    """The bytes of an SVG, PNG or DOT file. A notebook shows it."""

    data: bytes
    format: str = "svg"

    def save(self, file: FilePath) -> None:
        """Writes the bytes, and replaces the file only once the new one is whole."""
        _core.write_file(file, self.data)

    def __repr__(self) -> str:
        return f"<Picture: {len(self.data)} bytes of {self.format.upper()}>"

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self.format == "svg" else None

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None
