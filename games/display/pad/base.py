from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from games.display.players import leaders
from games.table import Table


class Player(NamedTuple):
    seat: int
    name: str
    total: int
    leads: bool
    out: bool


class Cell(NamedTuple):
    seat: int
    starts_seat: bool
    text: str
    box: str = ""  # empty for a sum
    label: str = ""
    above: str = ""  # the box that must be filled first
    enabled: bool = False
    latest: bool = False
    stays: bool = False  # it cannot be rubbed out
    sum: str = ""  # the page's script works it out under this name
    note: str = ""


class Row(NamedTuple):
    title: str
    face: int  # that of a row which counts one, or else 0
    cells: list[Cell]


class Pad(ABC):
    classes: str

    def __init__(self, table: Table, language: str) -> None:
        self.table, self.language = table, language

    @property
    @abstractmethod
    def column_titles(self) -> list[str]:
        """Empty where a seat has one plain column."""

    @property
    @abstractmethod
    def rows(self) -> list[Row]: ...

    @property
    @abstractmethod
    def arithmetic(self) -> dict[str, object]:
        """What the page's script needs to add up with no network."""

    @property
    def players(self) -> list[Player]:
        totals, out = self.table.rules.totals(self.table.position), self.table.position.out
        ahead = leaders(totals, out)
        return [
            Player(seat, name, totals[seat], seat in ahead, out[seat])
            for seat, name in enumerate(self.table.names)
        ]

    def tapped(self, name: str) -> Cell | None:
        """Without scripts, a tap on a box asks for the page again with `seat:box`."""
        cells = (cell for row in self.rows for cell in row.cells if cell.enabled) if name else ()
        return next((cell for cell in cells if name == f"{cell.seat}:{cell.box}"), None)

    def as_spreadsheet(self, total_title: str) -> Iterator[list[object]]:
        titles = self.column_titles or [""]
        names = [seat.name for seat in self.table.seats]
        yield ["", *(" · ".join(filter(None, (name, each))) for name in names for each in titles)]
        for row in self.rows:
            if self.table.rules.turns or any(cell.text for cell in row.cells):
                yield [row.title, *(cell.text for cell in row.cells)]
        gap = [""] * (len(titles) - 1)
        yield [total_title, *(cell for each in self.players for cell in (each.total, *gap))]
