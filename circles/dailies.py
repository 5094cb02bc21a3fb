"""What a circle's members made of one daily. Only a member who has finished it may see that."""

from datetime import date
from typing import NamedTuple

from circles.board import Board
from games.models import Game
from games.models.casual import DAILIES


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
    finished = DAILIES[kind].attempts.objects.filter(daily=day, game__status=Game.Status.CLOSED)
    if not finished.filter(player__user=board.viewer_id).exists():
        return None
    rows = (
        finished.filter(player__user__in=board.circle.memberships.values("user_id"))
        .order_by("-game__seats__total", "second_try", "pk")
        .values_list("player__user", "game__seats__total", "second_try")
    )
    ranked = [(who, total or 0, second) for who, total, second in rows if who in board.members]
    ranks: dict[int, int] = {}
    lines = []
    for place, (user_id, total, second_try) in enumerate(ranked, 1):
        rank, is_own = ranks.setdefault(total, place), user_id == board.viewer_id
        if most is None or place <= most or is_own:
            lines.append(DayLine(rank, board.members[user_id].name, is_own, total, second_try))
    return DayTable(lines, len(ranked) - len(lines))
