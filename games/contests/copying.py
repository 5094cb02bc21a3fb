"""The first seat's part in a finished game, as a one-seat game of its own on the same seed."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from games.models import Entry, Move
from games.play.stores.database import GameStore
from games.rules.moves import Pass, Resign
from games.rules.record import Record
from games.rules.sheet import SheetRules
from games.study import performances
from games.study.history import History

# What a log says of other seats, of people and of times.
LEFT_OUT = {"seat", "to", "by", "at"}


@dataclass(frozen=True, slots=True)
class Copy:
    moves: tuple[dict[str, Any], ...]
    history: History

    @classmethod
    def of(cls, record: Record) -> "Copy":
        assert isinstance(record.rules, SheetRules)
        moves = []
        for fields, step in zip(record.moves, record.steps(), strict=True):
            assert isinstance(fields, dict)
            position: Any = step.before.position
            parks = isinstance(step.move, Pass) and not position.sheets[0].hand.pencil
            if position.turn == 0 and not parks and not isinstance(step.move, Resign):
                moves.append({name: fields[name] for name in fields if name not in LEFT_OUT})
        alone = Record(record.rules.in_turns, record.seed, record.names[:1], tuple(moves))
        return cls(tuple(moves), History.of(alone))

    def store_as(self, entry: Entry, hinted: bool) -> None:
        """In place of a game with no move. It counts in no stats and on no chart a second time."""
        store, history = GameStore(entry.game_id or 0), self.history
        with store.lock() as table:
            Move.objects.bulk_create(
                Move(game_id=table.id, number=number, key=f"copy:{number}", seat=0, data=data)
                for number, data in enumerate(self.moves, 1)
            )
            # A change with no move of its own sends no `game_closed`.
            ending = {"position": history.positions[-1], "version": len(self.moves)}
            store.save(replace(table, **ending, hinted=hinted))
        performances.give_up(table.id)
        totals = (history.rules.totals(history.positions[end])[0] for end in history.turn_ends)
        Entry.objects.filter(pk=entry.pk).update(running_totals="".join(f" {n}" for n in totals))
