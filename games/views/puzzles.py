"""Try again: a seat's costliest decisions as puzzles, or those of one of a user's habits."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games import bots
from games.bots.playbook import Playbook
from games.rules.errors import Refusal
from games.rules.moves import read_keep
from games.rules.tape import SLOTS
from games.study.advice.links import advice_url
from games.study.habits.evidence import evidence_on
from games.study.puzzles import dealer_of, runs
from games.study.puzzles.base import Pick
from games.study.puzzles.judging import Grade, answer
from games.study.puzzles.runs import END, Run
from games.study.trends import charted_kinds
from games.study.verdict import Mistake, Verdict
from games.study.wording import wording_of
from games.table import SeatKind, Table, Viewer
from games.table.authority import is_host
from games.table.refusals import explain
from games.views.access import user_of
from games.views.study import about, finished_table, still_thinking, verdict_in_time
from plumbing.pages import fresh_page


def _one_of(text: str, numbers: Sequence[int]) -> int | None:
    return next((number for number in numbers if text == str(number)), None)


def _people(table: Table) -> list[int]:
    return [number for number, seat in enumerate(table.seats) if seat.kind != SeatKind.BOT]


def _own_seats(table: Table, viewer: Viewer) -> list[int]:
    if viewer.seat is None:
        return _people(table)
    hosting = is_host(table, viewer)
    return [n for n in _people(table) if n == viewer.seat or (hosting and table.seats[n].is_hosted)]


def _read_pick(query: QueryDict) -> Pick:
    slots = read_keep({"slots": [_one_of(text, SLOTS) for text in query.getlist("keep")]}).slots
    return Pick(query.get("play", ""), slots, "singles" in query, query.get("call", ""))


@fresh_page
def puzzles_page(request: HttpRequest, game_id: int | None = None) -> HttpResponse:
    store, table, viewer = finished_table(request, game_id)
    book = bots.playbook(table.rules, unsolved="estimated" in request.GET)
    if (verdict := verdict_in_time(store, table, book)) is None:
        return still_thinking(request, table)
    if "seat" in request.GET:
        seat = _one_of(request.GET.get("seat", ""), _people(table))
        if seat is None:
            return _list(request, table, verdict, _people(table), _("There is no such player."))
    elif len(own := _own_seats(table, viewer)) == 1:
        (seat,) = own
    else:
        return _list(request, table, verdict, own)
    run = runs.of_seat(table, verdict, seat).with_marks(request.GET.get("solved", ""))
    if (asked := request.GET.get("puzzle", "1")) == END or not run.puzzles:
        context = {"run": run, "choices": verdict.seats[seat].choices}
        return render(request, "puzzles/end.html", about(table, "puzzles") | context)
    if (number := _one_of(asked, run.numbers)) is None:
        return _list(request, table, verdict, [seat], _("There is no such puzzle."))
    context = {"verdict": verdict, "named": len(_people(table)) > 1}
    return _puzzle(request, run, number, table, book, run.puzzles[number - 1], context)


@fresh_page
@login_required
def habit_page(request: HttpRequest, habit: str) -> HttpResponse:
    kind = request.GET.get("game", "")
    user_id = user_of(request).pk
    findings = evidence_on(user_id, kind).findings if kind in charted_kinds(user_id) else []
    finding = next((each for each in findings if each.habit == habit and each.examples), None)
    if finding is None:  # it has been mended since, or its games are gone
        return redirect("progress")
    run = runs.of_habit(finding, kind).with_marks(request.GET.get("solved", ""))
    if (asked := request.GET.get("puzzle", "1")) == END:
        return render(request, "puzzles/habit_end.html", {"run": run, "habit": finding.habit})
    if (number := _one_of(asked, run.numbers)) is None:
        raise Http404(_("There is no such puzzle."))
    game_id, seat = run.puzzles[number - 1]
    store, table, _viewer = finished_table(request, game_id)
    book = bots.playbook(table.rules)
    if (verdict := verdict_in_time(store, table, book)) is None:
        return still_thinking(request, table)
    for slip in verdict.seats[seat].slips:
        if slip.habit == habit:
            return _puzzle(request, run, number, table, book, slip.worst, {"verdict": verdict})
    raise Http404(_("There is no such puzzle."))


def _list(
    request: HttpRequest, table: Table, verdict: Verdict, seats: list[int], problem: str = ""
) -> HttpResponse:
    each = [runs.of_seat(table, verdict, seat) for seat in seats]
    context = about(table, "puzzles") | {"runs": each, "problem": problem}
    return render(request, "puzzles/players.html", context, status=400 if problem else 200)


def _puzzle(
    request: HttpRequest,
    run: Run[Any],
    number: int,
    table: Table,
    book: Playbook[Any],
    mistake: Mistake,
    more: Mapping[str, object],
) -> HttpResponse:
    dealer, wording = dealer_of(table.rules, book), wording_of(table.rules)
    position = dealer.undecided(mistake.position)
    context = about(table, "puzzles") | {
        "run": run,
        "number": number,
        **more,
        "situation": wording.situation(position),
        "advice_url": advice_url(table, position),
    }
    if "play" in request.GET:
        try:
            context["pick"] = pick = _read_pick(request.GET)
            judged = answer(table.rules, book, mistake, pick)
        except Refusal as refusal:
            context["problem"] = explain(refusal)
        else:
            run = run.with_marks(str(number)) if judged.grade == Grade.BEST else run
            context |= {
                "run": run,
                "answer": judged,
                "advice_url": advice_url(table, position, dealer.plan(pick)),
                "dice": wording.dice(position),
                "again": run.url(number),
                "onward": run.url(number + 1),
            }
            return render(request, "puzzles/answer.html", context)
    context |= {"board": dealer.template, "scene": dealer.scene(position, table.names)}
    status = 400 if "problem" in context else 200
    return render(request, "puzzles/question.html", context, status=status)
