"""The pages of a finished game: its replay, its review and the dice check."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games import display
from games.bots.playbook import Playbook
from games.display.frame import verdict as outcome
from games.play.stores.base import Store
from games.rules.record import RefusedMove
from games.study import replay, story
from games.study.advice.links import advice_url, may_link
from games.study.chart import percent
from games.study.history import Recorded, history_of
from games.study.report import reports
from games.study.reviewer import verdict_of
from games.study.split import consolation, parts_of
from games.study.tally import tally_of
from games.study.verdict import Verdict
from games.table import Mode, Table, Viewer
from games.table.catalogue import listing_of
from games.views.access import any_table, wants_json
from plumbing.pages import fresh_page

# A waiting request holds a thread and a database connection, so a slow review is asked for again.
PATIENCE_SECONDS = 3
ASK_AGAIN_SECONDS = 1
STORY_PATIENCE_SECONDS = 0.3


def finished_table(request: HttpRequest, game_id: int | None) -> tuple[Store, Table, Viewer]:
    store, table, viewer = any_table(request, game_id)
    require_finished(table)
    return store, table, viewer


def require_finished(table: Table) -> None:
    if table.options.real_dice:
        raise PermissionDenied(
            _(
                "The site did not see these dice, so this game has no replay, review or dice "
                "check, and counts in no results."
            )
        )
    if not table.over:
        raise PermissionDenied(_("This page opens once the game is over."))


@contextmanager
def reading_the_log() -> Iterator[None]:
    try:
        yield
    except RefusedMove as fault:
        text = _("Move %(move)d of this game breaks the rules: its log or its seed was altered.")
        raise PermissionDenied(text % {"move": fault.number}) from None


def about(table: Table, page: str) -> dict[str, object]:
    return {"table": table, "title": listing_of(table.rules).title, "page": page}


def verdict_in_time(
    store: Store, table: Table, book: Playbook[Any] | None = None
) -> Verdict | None:
    with reading_the_log():
        return verdict_of(store, table, PATIENCE_SECONDS, book)


def still_thinking(request: HttpRequest, table: Table) -> HttpResponse:
    response = render(request, "coach/thinking.html", about(table, "review"), status=202)
    response["Refresh"] = ASK_AGAIN_SECONDS
    return response


@fresh_page
def replay_page(request: HttpRequest, game_id: int | None = None) -> HttpResponse:
    store, table, _viewer = finished_table(request, game_id)
    return show_replay(request, store, table, "study/replay.html", {})


def show_replay(
    request: HttpRequest, store: Recorded, table: Table, template: str, extra: dict[str, object]
) -> HttpResponse:
    """For a visitor who is known to have the right to see this finished game."""
    with reading_the_log():
        history = history_of(store, table)
    asked, last = request.GET.get("move", "0"), len(history.moves)
    exists = bool(re.fullmatch("[0-9]{1,9}", asked)) and int(asked) <= last
    number, status = (int(asked), 200) if exists else (0, 400)
    then = replay.table_at(table, history, number)
    regions = display.draw_regions(display.View(then, Viewer(Mode.WATCH), get_language()))
    moment = {
        "number": number,
        "last": last,
        "turn": then.turn,
        "caption": replay.caption(table, history, number),
        "outcome": outcome(table, get_language()) if then.over else "",
        "links": replay.links(history, number),
        "offers_advice": may_link(table),
        "advice_url": advice_url(table, then.position),
    }
    if wants_json(request):
        parts = ("status", "steps", "ask") if may_link(table) else ("status", "steps")
        own = {name: render_to_string(f"study/_{name}.html", moment) for name in parts}
        return JsonResponse({**regions["game"], **own}, status=status)
    page = {
        "regions": regions,
        "no_such_move": not exists,
        "stops": " ".join(map(str, history.stops)),
        "chart": replay.totals_chart(table, history),
        "cursor": percent(number, 0, last),
    }
    context = {**about(table, "replay"), **moment, **page, **extra}
    return render(request, template, context, status=status)


@fresh_page
def review_page(request: HttpRequest, game_id: int | None = None) -> HttpResponse:
    store, table, viewer = finished_table(request, game_id)
    if (verdict := verdict_in_time(store, table)) is None:
        return still_thinking(request, table)
    own_first = sorted(reports(table, verdict), key=lambda report: report.number != viewer.seat)
    context = {**about(table, "review"), "verdict": verdict, "reports": own_first}
    return render(request, "coach/review.html", context)


@fresh_page
def story_part(request: HttpRequest, game_id: int | None = None) -> HttpResponse:
    """For the script of a table's ending, which asks again until the story is whole."""
    store, table, viewer = finished_table(request, game_id)
    if not wants_json(request):
        return redirect(f"{table.url}review/")
    with reading_the_log():
        history = history_of(store, table)
        verdict = verdict_of(store, table, STORY_PATIENCE_SECONDS)
    own_seat = display.View(table, viewer, get_language()).own_seat
    context: dict[str, object] = {
        "table": table,
        "tally": tally_of(table),
        "chart": story.lead_chart(table, history),
        "highlight": story.best_moment(table, history),
        "luck": story.luck_line(table, verdict, own_seat) if verdict else "",
    }
    if verdict:
        context |= {"parts": parts_of(table, verdict), "consolation": consolation(table, verdict)}
    if verdict and own_seat is not None:
        context |= {
            "seat": own_seat,
            "exact": verdict.exact,
            "accuracy": verdict.seats[own_seat].accuracy,
            "puzzles": len(verdict.worth_mentioning(own_seat)),
        }
    html = render_to_string("study/_story.html", context)
    return JsonResponse({"html": html, "whole": verdict is not None})


@fresh_page
def check_page(request: HttpRequest, game_id: int | None = None) -> HttpResponse:
    """The server has no part in the check: the page's script fetches the record."""
    _store, table, _viewer = any_table(request, game_id)
    if not table.out_of_time:
        require_finished(table)
    return render(request, "study/check.html", about(table, "check"))
