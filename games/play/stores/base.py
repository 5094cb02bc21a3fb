from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from games.rules.record import Record
from games.rules.tape import Tape
from games.table import Table
from games.table.changes import Change, change_of


class Store(ABC):
    """Where one game is kept."""

    tape: Tape  # known once the game has been loaded

    @abstractmethod
    def load(self, locked: bool = False) -> Table: ...

    @abstractmethod
    def has_move(self, key: str) -> bool: ...

    @abstractmethod
    def record(self) -> Record:
        """The whole log. It holds the seed: show it only once `Table.seed` is set."""

    @abstractmethod
    def _keep(self, change: Change) -> None: ...

    @contextmanager
    def lock(self) -> Iterator[Table]:
        """Hold the game in a transaction, as `commit` and `save` need."""
        with transaction.atomic():
            self._held = self.load(locked=True)
            yield self._held

    def commit(self, change: Change) -> Table:
        self._keep(change)
        self._held = change.after
        return change.after

    def save(self, table: Table) -> Table:
        """Commit a change that is no move."""
        return self.commit(change_of(self._held, table, timezone.now()))
