"""What the games app does when something happens to a game, an account or the ledger."""

from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_erasing, data_requested, sessions_changed
from credits.audit import game_charges_requested
from games import personal_data, results
from games.bus import SESSIONS_CHANGED, tell_user
from games.models import Game
from games.rules.moves import Move
from games.signals import game_closed
from games.table import Table, Venue


@receiver(game_closed)
def count_results(table: Table, last_move: Move, **_: Any) -> None:
    results.count_game(table, last_move)


@receiver(sessions_changed)
def check_sockets(user: User, **_: Any) -> None:
    tell_user(user.pk, SESSIONS_CHANGED)


@receiver(account_erasing)
def erase(user: User, **_: Any) -> None:
    personal_data.erase(user)


@receiver(data_requested)
def export(user: User, **_: Any) -> dict[str, object]:
    return personal_data.export(user)


@receiver(game_charges_requested)
def charges(**_: Any) -> Iterable[tuple[int, int | None, int, bool]]:
    paid_for = Game.objects.filter(venue=Venue.MY_GAMES)
    return paid_for.values_list("pk", "owner_id", "seat_count", "refunded").iterator()
