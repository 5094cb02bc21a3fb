"""Another game for those of a finished one who want it.

Users who were invited by name are invited again, and can refuse. But where people came by a code
or a link, a clock would run, or guests depend on an owner who is not the asker, the rematch is an
open table that keeps everyone's place until they come.
"""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from accounts.models import User
from credits.ledger import TooFewCredits
from games.models import Game, Screen
from games.play.stores.database import GameStore, announce_to_earlier_game, rematch_at
from games.seats import blocks, lobbies, order, screens
from games.seats.creation import create_game
from games.seats.lineup import check_invitation
from games.table import OPEN_PLACE, Actor, Seat, Table, Viewer, authority
from games.table.refusals import NotAllowed


@transaction.atomic
def ask(game_id: int, actor: Actor, gather: bool = False, move_on: bool = False) -> int | None:
    """The id of the game's rematch, which a user pays for if there is none yet.

    A guest can only tell the others that they would like one. With `gather`, it waits for Start.
    Its owner begins, or with `move_on` the person after whoever began this game.
    """
    store = GameStore(game_id)
    store.lock_players()
    with store.lock() as table:
        viewer = authority.viewer_of(table, actor)
        own = viewer.seat or 0
        if table.has_left_rematch(own):
            raise NotAllowed(gettext_noop("The rematch goes on without you."))
        if table.rematch_id is not None:
            return table.rematch_id
        if not table.over:
            raise NotAllowed(gettext_noop("A rematch can start once this game is over."))
        if authority.is_guest(table, viewer):
            store.save(table.with_seat(own, asks_again=True))
            return None
        payer = User.objects.get(pk=actor.user_id or 0)
        rematch = _create(table, viewer, payer, gather, move_on)
        Screen.objects.filter(game_id=game_id).update(game=rematch)
        store.save(replace(table, rematch_id=rematch.pk, rematch=rematch_at(rematch.pk)))
        return rematch.pk


def note_arrival(table: Table) -> None:
    """The last to come starts the game, unless it has grown past what the payer agreed to."""
    announce_to_earlier_game(table.id)
    agreed = Game.objects.filter(rematch_id=table.id, seat_count__gte=len(table.arrived))
    payer = User.objects.filter(pk=table.payer_id or 0, is_active=True).first()
    if payer and not any(seat.expected for seat in table.seats) and agreed.exists():
        with suppress(TooFewCredits, NotAllowed):  # the payer's page says so
            lobbies.start(table.id, payer, only=table.arrived)


def _create(table: Table, viewer: Viewer, payer: User, gather: bool, move_on: bool) -> Game:
    owner, again = _players(table, viewer)
    awaited = [number for number in again if _is_awaited(table, viewer, number)]
    must_agree = table.clock or owner in awaited or any(table.seats[n].by_link for n in again)
    lobby = gather or len(again) < lobbies.FEWEST_SEATS or bool(awaited and must_agree)
    moves_on = move_on and order.matters(table.rules)
    again.sort(key=lambda number: number == 0 if moves_on else number != owner)
    seats = [_seat_again(table.seats[number], lobby and number in awaited) for number in again]
    for seat in seats:
        if seat.user_id not in (None, payer.pk):
            check_invitation(payer, seat.user_id or 0, seat.name)
    return create_game(
        payer,
        table.game,
        order.led_by_a_person(seats),
        owner_id=table.seats[owner].user_id,
        sheet=table.sheet,
        lobby=lobby,
        live_only=table.live_only,
        auto_turns=table.auto_turns,
        together=table.options.together,
        clock=table.clock,
    )


def _players(table: Table, viewer: Viewer) -> tuple[int, list[int]]:
    """The owner, and everyone. It is whoever asks, unless guests or a TV depend on the last one."""
    own, host = viewer.seat or 0, authority.host_seat(table)
    unwelcome = blocks.unwelcome_at(table) | blocks.blocked_by(table.seats[own].user_id)
    again = [
        number
        for number, seat in enumerate(table.seats)
        if number == own or not (seat.has_left or blocks.sender_of(seat) in unwelcome)
    ]
    guests = [n for n in again if table.seats[n].is_hosted and not table.seats[n].is_erased]
    if host is None or host not in again:
        return own, [n for n in again if host is None or n not in guests]
    stays = not _is_at_hand(table, viewer, host) and (guests or screens.is_shown(table.id))
    return host if stays else own, again


def _is_at_hand(table: Table, viewer: Viewer, number: int) -> bool:
    """Whether that player is at the device from which the rematch is asked for."""
    is_apart = table.seats[number].by_link or not authority.plays_seat(table, viewer, number)
    return number == viewer.seat or not is_apart


def _is_awaited(table: Table, viewer: Viewer, number: int) -> bool:
    seat = table.seats[number]
    if not seat.has_device or seat.deactivated or _is_at_hand(table, viewer, number):
        return False
    return bool(table.clock) or not seat.asks_again


def _seat_again(seat: Seat, expected: bool) -> Seat:
    if seat.is_erased or seat.deactivated:
        return OPEN_PLACE
    return replace(
        seat, has_moved=False, removed=False, borrowed=(), asks_again=False, expected=expected
    )
