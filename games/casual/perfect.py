"""What the perfect bot made of a daily's dice. It plays each day once, and sees no seed."""

from dataclasses import dataclass

from msgspec.structs import replace

from games.bots.simulation import play_out
from games.models.casual import AnyDaily
from games.rules.record import Record
from games.seats.lineup import bot_seat
from games.table import Table

LEVEL = "perfect"


@dataclass(frozen=True, slots=True)
class PerfectGame:
    daily: AnyDaily
    total: int

    @classmethod
    def of(cls, daily: AnyDaily) -> "PerfectGame":
        """Two who ask at once store the same game, since the bot leaves nothing to chance."""
        if daily.perfect_total is None:
            record, end = play_out(daily.kind, [LEVEL], bytes.fromhex(daily.seed))
            daily.perfect_total = end.rules.totals(end.position)[0]
            daily.perfect_moves = record.moves
            daily.save(update_fields=["perfect_total", "perfect_moves"])
        return cls(daily, daily.perfect_total)

    def record(self) -> Record:
        rules, seed = self.daily.listing.rules, bytes.fromhex(self.daily.seed)
        return Record(rules, seed, (LEVEL,), tuple(self.daily.perfect_moves or ()))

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
