"""The form that starts a pad."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.casual import pad as pads
from games.casual import seats
from games.casual.current import seats_of
from games.seats.browser import remembers_browser
from games.seats.lineup import read_guests
from games.sheets.menu import Menu, offer_among
from games.table.catalogue import LISTINGS
from games.table.names import split_names
from games.views.access import visitor_of
from games.views.asking import refuse_another_anonymous_game
from games.views.casual import typed_names
from plumbing.pages import fresh_page

NAMES_IN_VIEW = 4


@fresh_page
@remembers_browser
def new(request: HttpRequest) -> HttpResponse:
    return start_page(request)


def from_form(request: HttpRequest) -> HttpResponse:
    names = split_names(typed_names(request))
    try:
        listing = offer_among(request, request.POST, LISTINGS).listing
        if not names:
            raise ValidationError(_("Give the name of at least one player."))
        if not names[1:] and not listing.plays_alone:
            raise ValidationError(_("%(game)s needs two players.") % {"game": listing.title})
        lineup = read_guests(listing, names)
    except ValidationError as fault:
        return start_page(request, " ".join(fault.messages), 400)
    if refusal := refuse_another_anonymous_game(request):
        return refusal
    pads.start_pad(visitor_of(request), listing, lineup)
    return redirect("pad")


def start_page(request: HttpRequest, problem: str = "", status: int = 200) -> HttpResponse:
    visitor = visitor_of(request)
    game = pads.current_pad(visitor)
    last_names = [seat.name for seat in seats_of(game)] if game else []
    typed = typed_names(request) or last_names or [seats.profile_name(visitor.user)]
    names = seats.name_fields(typed, max(listing.most_seats for listing in LISTINGS))
    is_chosen = "game" in request.POST or "sheet" in request.POST
    menu = Menu(request, LISTINGS, game, request.POST if is_chosen else None)
    context = {
        "problem": problem or (menu.fault and menu.fault.messages[0]),
        "under_way": pads.is_under_way(game),
        "has_earlier": pads.written_pads(visitor).exists(),
        "menu": menu,
        "names": names[:NAMES_IN_VIEW],
        "more_names": names[NAMES_IN_VIEW:],
        "has_more": any(name for _label, name in names[NAMES_IN_VIEW:]),
    }
    return render(request, "pad/start.html", context, status=status)
