"""What a circle's members made of one daily. Only a member who has finished it may see that."""

from datetime import date
from typing import NamedTuple

from circles.board import Board
from games.contests.daily import dailies
from games.models import Entry
from games.table.standings import ranks


class DayLine(NamedTuple):
    rank: int
    name: str
    is_own: bool
    total: int
    second_try: bool


class DayTable(NamedTuple):
    lines: list[DayLine]
    left_out: int

    @property
    def has_second_try(self) -> bool:
        return any(line.second_try for line in self.lines)


def day_table(board: Board, kind: str, day: date, most: int | None) -> DayTable | None:
    """The first lines and the viewer's own. Equal totals share a rank, with first tries on top."""
    daily = dailies(kind).filter(day=day).first()
    if daily is None:
        return None
    found = Entry.objects.filter(contest=daily, user__in=list(board.members))
    done = [entry for entry in found if entry.finished or (entry.ranked and daily.closed)]
    if not any(entry.user_id == board.viewer_id for entry in done):
        return None
    ranked = sorted((e for e in done if e.ranked), key=lambda e: (-e.total, e.second_try, e.pk))
    lines = []
    for place, (rank, entry) in enumerate(
        zip(ranks([e.total for e in ranked]), ranked, strict=True)
    ):
        is_own = entry.user_id == board.viewer_id
        if entry.user_id and (most is None or place < most or is_own):
            name = board.members[entry.user_id].name
            lines.append(DayLine(rank, name, is_own, entry.total, entry.second_try))
    if not lines:
        return None
    return DayTable(lines, len(ranked) - len(lines))
