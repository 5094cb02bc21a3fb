"""Where a total stands among a daily's, read from counts that name nobody."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet

from games.models import Contest, Entry, TotalCount

BAR_WIDTHS = (10, 20, 25, 50, 100)
FEWEST_BARS, MOST_BARS = 7, 12


class Bar(NamedTuple):
    first: int
    last: int
    players: int
    is_own: bool


@dataclass(frozen=True, slots=True)
class DayRank:
    total: int
    counts: dict[int, int]  # of players, by total

    @classmethod
    def of(cls, daily: Contest, total: int) -> "DayRank":
        settle(daily)
        return cls(total, dict(daily.counts.values_list("total", "players")))

    @property
    def players(self) -> int:
        return sum(self.counts.values())

    @property
    def rank(self) -> int:
        return 1 + sum(players for total, players in self.counts.items() if total > self.total)

    @property
    def is_shared(self) -> bool:
        return self.counts.get(self.total, 0) > 1

    @property
    def bars(self) -> list[Bar]:
        low, high = min([self.total, *self.counts]), max([self.total, *self.counts])
        fitting = (each for each in BAR_WIDTHS if high // each - low // each < MOST_BARS)
        width = next(fitting, BAR_WIDTHS[-1])
        heights: Counter[int] = Counter()
        for total, players in self.counts.items():
            heights[total // width] += players
        spare = max(FEWEST_BARS - (high // width - low // width + 1), 0)
        first = max(low // width - spare // 2, 0)
        return [
            Bar(n * width, (n + 1) * width - 1, heights[n], n == self.total // width)
            for n in range(first, max(high // width + 1, first + FEWEST_BARS))
        ]


def settle(daily: Contest) -> None:
    """Once the day has closed, a sheet that was not finished counts as it stands."""
    if daily.closed and daily.entries.filter(awaits_count=True).exists():
        count(daily.entries.all())


@transaction.atomic(savepoint=False)
def count(entries: QuerySet[Entry]) -> None:
    """Each once, however often it is asked."""
    waiting = entries.filter(awaits_count=True)
    found = Counter(waiting.select_for_update(no_key=True).values_list("contest", "total"))
    waiting.update(awaits_count=False)
    for (contest_id, total), players in sorted(found.items()):
        row, _ = TotalCount.objects.get_or_create(contest_id=contest_id, total=total)
        TotalCount.objects.filter(pk=row.pk).update(players=F("players") + players)
