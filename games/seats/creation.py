"""Making games."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from accounts.locks import lock_users
from accounts.models import User
from credits.ledger import charge_for_game
from games import limits
from games.bus import GAMES_CHANGED, tell_user
from games.models import Game, SeatRow
from games.models.people import new_token
from games.play.stores.columns import seat_columns
from games.play.stores.database import GameStore
from games.rules import Options, rules_for
from games.rules.design import Design
from games.rules.design_json import as_text
from games.rules.tape import SEED_BYTES
from games.seats import codes, order
from games.table import OPEN_PLACE, FirstPlayer, Seat, SeatKind, Venue, write_position
from games.table.refusals import NotAllowed


@transaction.atomic
def store_new_game(
    kind: str,
    venue: Venue,
    seats: Sequence[Seat],
    seed: str = "",
    sheet: Design | None = None,
    **fields: object,
) -> Game:
    """The rows of a game that has no move yet, on a fresh seed unless one is given."""
    game = Game.objects.create(
        kind=kind,
        venue=venue,
        seat_count=len(seats),
        seed=seed or secrets.token_hex(SEED_BYTES),
        state=write_position(
            rules_for(kind, Options(real_dice=venue == Venue.PAD), sheet).start(len(seats))
        ),
        sheet=as_text(sheet),
        **fields,
    )
    SeatRow.objects.bulk_create(
        SeatRow(game=game, seat=number, **seat_columns(seat)) for number, seat in enumerate(seats)
    )
    return game


@transaction.atomic
def create_game(
    payer: User,
    kind: str,
    seats: Sequence[Seat],
    *,
    sheet: Design | None = None,
    key: str = "",
    live_only: bool = False,
    auto_turns: bool = False,
    lobby: bool = False,
    together: int = 0,
    clock: int = 0,
    first_player: FirstPlayer = FirstPlayer.UNSAID,
    owner_id: int | None = None,
) -> Game:
    """A game for My Games, owned by its payer or `owner_id`. The same key gives the same game.

    With `lobby` it is an open table, where the payment and the lot wait for the start.
    """
    if not all(user.is_active for user in lock_users(*(seat.user_id for seat in seats))):
        raise NotAllowed(gettext_noop("One of the players no longer has an account."))
    owned = Game.objects.filter(owner=payer, venue=Venue.MY_GAMES)
    if key and (earlier := owned.filter(creation_key=key).first()):
        return earlier
    hour_ago = timezone.now() - timedelta(hours=1)
    if owned.filter(created_at__gt=hour_ago).count() >= limits.GAMES_PER_HOUR:
        raise NotAllowed(
            gettext_noop("You have created %(limit)d games in the past hour. Try again later."),
            limit=limits.GAMES_PER_HOUR,
        )
    seats = [replace(seat, unanswered=seat.user_id not in (None, payer.pk)) for seat in seats]
    rules = rules_for(kind, Options(together), sheet)
    if lobby:
        seats = _with_spare_places(rules.seat_counts[-1], seats)
    elif first_player == FirstPlayer.BY_LOT:
        seats = order.by_lot(rules, seats)
    has_link = not lobby and any(seat.kind == SeatKind.OPEN for seat in seats)
    game = store_new_game(
        kind,
        Venue.MY_GAMES,
        seats,
        sheet=sheet,
        owner=payer,
        owner_seat=order.seat_of(seats, owner_id or payer.pk),
        first_player=first_player,
        creation_key=key,
        live_only=live_only,
        auto_turns=auto_turns or clock > 0,  # or a clock would run while the owner is awaited
        together=together,
        clock=clock,
        join_token=new_token() if has_link else "",
        is_lobby=lobby,
        nudge_due=True,
    )
    if lobby:
        codes.issue(game.pk)
    else:
        charge_for_game(payer, game.pk, len(seats))
    if clock:
        store = GameStore(game.pk)
        with store.lock() as table:
            store.save(table)  # which starts the clocks
    for seat in seats:
        tell_user(seat.user_id, GAMES_CHANGED)
    return game


def _with_spare_places(most: int, seats: Sequence[Seat]) -> list[Seat]:
    taken = order.led_by_a_person([seat for seat in seats if seat.kind != SeatKind.OPEN])
    return taken + [OPEN_PLACE] * (most - len(taken))
