"""A visitor's one game of each kind: finding it, and starting the next."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from msgspec.structs import replace

from games.casual.tidying import delete_games
from games.casual.visitor import Visitor
from games.models import Game
from games.play.stores.columns import seat_in
from games.play.stores.database import GameStore, seat_rows
from games.rules.tape import Tape
from games.seats.creation import store_new_game
from games.table import FirstPlayer, Seat, Venue
from games.table.catalogue import Listing


def _games(visitor: Visitor, kind: str) -> QuerySet[Game]:
    own = Game.objects.filter(visitor.games, kind=kind, venue=Venue.CASUAL)
    return own.order_by("-waiting_since", "-pk")


def current_game(visitor: Visitor, kind: str) -> Game | None:
    """The game played last, finished or not."""
    return visitor.adopt(_games(visitor, kind).first())


def game_with_hash(visitor: Visitor, kind: str, seed_hash: str) -> Game | None:
    """The game that a table's form names."""
    for game_id, seed in _games(visitor, kind).values_list("pk", "seed"):
        if Tape(bytes.fromhex(seed)).commitment == seed_hash:
            return Game.objects.filter(pk=game_id).first()
    return None


def games_under_way(visitor: Visitor, kind: str) -> QuerySet[Game]:
    """At most one, unless logging in has brought the browser's game and the account's together."""
    return _games(visitor, kind).filter(status=Game.Status.OPEN, version__gt=0)


def game_at_stake(visitor: Visitor, kind: str) -> Game | None:
    """The one game that a new one would drop: that on the table, if it is the visitor's own."""
    game = _games(visitor, kind).first()
    under_way = game and game.status == Game.Status.OPEN and game.version
    return game if game and under_way and visitor.owns(game) else None


def last_finished(visitor: Visitor, kind: str) -> Game | None:
    return _games(visitor, kind).filter(status=Game.Status.CLOSED).first()


def seats_of(game: Game) -> tuple[Seat, ...]:
    return tuple(map(seat_in, seat_rows([game.pk])))


def resume_other_game(visitor: Visitor, kind: str, shown: Game) -> None:
    if other := games_under_way(visitor, kind).exclude(pk=shown.pk).last():
        store = GameStore(other.pk)
        with store.lock() as table:
            store.save(replace(table, waiting_since=timezone.now()))


def start_game(
    visitor: Visitor,
    listing: Listing,
    seats: Sequence[Seat],
    first_player: FirstPlayer = FirstPlayer.UNSAID,
) -> Game:
    """A new game in place of the one at stake. Asked twice over, it starts one."""
    kind = listing.name
    with transaction.atomic():
        visitor.lock_player()
        at_stake, last = game_at_stake(visitor, kind), _games(visitor, kind).first()
        game = blank_game(visitor, last, listing, Venue.CASUAL, seats, first_player=first_player)
    dropped = Q(version=0) | Q(pk=at_stake.pk) if at_stake else Q(version=0)
    # Outside the player's lock: a game's last move takes the two locks in the other order.
    delete_games(_games(visitor, kind).filter(dropped, status=Game.Status.OPEN, pk__lt=game.pk))
    return game


def blank_game(
    visitor: Visitor,
    last: Game | None,
    listing: Listing,
    venue: Venue,
    seats: Sequence[Seat],
    **fields: Any,
) -> Game:
    """The last game if it is that already, or else a new one. Needs the player's lock."""
    is_blank = last and visitor.owns(last) and not last.version
    if last and is_blank and (last.listing, seats_of(last)) == (listing, tuple(seats)):
        return last
    fields |= visitor.ownership
    return store_new_game(listing.name, venue, seats, sheet=listing.sheet, **fields)
