"""A table over plain HTTP: its page, and the moves that its form posts."""

import secrets
from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.translation import get_language

from games import display, limits
from games.contests.challenges import challenger
from games.play import metrics, pipeline, timers
from games.play.attempts import attempt_from_form
from games.play.stores.base import Store
from games.rules.errors import IllegalMove, MalformedMove, Refusal
from games.table import Actor, SeatKind, Table, authority
from games.table.catalogue import listing_of
from games.table.refusals import NoAccess, NotAllowed, Stale, explain, too_fast
from games.views.access import load_for, wants_json
from plumbing.addresses import client_address
from plumbing.rate_limits import within_limit

STATUS_OF = {MalformedMove: 400, NotAllowed: 403, NoAccess: 404, IllegalMove: 409, Stale: 409}


def serve_table(
    request: HttpRequest,
    store: Store,
    actor: Actor,
    template: str = "games/table.html",
    context: Mapping[str, object] | None = None,
) -> HttpResponse:
    """Show a table, after making the move if one was posted. A script gets JSON instead."""
    table = before = load_for(store, actor)[0]
    refusal = None
    if request.method == "POST":
        try:
            table = _make_move(request, store, actor, table)
        except Refusal as error:
            metrics.count_refusal(error)
            refusal = error
            table = load_for(store, actor)[0]
    if wants_json(request):
        response = _answer_script(request, actor, before, table, refusal)
    elif request.method == "POST" and refusal is None:
        response = redirect(request.path)
    else:
        response = _page(request, _view(table, actor), template, context or {}, refusal)
    add_never_cache_headers(response)
    return response


def _make_move(request: HttpRequest, store: Store, actor: Actor, table: Table) -> Table:
    sender = f"moves:{table.seed_hash}:{actor.user_id or actor.browser or client_address(request)}"
    if not within_limit(sender, limits.MESSAGES_PER_WINDOW, limits.MESSAGE_WINDOW_SECONDS):
        raise too_fast()
    attempt = attempt_from_form(request.POST)
    # A page left open may still show a game that has since been replaced at this address.
    if request.POST.get("table", table.seed_hash) != table.seed_hash:
        raise Stale
    if attempt.is_bot_step:
        return timers.hurry(store, actor, attempt.version)
    with metrics.timing(metrics.PAGE_MOVES):
        return pipeline.submit(store, actor, attempt)


def _view(table: Table, actor: Actor) -> display.View:
    wait = authority.wait_at(table, timezone.now())
    return display.View(table, authority.viewer_of(table, actor), get_language(), wait)


def _page(
    request: HttpRequest,
    view: display.View,
    template: str,
    context: Mapping[str, object],
    refusal: Refusal | None,
) -> HttpResponse:
    table = view.table
    page = {
        "table": table,
        "listing": listing_of(table.rules),
        "title": listing_of(table.rules).title,
        "mode": view.viewer.mode,
        "regions": display.draw_regions(view),
        "move_id": secrets.token_hex(12),
        "has_bots": any(seat.kind == SeatKind.BOT for seat in table.seats),
        "may_hint": authority.may_hint(table, view.viewer),
        "challenger": challenger(table, view.own_seat),
        "problem": explain(refusal) if refusal else "",
    }
    status = STATUS_OF.get(type(refusal), 400) if refusal else 200
    return render(request, template, {**page, **context}, status=status)


def _answer_script(
    request: HttpRequest, actor: Actor, before: Table, table: Table, refusal: Refusal | None
) -> HttpResponse:
    """The same messages that a socket would send."""
    parts = display.draw_parts(_view(table, actor))
    # The page had `before` on screen, and nothing but its own move has come since.
    if request.POST.get("version") == str(before.version) == str(table.version - 1):
        parts = display.changed_parts(display.draw_parts(_view(before, actor)), parts)
    update = display.update_message(table, parts, None)
    answers = [{**update, "hash": table.seed_hash}]
    if refusal:
        answers.append({"type": "refused", "id": request.POST.get("id"), "text": explain(refusal)})
    elif request.method == "POST":
        answers.append({"type": "done", "id": request.POST["id"]})
    return JsonResponse(answers, safe=False, json_dumps_params={"separators": (",", ":")})
