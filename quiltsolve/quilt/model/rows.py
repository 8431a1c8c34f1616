"""What layouts and patterns share: they read, compare and print as rows of names."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping

from quiltsolve.quilt.model.board import Cell

Row = list[str | None]


def rows_of(shape: tuple[int, int], labels: Mapping[Cell, object]) -> list[Row]:
    rows: list[Row] = [[None] * shape[1] for _ in range(shape[0])]
    for (row, column), label in labels.items():
        rows[row][column] = str(label)
    return rows


class NamedRows(ABC):
    _shape: tuple[int, int]

    @abstractmethod
    def _labels(self) -> Mapping[Cell, object]:
        """What lies in each covered cell. `str` gives its name."""

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return self._shape

    def to_list(self) -> list[Row]:
        """The rows, as in JSON, with None for a cell without a tile."""
        return rows_of(self._shape, self._labels())

    def __getitem__(self, row: int) -> Row:
        return self.to_list()[row]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.to_list())

    def __len__(self) -> int:
        return self._shape[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.to_list() == other.to_list()

    def __hash__(self) -> int:
        return hash(str(self))

    def __repr__(self) -> str:
        on_one_line = " / ".join(" ".join(name or "." for name in row) for row in self)
        return f"{type(self).__name__}({on_one_line!r})"

    def __str__(self) -> str:
        rows = self.to_list()
        names = [name for row in rows for name in row if name]
        width = max(map(len, names))
        gap = "  " if any(" " in name for name in names) else " "
        return "\n".join(gap.join((name or ".").ljust(width) for name in row).rstrip() for row in rows)
