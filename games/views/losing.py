"""The question before a new game takes the place of one under way."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.table import Table
from games.table.catalogue import listing_of
from games.views.asking import ask_first, is_confirmed


def ask_before_losing(
    request: HttpRequest, table: Table, carry: tuple[str, ...], back: str = "", more: str = ""
) -> HttpResponse | None:
    """It names the game, which another tab may have started, and a yes holds for that one alone."""
    if is_confirmed(request) and request.POST.get("losing", table.seed_hash) == table.seed_hash:
        return None
    totals = zip(table.names, table.rules.totals(table.position), strict=True)
    lost = _("This game of %(game)s will be lost: %(totals)s.") % {
        "game": listing_of(table.rules).title,
        "totals": ", ".join(f"{name} {total}" for name, total in totals),
    }
    return ask_first(
        request,
        _("Start a new game?"),
        f"{lost} {more}".strip(),
        _("New game"),
        back or request.path,
        carry,
        add=(("losing", table.seed_hash),),
    )
