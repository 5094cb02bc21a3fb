"""Try again: a seat's costliest decisions as puzzles. The address holds all of their state."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import bots
from games.bots.playbook import Playbook
from games.rules.errors import Refusal
from games.rules.moves import read_keep
from games.rules.tape import SLOTS
from games.study.advice.links import advice_url
from games.study.puzzles import dealer_of
from games.study.puzzles.base import Pick
from games.study.puzzles.judging import Grade, answer
from games.study.verdict import Mistake, Verdict
from games.study.wording import wording_of
from games.table import SeatKind, Table, Viewer
from games.table.authority import is_host
from games.table.refusals import explain
from games.views.study import about, finished_table, still_thinking, verdict_in_time

END = "end"


class Step(NamedTuple):
    number: int
    url: str
    solved: bool


@dataclass(frozen=True)
class Run:
    """One seat's puzzles, and which of them have been solved on the way here."""

    table: Table
    seat: int
    puzzles: tuple[Mistake, ...]
    solved: frozenset[int] = frozenset()
    # Were the sheet solved halfway through, an answer would be judged against another puzzle.
    estimated: bool = False

    @property
    def name(self) -> str:
        return self.table.names[self.seat]

    @property
    def marks(self) -> str:
        return "".join(map(str, sorted(self.solved)))

    @property
    def steps(self) -> list[Step]:
        numbers = range(1, len(self.puzzles) + 1)
        return [Step(number, self.url(number), number in self.solved) for number in numbers]

    def url(self, number: int) -> str:
        puzzle = number if number <= len(self.puzzles) else END
        query = {"seat": self.seat, "puzzle": puzzle, "solved": self.marks}
        query |= {"estimated": "on"} if self.estimated else {}
        return f"{self.table.url}puzzles/?{urlencode(query)}"

    def solving(self, number: int) -> "Run":
        return replace(self, solved=self.solved | {number})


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


@require_safe
@never_cache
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
    puzzles = verdict.worth_mentioning(seat)
    numbers = range(1, len(puzzles) + 1)
    solved = frozenset(n for n in numbers if str(n) in request.GET.get("solved", ""))
    run, asked = (
        Run(table, seat, puzzles, solved, verdict.provisional),
        request.GET.get("puzzle", "1"),
    )
    if asked == END or not puzzles:
        context = {"run": run, "choices": verdict.seats[seat].choices}
        return render(request, "puzzles/end.html", about(table, "puzzles") | context)
    if (number := _one_of(asked, numbers)) is None:
        return _list(request, table, verdict, [seat], _("There is no such puzzle."))
    return _puzzle(request, run, number, verdict, book)


def _list(
    request: HttpRequest, table: Table, verdict: Verdict, seats: list[int], problem: str = ""
) -> HttpResponse:
    runs = [Run(table, seat, verdict.worth_mentioning(seat)) for seat in seats]
    context = about(table, "puzzles") | {"runs": runs, "problem": problem}
    return render(request, "puzzles/players.html", context, status=400 if problem else 200)


def _puzzle(
    request: HttpRequest, run: Run, number: int, verdict: Verdict, book: Playbook[Any]
) -> HttpResponse:
    table, mistake = run.table, run.puzzles[number - 1]
    dealer, wording = dealer_of(table.rules, book), wording_of(table.rules)
    position = dealer.undecided(mistake.position)
    context = about(table, "puzzles") | {
        "run": run,
        "number": number,
        "verdict": verdict,
        "named": len(_people(table)) > 1,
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
            run = run.solving(number) if judged.grade == Grade.BEST else run
            context |= {
                "run": run,
                "answer": judged,
                "dice": wording.dice(position),
                "again": run.url(number),
                "onward": run.url(number + 1),
            }
            return render(request, "puzzles/answer.html", context)
    context |= {"board": dealer.template, "scene": dealer.scene(position, table.names)}
    status = 400 if "problem" in context else 200
    return render(request, "puzzles/question.html", context, status=status)
