from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime

from games.rules.moves import Move
from games.rules.record import Record
from games.rules.tape import Tape
from games.table import Table


@dataclass(frozen=True, slots=True)
class Entry:
    """A move on its way into the log."""

    key: str
    move: Move
    data: dict[str, object]
    seat: int
    author_id: int | None
    made_at: datetime
    by_timer: bool = False


class MoveStore(ABC):
    """What the pipeline needs of a store."""

    @abstractmethod
    def load(self) -> Table:
        """The table as it stands, without locking it."""

    @abstractmethod
    def lock(self) -> AbstractContextManager[tuple[Table, Tape]]:
        """Hold the game in a transaction. The methods that write need it."""

    @abstractmethod
    def has_move(self, key: str) -> bool: ...

    @abstractmethod
    def save_move(self, before: Table, after: Table, entry: Entry) -> Table:
        """Store a move and the table it leads to; returns that table as it will load."""


class Store(MoveStore):
    @abstractmethod
    def mark_hinted(self) -> None: ...

    @abstractmethod
    def record(self) -> Record:
        """The whole log. It holds the seed: show it only once `Table.seed` is set."""
