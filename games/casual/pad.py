"""A visitor's one score pad: finding it, and starting the next."""

import re
from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from games.casual.current import seats_of
from games.casual.tidying import delete_games
from games.casual.visitor import Visitor
from games.models import Game
from games.play.stores.database import table_from
from games.seats.creation import store_new_game
from games.table import Seat, Venue
from games.table.catalogue import Listing, listing_of


def _pads(visitor: Visitor) -> QuerySet[Game]:
    return Game.objects.filter(visitor.games, venue=Venue.PAD).order_by("-waiting_since", "-pk")


def current_pad(visitor: Visitor) -> Game | None:
    """The pad used last, finished or not."""
    pad = _pads(visitor).first()
    if pad and not pad.version:
        visitor.adopt(pad)
    return pad


def pad_numbered(visitor: Visitor, number: str) -> Game | None:
    return _pads(visitor).filter(pk=number).first() if re.fullmatch("[0-9]{1,18}", number) else None


def pad_at_stake(visitor: Visitor) -> Game | None:
    """The pad with entries that a new one would drop."""
    return (
        _pads(visitor).filter(**visitor.ownership, status=Game.Status.OPEN, version__gt=0).first()
    )


def is_under_way(pad: Game | None) -> bool:
    return pad is not None and pad.status == Game.Status.OPEN and pad.version > 0


def listing_for(pad: Game) -> Listing:
    return listing_of(table_from(pad).rules)


def start_pad(visitor: Visitor, listing: Listing, seats: Sequence[Seat]) -> Game:
    """A new pad in place of the visitor's unfinished one. Asked twice over, it starts one."""
    own = _pads(visitor).filter(**visitor.ownership, status=Game.Status.OPEN)
    with transaction.atomic():
        visitor.lock_player()
        pad = _pads(visitor).first()
        is_blank = pad and visitor.owns(pad) and not pad.version
        if not (pad and is_blank and (listing_for(pad), seats_of(pad)) == (listing, tuple(seats))):
            pad = store_new_game(
                listing.name,
                Venue.PAD,
                seats,
                sheet=listing.sheet,
                real_dice=True,
                **visitor.ownership,
            )
    delete_games(own.filter(pk__lt=pad.pk))
    return pad
