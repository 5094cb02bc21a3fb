"""Every position of a finished game. The seed is used to find them, and is not kept."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from games.rules import Rules
from games.rules.moves import Bank, Move, Pass, Roll
from games.rules.record import MAX_MOVES, Record
from games.table import Table

# A replay asks for one position after another, so the latest games stay in memory.
MOVES_REMEMBERED = 2 * MAX_MOVES
GAMES_REMEMBERED = 64

_remembered: OrderedDict[str, "History"] = OrderedDict()
_lock = threading.Lock()


class Recorded(Protocol):
    """A store, or anything else that holds a whole game."""

    def record(self) -> Record: ...


@dataclass(frozen=True)
class History:
    rules: Rules[Any]
    moves: tuple[Move, ...]
    positions: tuple[Any, ...]  # by the number of moves made, from none to all
    covered: frozenset[int] = frozenset()  # the stand-in's moves, counted from 0

    @classmethod
    def of(cls, record: Record) -> "History":
        steps = list(record.steps())
        positions = (record.opening().position, *(step.after.position for step in steps))
        covered = frozenset(
            index
            for index, fields in enumerate(record.moves)
            if isinstance(fields, dict) and fields.get("stand_in")
        )
        return cls(record.rules, tuple(step.move for step in steps), positions, covered)

    def steps(self) -> Iterator[tuple[Any, Move, Any]]:
        befores = map(self.before, range(1, len(self.positions)))
        return zip(befores, self.moves, self.positions[1:], strict=True)

    def before(self, number: int) -> Any:
        """The position in which the move of this number was made, as its seat met it."""
        return self.rules.facing(self.positions[number - 1], self.moves[number - 1].seat)

    def shown(self, number: int) -> Any:
        """The position after that many moves. All at once, with the dice that were just handled."""
        if not number:
            return self.positions[0]
        return self.rules.facing(self.positions[number], self.moves[number - 1].seat)

    @cached_property
    def turn_ends(self) -> tuple[int, ...]:
        """The number of each move that ends a turn."""
        return tuple(
            number
            for number, (before, move, after) in enumerate(self.steps(), 1)
            if isinstance(move, Pass | Bank) or (self.rules.has_turns and before.turn != after.turn)
        )

    @cached_property
    def stops(self) -> tuple[int, ...]:
        """Where stepping by turn halts: both ends, and the last sight of each turn's dice."""
        return tuple(sorted({0, *map(self.last_sight, self.turn_ends), len(self.moves)}))

    def last_sight(self, turn_end: int) -> int:
        """The number of the last move after which that turn's dice are shown."""
        ending = self.moves[turn_end - 1]
        if isinstance(ending, Roll):
            return turn_end
        if self.rules.has_turns:
            return turn_end - 1
        return next(n for n in range(turn_end - 1, 0, -1) if self.moves[n - 1].seat == ending.seat)


def identity(table: Table) -> str:
    """Names one game: every demo has the id 0, and everyone's daily has the same seed."""
    return f"{table.id}:{table.seed_hash}:{table.version}"


def history_of(store: Recorded, table: Table) -> History:
    key = identity(table)
    with _lock:
        if key in _remembered:
            _remembered.move_to_end(key)
            return _remembered[key]
    history = History.of(store.record())
    with _lock:
        _remembered[key] = history
        while (
            len(_remembered) > GAMES_REMEMBERED
            or sum(len(kept.moves) for kept in _remembered.values()) > MOVES_REMEMBERED
        ):
            _remembered.popitem(last=False)
    return history
