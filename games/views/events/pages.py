"""What an event's players and its host see: its page, a table, and the results."""

from collections.abc import Iterator
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from markupsafe import Markup

from games.contests.reports import report_url
from games.events import drawing, players, rounds
from games.events.drawing import Reader
from games.events.overview import Overview
from games.models import Event, EventPlayer
from games.table.seat_names import ERASED_NAME
from games.views.asking import ask_first, is_confirmed, refusals_as_messages
from games.views.entries import serve_entry
from games.views.events.access import for_its_people
from games.views.lobby_page import shown_code
from plumbing.addresses import address_to_type
from plumbing.pages import fresh_form
from plumbing.spreadsheets import spreadsheet


@require_safe
@for_its_people
def event_page(request: HttpRequest, event: Event, reader: Reader) -> HttpResponse:
    overview, now = Overview(event), timezone.now()
    context = {"event": event, "listing": event.listing}
    if reader.is_host:
        controls = {
            "part": drawing.for_host(overview, reader, now),
            "stage": drawing.hosts_stage(overview),
            "code": shown_code(request, overview.code),
            "tv_address": address_to_type(request, reverse("tv")),
        }
        return render(request, "events/host.html", context | controls)
    stage, url = drawing.stage_of(overview, reader)
    if url == event.play_url:
        return redirect(url)
    own = {"part": drawing.for_player(overview, reader, False, now), "stage": stage}
    return render(request, "events/player.html", context | own)


@fresh_form
@for_its_people
def play(request: HttpRequest, event: Event, reader: Reader) -> HttpResponse:
    player = event.players.filter(pk=reader.player_id or 0, state=EventPlayer.State.IN).first()
    entry = player and (rounds.entry_of(player, event.round) or rounds.sit_down(player))
    if not entry or not entry.game_id:
        return redirect(event)

    @cache
    def part() -> Markup:
        """Only for a whole page: a move by script needs no standings."""
        return drawing.for_player(Overview(event), reader, True, timezone.now())

    context = {
        "event": event,
        "is_host": reader.is_host,
        "part": part,
        "stage": f"round {event.round}",
        "without_story": True,  # or 200 endings at once would each ask the coach for one
        "socket": f"/ws/events/{event.pk}/games/{entry.game_id}/solo/",
    }
    return serve_entry(request, entry, "events/table.html", context)


@require_safe
@for_its_people
def standings(request: HttpRequest, event: Event, reader: Reader) -> HttpResponse:
    overview = Overview(event)
    own = overview.by_id.get(reader.player_id or 0)
    context = {
        "event": event,
        "listing": event.listing,
        "part": drawing.in_full(overview, reader),
        "own_sheets": [
            (number, sheet.entry)
            for number, sheet in sorted(own.sheets.items() if own else ())
            if sheet.entry.game_id and (number < event.round or not event.is_in_round)
        ],
        "reportable": sorted(
            (player.name, report_url(sheet.entry))
            for player in overview.players
            if player is not own and player.sender not in reader.hidden
            for sheet in list(player.sheets.values())[:1]
            if sheet.entry.game_id and player.name != ERASED_NAME
        ),
    }
    return render(request, "events/standings.html", context)


@require_safe
@for_its_people
def results(request: HttpRequest, event: Event, reader: Reader) -> HttpResponse:
    return spreadsheet(f"event-{event.pk}-results.csv", _result_rows(Overview(event)))


def _result_rows(overview: Overview) -> Iterator[list[object]]:
    """During a round, as the television has them: a file is easily passed round."""
    turns, played = overview.turns_shown_to_all, range(1, overview.event.round + 1)
    yield ["rank", "name", "total", *(f"round_{number}" for number in played), "accuracy"]
    for rank, player, total in overview.standings(turns):
        each_round = (player.in_round(number, turns) for number in played)
        yield [rank, player.name, total, *each_round, overview.accuracy_of(player)]


@require_POST
@for_its_people
def leave(request: HttpRequest, event: Event, reader: Reader) -> HttpResponse:
    player = event.players.filter(pk=reader.player_id or 0).first()
    if player and player.cost is not None and not is_confirmed(request):
        consequence = _("You leave the standings. Only the host can let you in again.")
        back = event.get_absolute_url()
        return ask_first(request, _("Leave this event?"), consequence, _("Leave"), back)
    with refusals_as_messages(request):
        if player:
            players.leave(player)
        return redirect(event if reader.is_host else "/")
    return redirect(event)
