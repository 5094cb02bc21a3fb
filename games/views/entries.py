"""The table of an entry of a contest, at whatever address its use gives it."""

from collections.abc import Mapping

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.models import Entry
from games.play.stores.database import GameStore
from games.table import Mode
from games.views.access import actor_of
from games.views.play import serve_table


def serve_entry(
    request: HttpRequest,
    entry: Entry,
    template: str = "games/table.html",
    context: Mapping[str, object] | None = None,
) -> HttpResponse:
    """Only to whoever holds it."""
    if entry.game_id is None:
        raise Http404(_("That game is no longer here."))
    own = {"entry": entry, "socket": f"/ws/games/{entry.game_id}/{Mode.SOLO}/"}
    store, actor = GameStore(entry.game_id), actor_of(request, Mode.SOLO)
    return serve_table(request, store, actor, template, {**own, **(context or {})})
