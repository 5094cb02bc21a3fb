"""What a user chose last time and whom they play with, read from their latest games."""

from typing import Any, NamedTuple

from accounts.models import User
from games.models import Game, SeatRow
from games.play.stores.columns import seat_in
from games.play.stores.database import seat_rows
from games.seats.blocks import blocked_either_way
from games.seats.lineup import BOT_PREFIX, OPEN_SEAT
from games.table import SeatKind, Venue
from games.table.seat_names import ERASED_NAME

GAMES_LOOKED_AT = 20


class Companion(NamedTuple):
    entry: str  # what the form's `players` takes
    name: str
    is_user: bool = False


class Habits(NamedTuple):
    last_game: Game | None
    choices: dict[str, object]  # of how it was played, by the form's field names
    last_company: list[Companion]
    companions: list[Companion]  # users and guests, the latest first

    @property
    def companion_names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.companions)


def habits_of(user: User, most_companions: int) -> Habits:
    own = Game.objects.filter(owner=user, venue=Venue.MY_GAMES, is_lobby=False)
    last = own.exclude(status=Game.Status.DELETED).order_by("created_at", "pk").last()
    latest = SeatRow.objects.filter(user=user).order_by("-game_id")[:GAMES_LOOKED_AT]
    game_ids = [*latest.values_list("game_id", flat=True), last.pk if last else 0]
    rows = sorted(seat_rows(game_ids), key=lambda row: -row.game_id)
    hosted = set(own.filter(pk__in=game_ids).values_list("pk", flat=True))
    unwanted = {user.pk, *blocked_either_way(user.pk)}
    others = [s for s in rows if _can_be_seated_again(s) and s.user_id not in unwanted]
    people = (s for s in others if s.user_id or (s.game_id in hosted and seat_in(s).is_hosted))
    companions = list(dict.fromkeys(map(_companion, people)))[:most_companions]
    if last is None:
        return Habits(None, {}, [], companions)
    # An open seat ticks Live only by itself, which says nothing of what the owner likes.
    had_link = any(s.by_link or s.kind == SeatKind.OPEN for s in rows if s.game_id == last.pk)
    choices: dict[str, object] = {
        "together": last.together,
        "clock": last.clock,
        "auto_turns": last.auto_turns,
        "live_only": last.live_only and not had_link,
    }
    company = [_companion(s) for s in others if s.game_id == last.pk]
    return Habits(last, choices, company, companions)


def _can_be_seated_again(row: Any) -> bool:
    if row.user_id:
        return bool(row.active)
    return row.name != ERASED_NAME and row.left_by_id is None


def _companion(row: Any) -> Companion:
    if row.user_id:
        return Companion(row.name, row.profile_name or row.name, is_user=True)
    if row.kind == SeatKind.BOT:
        return Companion(BOT_PREFIX + row.level, row.name)
    if row.by_link:  # they come by a link again
        return Companion(OPEN_SEAT, "")
    return Companion(row.name or OPEN_SEAT, row.name)
