"""What a user chose last time and whom they play with, read from their latest games."""

from typing import NamedTuple

from accounts.models import User
from games.blocks import blocked_either_way
from games.lineup import BOT_PREFIX, OPEN_SEAT
from games.models import Game, ScoreSheet
from games.names import ERASED_NAME
from games.stores.database import seat_from
from games.table import OWNER_SEAT, SeatKind, Venue

GAMES_LOOKED_AT = 20


class Companion(NamedTuple):
    entry: str  # what the form's `players` takes
    name: str
    is_user: bool = False


class Habits(NamedTuple):
    choices: dict[str, object]  # by the form's field names
    last_company: list[Companion]
    companions: list[Companion]  # users and guests, the latest first


def habits_of(user: User, most_companions: int) -> Habits:
    own = Game.objects.filter(owner=user, venue=Venue.MY_GAMES).exclude(status=Game.Status.DELETED)
    last = own.filter(unstarted=False).order_by("-created_at", "-pk").first()
    latest = ScoreSheet.objects.filter(user=user).order_by("-game_id")[:GAMES_LOOKED_AT]
    game_ids = [*latest.values_list("game_id", flat=True), last.pk if last else 0]
    sheets = list(ScoreSheet.objects.filter(game_id__in=game_ids).order_by("-game_id", "seat"))
    hosted = {s.game_id for s in sheets if s.seat == OWNER_SEAT and s.user_id == user.pk}
    unwanted = {user.pk, *blocked_either_way(user.pk)}
    others = [s for s in sheets if _can_be_seated_again(s) and s.user_id not in unwanted]
    people = (s for s in others if s.user or (seat_from(s).is_hosted and s.game_id in hosted))
    companions = list(dict.fromkeys(map(_companion, people)))[:most_companions]
    if last is None:
        return Habits({}, [], companions)
    # An open seat ticks Live only by itself, which says nothing of what the owner likes.
    had_link = any(s.by_link or s.kind == SeatKind.OPEN for s in sheets if s.game_id == last.pk)
    choices = {
        "game": last.kind,
        "together": last.together,
        "clock": last.clock,
        "auto_turns": last.auto_turns,
        "live_only": last.live_only and not had_link,
    }
    return Habits(choices, [_companion(s) for s in others if s.game_id == last.pk], companions)


def _can_be_seated_again(sheet: ScoreSheet) -> bool:
    if sheet.user:
        return sheet.user.is_active
    return sheet.name != ERASED_NAME and sheet.left_by_id is None


def _companion(sheet: ScoreSheet) -> Companion:
    if sheet.user:
        return Companion(sheet.name, sheet.user.name or sheet.name, is_user=True)
    if sheet.kind == SeatKind.BOT:
        return Companion(BOT_PREFIX + sheet.level, sheet.name)
    if sheet.browser:  # they come by a link again
        return Companion(OPEN_SEAT, "")
    return Companion(sheet.name or OPEN_SEAT, sheet.name)
