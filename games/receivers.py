"""What the games app does when something happens to a game, an account or the ledger."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from accounts.signals import (
    activation_changed,
    name_changed,
    sessions_changed,
)
from credits.audit import game_charges_requested
from games import personal_data
from games.bus import SESSIONS_CHANGED, tell_user
from games.models import Game, SeatRow
from games.play import results
from games.play.signals import game_closed, game_emptied, guest_signed_up
from games.play.stores.database import announce_to_earlier_game
from games.rules.moves import Move
from games.seats import codes, deactivation
from games.study import solving
from games.table import Table, Venue


@receiver(post_save, sender=Game)
def solve_its_sheet(instance: Game, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw and (design := instance.design) and not instance.options.real_dice:
        transaction.on_commit(lambda: solving.ask_for(design, instance.owner))


@receiver(game_closed)
def count_results(table: Table, last_move: Move, **_: Any) -> None:
    results.count_game(table, last_move)


@receiver(game_closed)
def close_the_doors(table: Table, **_: Any) -> None:
    if table.venue == Venue.MY_GAMES:
        codes.withdraw_all(table.id)
        announce_to_earlier_game(table.id)


@receiver(game_emptied)
def forget_the_sheets_names(game_id: int, **_: Any) -> None:
    personal_data.forget_sheet_names(game_id)


@receiver(guest_signed_up)
def chart_again(game_id: int, **_: Any) -> None:
    Game.objects.filter(pk=game_id).update(charted=False)


@receiver(sessions_changed)
def check_sockets(user: User, **_: Any) -> None:
    tell_user(user.pk, SESSIONS_CHANGED)


@receiver(activation_changed)
def follow_deactivation(user: User, **_: Any) -> None:
    deactivation.tell_tables(user)


@receiver(name_changed)
def yield_to_names_at_the_table(user: User, **_: Any) -> None:
    SeatRow.objects.filter(user=user, total=None).update(named_at=timezone.now())


@receiver(game_charges_requested)
def charges(**_: Any) -> Iterable[tuple[int, int | None, int, bool]]:
    paid_for = Game.objects.filter(venue=Venue.MY_GAMES, is_lobby=False)
    return paid_for.values_list("pk", "owner_id", "seat_count", "refunded").iterator()
