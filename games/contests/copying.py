"""The first seat's part in a finished game, as a one-seat game of its own on the same seed."""

from dataclasses import dataclass
from typing import Any

from games.models import Entry, Game, Move, SeatRow
from games.rules.moves import Pass, Resign
from games.rules.record import Record
from games.rules.sheet import SheetRules
from games.study.history import History
from games.table import write_position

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
        game, history, last = Game.objects.get(entry=entry), self.history, len(self.moves)
        totals = [history.rules.totals(history.positions[end])[0] for end in history.turn_ends]
        Move.objects.bulk_create(
            Move(game=game, number=number, key=f"copy:{number}", seat=0, data=data)
            for number, data in enumerate(self.moves, 1)
        )
        Game.objects.filter(pk=game.pk).update(
            status=Game.Status.CLOSED,
            state=write_position(history.positions[last]),
            version=last,
            revision=last,
            hinted=hinted,
            charted=True,
        )
        SeatRow.objects.filter(game=game).update(total=totals[-1], won=True)
        entry.total, entry.turns, entry.finished = totals[-1], len(totals), True
        entry.running_totals = "".join(f" {total}" for total in totals)
        entry.save()
