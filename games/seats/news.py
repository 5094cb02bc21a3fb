"""Leaving word in a user's inbox of what someone else has done to their game."""

from games.bus import GAMES_CHANGED, tell_user
from games.models import InboxItem
from games.table import Table

Event = InboxItem.Event


def tell(user_id: int, event: Event, about_id: int, game_id: int | None, refund: int = 0) -> None:
    same = {"user_id": user_id, "event": event, "about_id": about_id, "game_id": game_id}
    if not InboxItem.objects.filter(**same).exists():
        InboxItem.objects.create(**same, refund=refund)
        tell_user(user_id, GAMES_CHANGED)


def others_at(table: Table, user_id: int) -> list[int]:
    return [seat.user_id for seat in table.seats if seat.user_id and seat.user_id != user_id]


def tell_table(table: Table, event: Event, about_id: int) -> None:
    for user_id in others_at(table, about_id):
        tell(user_id, event, about_id, table.id)
