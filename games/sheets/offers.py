"""The sheets that a visitor can choose from, and finding one by the key that a form sends."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.models import Game, KeptSheet, SeatRow
from games.models.game import held_by
from games.rules.design import Design
from games.rules.design_json import as_text
from games.rules.sheets import HOUSE
from games.seats.browser import browser_id
from games.sheets.choice import chosen_listing
from games.sheets.desk import Desk
from games.sheets.keeping import sheets_of
from games.sheets.signals import offers_requested
from games.table import Actor, Mode
from games.table.catalogue import CATALOGUE, SHEETS, Listing, house_listing

CIRCLE, OWN, DRAFT, GAME = "circle-", "own-", "draft-", "game-"
TOKEN = re.compile("[0-9a-f]{32}")
GAME_KEY = re.compile(f"{GAME}([0-9]{{1,18}})")
ANY_KEY = re.compile(f"[a-z]+-.+|{TOKEN.pattern}")


class Offer(NamedTuple):
    key: str  # what a form's `game` takes, and its address under /sheets/
    listing: Listing
    circle: str = ""  # the name of the circle whose house sheet it is
    kept: KeptSheet | None = None  # the visitor's own

    @property
    def url(self) -> str:
        return f"/sheets/{self.key}/"

    @property
    def editor_url(self) -> str:
        return f"/sheets/{self.key.removeprefix(DRAFT)}/edit/"

    @property
    def is_draft(self) -> bool:
        return self.key.startswith(DRAFT)

    @property
    def is_sent_whole(self) -> bool:
        """It has no key of its own, so a form needs `sheet_field` too."""
        return self.key == HOUSE

    @property
    def sheet_field(self) -> str:
        """For a form that holds the whole sheet, with `listing.name` as its `game`."""
        return as_text(self.listing.sheet)


def sheets_on_offer(request: HttpRequest) -> list[Offer]:
    """Those of their circles, their own, those not kept yet, and then the ready-made ones."""
    offers: list[Offer] = []
    if request.user.pk is not None:
        answers: Any = offers_requested.send(Offer, user=request.user)
        offers += [offer for _receiver, more in answers for offer in more]
        offers += map(own_offer, sheets_of(request.user.pk))
    return offers + draft_offers(request) + [Offer(listing.name, listing) for listing in SHEETS]


def draft_offers(request: HttpRequest, even_faulty: bool = False) -> list[Offer]:
    drafts = Desk(request.session).designs(even_faulty)
    return [Offer(DRAFT + source, house_listing(design)) for source, design in drafts.items()]


def own_offer(kept: KeptSheet) -> Offer:
    return Offer(f"{OWN}{kept.pk}", house_listing(kept.design), kept=kept)


def without_repeats(offers: list[Offer]) -> list[Offer]:
    """For a form, where a user's sheet that is also their circle's is one choice."""
    first: dict[tuple[str, Design | None], Offer] = {}
    for offer in offers:
        first.setdefault((offer.listing.name, offer.listing.sheet), offer)
    return list(first.values())


def find(request: HttpRequest, key: str, offers: list[Offer] | None = None) -> Offer | None:
    """Also a game of the catalogue, a sheet by its link, or that of one of the visitor's games."""
    if key in CATALOGUE:
        return Offer(key, CATALOGUE[key])
    holder: KeptSheet | Game | None
    if TOKEN.fullmatch(key):
        holder = KeptSheet.objects.filter(token=key).exclude(owner__is_active=False).first()
    elif number := GAME_KEY.fullmatch(key):
        holder = _own_game(request, int(number[1]))
    else:
        return next((each for each in offers or sheets_on_offer(request) if each.key == key), None)
    return Offer(key, house_listing(holder.design)) if holder and holder.design else None


def chosen_offer(
    request: HttpRequest,
    form: Mapping[str, Any],
    default: Listing | None = None,
    offers: list[Offer] | None = None,
) -> Offer:
    """As `chosen_listing`, but `game` can also be an offer's key."""
    if not ANY_KEY.fullmatch(key := form.get("game", "")):
        listing = chosen_listing(form, default)
        return Offer(listing.name, listing)
    if offer := find(request, key, offers):
        return offer
    raise ValidationError(_("That sheet has been deleted, or is no longer shared. Choose another."))


def _own_game(request: HttpRequest, game_id: int) -> Game | None:
    user_id, browser = request.user.pk, browser_id(request)
    seats = SeatRow.objects.filter(held_by(Actor(Mode.LIVE, user_id, browser=browser)))
    own = Q(Exists(seats.filter(game=OuterRef("pk"))))
    if user_id is not None:
        own |= Q(owner=user_id)
    if browser:
        own |= Q(owner=None, browser=browser)
    return Game.objects.filter(own, pk=game_id).exclude(status=Game.Status.DELETED).first()
