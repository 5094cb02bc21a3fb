"""What the perfect bot made of a daily's dice. It plays each day once, and sees no seed."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from games.bots.simulation import play_out
from games.contests.choices import parting
from games.models import Contest
from games.rules.record import Record
from games.seats.lineup import bot_seat
from games.study.history import History
from games.study.wording import wording_of
from games.study.wording.base import Choice, Die
from games.table import Table

LEVEL = "perfect"


class Parting(NamedTuple):
    """Where a player first chose otherwise than the bot."""

    turn: int
    dice: tuple[Die, ...]
    own: Choice
    bots: Choice
    bots_move: int  # in the bot's replay


@dataclass(frozen=True, slots=True)
class PerfectGame:
    daily: Contest
    total: int

    @classmethod
    def of(cls, daily: Contest) -> "PerfectGame":
        """Two who ask at once store the same game, since the bot leaves nothing to chance."""
        if daily.perfect_total is None:
            record, end = play_out(daily.kind, [LEVEL], bytes.fromhex(daily.seed))
            daily.perfect_total = end.rules.totals(end.position)[0]
            daily.perfect_moves = record.moves
            daily.save(update_fields=["perfect_total", "perfect_moves"])
        return cls(daily, daily.perfect_total)

    def record(self) -> Record:
        rules, seed = self.daily.rules, bytes.fromhex(self.daily.seed)
        return Record(rules, seed, (LEVEL,), tuple(self.daily.perfect_moves or ()))

    def parting_from(self, history: History) -> Parting | None:
        if (choices := parting(history, History.of(self.record()))) is None:
            return None
        (own, bots), wording = choices, wording_of(history.rules)
        ours, theirs = (wording.choice(made.position, made.plan) for made in choices)
        return Parting(own.turn, wording.dice(own.position), ours, theirs, bots.version)

    def seated_at(self, table: Table) -> Table:
        """A player's table of the same day, as the bot would have left it."""
        record = self.record()
        return replace(
            table,
            id=0,
            seats=(bot_seat(LEVEL, ()),),
            position=record.replay().position,
            version=len(record.moves),
        )
