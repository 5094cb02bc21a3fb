"""The first question of a form that starts a game: what is on offer, and which is chosen."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.models import Game
from games.sheets.choice import UnknownGame
from games.sheets.offers import GAME, Offer, chosen_offer, sheets_on_offer, without_repeats
from games.table.catalogue import SHEETS, Listing


def offer_among(
    request: HttpRequest,
    fields: Mapping[str, Any],
    games: Sequence[Listing],
    offers: list[Offer] | None = None,
) -> Offer:
    """One of these games, by default the first, or any sheet. Raises ValidationError."""
    allowed = (*games, *SHEETS)
    with suppress(UnknownGame):
        offer = chosen_offer(request, fields, games[0], offers)
        if offer.listing.sheet or offer.listing in allowed:
            return offer
    titles = get_text_list([listing.title for listing in allowed], _("or"))
    raise ValidationError(_("Choose %(games)s.") % {"games": titles})


class Menu:
    """Opens on what was sent or asked for, or else on last time's game, or else on the first."""

    def __init__(
        self,
        request: HttpRequest,
        games: Sequence[Listing],
        last: Game | None,
        sent: Mapping[str, Any] | None,
    ) -> None:
        self.games = [Offer(listing.name, listing) for listing in games]
        offers = sheets_on_offer(request)
        self.sheets = without_repeats(offers)
        self.of_circles = [each for each in self.sheets if each.circle]
        self.fault: ValidationError | None = None
        self.asked: Offer | None = None
        if sent is not None or request.GET.get("game"):
            try:
                fields = request.GET if sent is None else sent
                self.asked = self._as_listed(offer_among(request, fields, games, offers))
            except ValidationError as fault:
                self.fault = fault
        usual = self.asked or (last and self._like(last, offers))
        self.chosen = usual or [*self.of_circles, *self.games][0]

    @property
    def in_view(self) -> tuple[Offer, ...]:
        """The circles' sheets and the chosen one, which stand above the games."""
        is_extra = self.chosen not in (*self.of_circles, *self.games)
        return (*self.of_circles, *([self.chosen] if is_extra else []))

    @property
    def folded(self) -> tuple[Offer, ...]:
        in_view = self.in_view
        return tuple(each for each in self.sheets if each not in in_view)

    def _as_listed(self, offer: Offer) -> Offer:
        return next((each for each in self.sheets if each.listing == offer.listing), offer)

    def _like(self, game: Game, offers: list[Offer]) -> Offer:
        """The sheet that a game was played on, as it stands now, or else as it was then."""
        listing = game.listing
        as_played = Offer(f"{GAME}{game.pk}" if listing.sheet else listing.name, listing)
        if listing.sheet is None or any(each.listing == listing for each in offers):
            return self._as_listed(as_played)
        for each in offers:
            may_be_edited = each.circle or (each.kept and each.kept.changed_at > game.created_at)
            if may_be_edited and each.listing.title == listing.title:
                return self._as_listed(each)
        return as_played
