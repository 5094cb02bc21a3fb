"""Making games."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.locks import lock_users
from accounts.models import User
from credits.ledger import charge_for_game
from games import codes, limits
from games.authority import viewer_of
from games.bus import GAMES_CHANGED, tell_user
from games.catalogue import CATALOGUE
from games.lineup import check_invitation
from games.models import Game, ScoreSheet, Screen
from games.models.people import new_token
from games.names import ERASED_NAME
from games.refusals import NotAllowed
from games.rules import GAMES
from games.rules.tape import SEED_BYTES
from games.stores.database import GameStore
from games.table import OWNER_SEAT, Actor, Mode, Seat, SeatKind, Venue, write_position


@transaction.atomic
def store_new_game(
    kind: str, venue: Venue, seats: Sequence[Seat], seed: str = "", **fields: object
) -> Game:
    """The rows of a game that has no move yet, on a fresh seed unless one is given."""
    game = Game.objects.create(
        kind=kind,
        venue=venue,
        seat_count=len(seats),
        seed=seed or secrets.token_hex(SEED_BYTES),
        state=write_position(GAMES[kind].start(len(seats))),
        **fields,
    )
    ScoreSheet.objects.bulk_create(
        ScoreSheet(
            game=game,
            seat=number,
            kind=seat.kind,
            name=seat.name,
            user_id=seat.user_id,
            level=seat.level,
            by_link=seat.by_link,
            browser=seat.browser,
            unanswered=seat.user_id is not None and number != OWNER_SEAT,
        )
        for number, seat in enumerate(seats)
    )
    return game


@transaction.atomic
def create_game(
    owner: User,
    kind: str,
    seats: Sequence[Seat],
    *,
    key: str = "",
    live_only: bool = False,
    auto_turns: bool = False,
    lobby: bool = False,
    together: int = 0,
    clock: int = 0,
) -> Game:
    """A game for My Games, paid for by its owner. The same key again gives the same game.

    With `lobby` it is an open table, which is paid for when it starts.
    """
    if not all(user.is_active for user in lock_users(*(seat.user_id for seat in seats))):
        raise NotAllowed(gettext_noop("One of the players no longer has an account."))
    owned = Game.objects.filter(owner=owner, venue=Venue.MY_GAMES)
    if key and (earlier := owned.filter(creation_key=key).first()):
        return earlier
    hour_ago = timezone.now() - timedelta(hours=1)
    if owned.filter(created_at__gt=hour_ago).count() >= limits.GAMES_PER_HOUR:
        raise NotAllowed(
            gettext_noop("You have created %(limit)d games in the past hour. Try again later."),
            limit=limits.GAMES_PER_HOUR,
        )
    if lobby:
        seats = _with_spare_places(kind, seats)
    has_link = not lobby and any(seat.kind == SeatKind.OPEN for seat in seats)
    game = store_new_game(
        kind,
        Venue.MY_GAMES,
        seats,
        owner=owner,
        creation_key=key,
        live_only=live_only,
        auto_turns=auto_turns or clock > 0,  # or a clock would run while the owner is awaited
        together=together,
        clock=clock,
        join_token=new_token() if has_link else "",
        unstarted=lobby,
        nudge_due=True,
    )
    if lobby:
        codes.issue(game.pk)
    else:
        charge_for_game(owner, game.pk, len(seats))
    if clock:
        _start_clocks(GameStore(game.pk))
    for seat in seats:
        tell_user(seat.user_id, GAMES_CHANGED)
    return game


@transaction.atomic
def ask_for_rematch(game_id: int, asker: User) -> int:
    """The id of the game's rematch, which the asker owns and pays for if there is none yet."""
    store = GameStore(game_id)
    store.lock_players()
    with store.lock() as (table, _):
        own = viewer_of(table, Actor(Mode.LIVE, asker.pk)).seat or OWNER_SEAT
        if table.has_left_rematch(own):
            raise NotAllowed(gettext_noop("You left the rematch. Start a new game in My Games."))
        if table.rematch_id is not None:
            return table.rematch_id
        if not table.over:
            raise NotAllowed(gettext_noop("A rematch can start once this game is over."))
        others = [_seat_again(seat) for seat in table.seats if seat.user_id != asker.pk]
        for seat in others:
            if seat.user_id is not None:
                check_invitation(asker, seat.user_id, seat.name)
        seats = [_seat_again(table.seats[own]), *others]
        rematch = create_game(
            asker,
            table.game,
            seats,
            live_only=table.live_only,
            auto_turns=table.auto_turns,
            together=table.options.together,
            clock=table.clock,
        )
        Screen.objects.filter(game_id=game_id).update(game=rematch)
        store.save_change(rematch=rematch)
        return rematch.pk


def _start_clocks(store: GameStore) -> None:
    with store.lock():
        store.save_change()


def _with_spare_places(kind: str, seats: Sequence[Seat]) -> list[Seat]:
    taken = [seat for seat in seats if seat.kind != SeatKind.OPEN]
    return taken + [Seat("", SeatKind.OPEN)] * (CATALOGUE[kind].most_seats - len(taken))


def _seat_again(seat: Seat) -> Seat:
    if seat.name == ERASED_NAME or seat.deactivated:
        return Seat("", SeatKind.OPEN)
    return Seat(
        seat.name, seat.kind, seat.user_id, seat.level, by_link=seat.by_link, browser=seat.browser
    )
