"""What each user has yet to read. It is kept with their seat, so it holds on every device."""

from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from chat.models import REACTIONS, Message
from games.bus import GAMES_CHANGED, tell_user
from games.models import Block, SeatRow
from games.models.game import held_by
from games.table import Actor, Mode, Table, Who
from plumbing.prepared import prepared


def counts(user_id: int, game_ids: list[int]) -> dict[int, int]:
    """By game, for those that have any. Reactions and blocked users' lines do not count."""
    return dict(_counts(user_id, game_ids))


@prepared
def _counts(user_id: int, game_ids: list[int]) -> QuerySet[Message, tuple[int, int]]:
    messages = Message.objects.filter(
        game_id__in=game_ids,
        game__seats__user_id=user_id,
        game__chat_revision__gt=F("game__seats__chat_read"),
        number__gt=F("game__seats__chat_read"),
    )
    sender = Q(blocked=OuterRef("author")) | Q(blocked=None, browser=OuterRef("browser"))
    blocked = Exists(Block.objects.filter(sender, user_id=user_id))
    messages = messages.exclude(author_id=user_id).filter(~blocked)
    return messages.exclude(text__in=REACTIONS).values_list("game_id").annotate(Count("pk"))


def read_up_to(game_id: int, who: Who) -> int | None:
    """None while there has been nothing to read."""
    return next((row.chat_read for row in _read_up_to(game_id, who.user_id, who.browser)), None)


@prepared
def _read_up_to(game_id: int, user_id: int | None, browser: str) -> QuerySet[SeatRow, Any]:
    seat = _seat(game_id, Actor(Mode.LIVE, user_id, browser=browser))
    return seat.values_list("chat_read")


def mark_read(game_id: int, who: Who, number: int) -> None:
    behind = _seat(game_id, who).filter(chat_read__lt=number)
    if behind.update(chat_read=number):
        tell_user(who.user_id, GAMES_CHANGED)


def announce(table: Table, author_id: int | None, number: int) -> None:
    """Have a new message marked for the table's other users."""
    SeatRow.objects.filter(game_id=table.id, chat_read=None).update(chat_read=number - 1)
    for seat in table.seats:
        if seat.user_id is not None and seat.user_id != author_id:
            tell_user(seat.user_id, GAMES_CHANGED)


def _seat(game_id: int, who: Who) -> QuerySet[SeatRow]:
    return SeatRow.objects.filter(held_by(who), game_id=game_id)
