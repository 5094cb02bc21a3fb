"""How a daily went, and the short text that says so without giving away a die."""

from dataclasses import dataclass

from django.utils.translation import ngettext

from games.contests.day_ranks import DayRank
from games.models import Contest
from games.table import Table

POINTS_FOR_A_LEMON = 50  # or for another game's emoji


@dataclass(frozen=True, slots=True)
class DailyResult:
    daily: Contest
    table: Table
    address: str  # where a friend plays the daily

    @property
    def total(self) -> int:
        return self.table.rules.totals(self.table.position)[0]

    @property
    def is_ranked(self) -> bool:
        return self.table.closes_at is not None

    @property
    def standing(self) -> DayRank | None:
        """The others' totals are only for someone with no turn left to play."""
        is_done = self.table.over or self.table.out_of_time
        return DayRank.of(self.daily, self.total) if is_done else None

    @property
    def text(self) -> str:
        # The total alone: even which boxes were filled would tell a friend what is coming.
        listing = self.daily.listing
        score = ngettext(
            "%(game)s, %(day)s: %(total)d point", "%(game)s, %(day)s: %(total)d points", self.total
        ) % {"game": listing.title, "day": self.daily.day, "total": self.total}
        picture = listing.emoji * max(1, self.total // POINTS_FOR_A_LEMON)
        return f"{score}\n{picture}\n{self.address}"
