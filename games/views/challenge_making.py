"""“Challenge a friend”, at the ending of a game."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games import limits
from games.contests import challenges
from games.seats.browser import remembers_browser
from games.seats.lineup import guest_seat
from games.table.catalogue import listing_of
from games.table.names import tidy
from games.table.seat_names import bare
from games.views.access import any_table, visitor_of
from games.views.asking import refuse_another_anonymous_game
from games.views.study import reading_the_log, require_finished
from plumbing.pages import fresh_form


def read_name(request: HttpRequest) -> str:
    """Raises ValidationError."""
    if name := tidy(request.POST.get("name", "")):
        return guest_seat(name, ()).name
    raise ValidationError(_("Type your name first."))


def name_field(request: HttpRequest, suggested: str) -> dict[str, object]:
    typed = request.POST.get("name", "").replace("\0", "").encode(errors="replace").decode()
    return {"name": typed or suggested, "name_length": limits.NAME_LENGTH}


@fresh_form
@remembers_browser
def make(request: HttpRequest, game_id: int | None = None) -> HttpResponse:
    """Asks for a name only if the ending had none to send."""
    store, table, viewer = any_table(request, game_id)
    if not table.over and request.method != "POST":
        return redirect(table.url)
    require_finished(table)
    visitor, listing, problem = visitor_of(request), listing_of(table.rules), ""
    if listing.design is None:
        raise PermissionDenied(_("Only a game with a sheet can become a challenge."))
    if earlier := challenges.made_by(visitor, table):
        return redirect(earlier)
    if request.POST.get("name") or "asked" in request.POST:
        try:
            name = read_name(request)
        except ValidationError as fault:
            problem = " ".join(fault.messages)
        else:
            if refusal := refuse_another_anonymous_game(request):
                return refusal
            with reading_the_log():
                return redirect(challenges.make(visitor, name, store, table, viewer))
    seat = viewer.seat or 0
    context = {
        "listing": listing,
        "back": table.url,
        "problem": problem,
        "same_dice": challenges.lends_its_dice(table, viewer),
        "total": table.rules.totals(table.position)[0],
        **name_field(request, "" if table.seats[seat].unnamed else bare(table.names[seat])),
    }
    return render(request, "contests/make.html", context, status=400 if problem else 200)
