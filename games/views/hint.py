"""The Hint button. A script gets a panel to show by the dock, and a plain form gets a page."""

import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.rules.errors import Refusal
from games.study.hints import check_hint, take_hint
from games.table import Table, Venue
from games.table.authority import as_faced
from games.table.refusals import Stale, explain
from games.views.access import any_table, wants_json
from games.views.asking import is_confirmed
from games.views.play import STATUS_OF
from plumbing.addresses import is_own_path


@require_POST
@never_cache
def hint(request: HttpRequest, game_id: int | None = None) -> HttpResponse:
    store, table, viewer = any_table(request, game_id)
    context: dict[str, object] = {"table": table, "back": _way_back(request, table)}
    status = 200
    try:
        check_hint(table, viewer)
        seen = request.POST.get("version", str(table.version))
        if request.POST.get("table", table.seed_hash) != table.seed_hash:
            raise Stale
        if not re.fullmatch("[0-9]{1,9}", seen) or as_faced(table, viewer).has_moved_on(int(seen)):
            raise Stale
        # The warning is about best scores, which the demo does not keep.
        if table.hinted or table.venue == Venue.DEMO or is_confirmed(request):
            context["hint"] = take_hint(store, table, viewer)
    except Refusal as refusal:
        context["problem"] = explain(refusal)
        status = STATUS_OF.get(type(refusal), 400)
    if wants_json(request):
        panel = render_to_string("coach/_advice.html", context)
        return JsonResponse({"html": panel}, status=status)
    return render(request, "coach/hint.html", context, status=status)


def _way_back(request: HttpRequest, table: Table) -> str:
    back = request.POST.get("back", "")
    return back if is_own_path(back) and back.isascii() and back.isprintable() else table.url
