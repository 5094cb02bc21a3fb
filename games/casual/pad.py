"""A visitor's score pads: finding them, starting one, and changing what is on it."""

import dataclasses
import re
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.casual.current import blank_game
from games.casual.tidying import delete_games
from games.casual.visitor import Visitor
from games.models import Game
from games.play import pipeline
from games.play.attempts import Attempt
from games.play.stores.database import GameStore
from games.rules.real_dice import RealDice
from games.seats.lineup import read_guests
from games.table import Actor, Seat, Table, Venue
from games.table.catalogue import Listing, listing_of


def _pads(visitor: Visitor) -> QuerySet[Game]:
    return Game.objects.filter(visitor.games, venue=Venue.PAD).order_by("-waiting_since", "-pk")


def current_pad(visitor: Visitor) -> Game | None:
    """The pad used last, finished or not."""
    return visitor.adopt(_pads(visitor).first())


def pad_numbered(visitor: Visitor, number: str) -> Game | None:
    return _pads(visitor).filter(pk=number).first() if re.fullmatch("[0-9]{1,18}", number) else None


def written_pads(visitor: Visitor) -> QuerySet[Game]:
    return _pads(visitor).filter(version__gt=0).order_by("-pk")


def is_under_way(pad: Game | None) -> bool:
    return pad is not None and pad.status == Game.Status.OPEN and pad.version > 0


def start_pad(visitor: Visitor, listing: Listing, seats: Sequence[Seat]) -> Game:
    """It takes the place of a blank one, so that asked twice over, it starts one."""
    blank = _pads(visitor).filter(**visitor.ownership, version=0)
    with transaction.atomic():
        visitor.lock_player()
        pad = blank_game(visitor, _pads(visitor).first(), listing, Venue.PAD, seats, real_dice=True)
    delete_games(blank.filter(pk__lt=pad.pk))
    return pad


def write(pad_id: int, actor: Actor, attempt: Attempt) -> Table:
    """A finished pad opens again for a correction, which may finish it once more."""
    store = GameStore(pad_id)
    with store.lock() as table:
        if table.over and not store.has_move(attempt.key) and attempt.is_write:
            store.save(replace(table, position=dataclasses.replace(table.position, turn=0)))
        return pipeline.submit(store, actor, attempt)


def name_players(pad_id: int, names: Sequence[str]) -> None:
    """A name for each seat, and then those of newcomers. Raises ValidationError."""
    store = GameStore(pad_id)
    with store.lock() as table:
        rules, seated = table.rules, len(table.seats)
        if len(names) < seated or not all(names[:seated]):
            raise ValidationError(_("Every player needs a name."))
        seats, position = read_guests(listing_of(rules), [*filter(None, names)]), table.position
        for _newcomer in seats[seated:]:
            assert isinstance(rules, RealDice)  # Bones is full with two
            position = rules.with_another_seat(position)
        store.save(replace(table, seats=seats, position=position, waiting_since=timezone.now()))
