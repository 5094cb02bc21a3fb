"""A pad's page, and what is written on it."""

import re
import secrets
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games import limits
from games.casual import pad as pads
from games.casual.current import seats_of
from games.casual.seats import name_fields
from games.display import View, ending
from games.display.pad import pad_for
from games.display.pad.sheet import SheetPad
from games.models import Game
from games.play.attempts import Attempt, read_key, read_object
from games.play.stores.database import GameStore, table_from
from games.rules.errors import Refusal
from games.rules.moves import Resign, Write
from games.rules.tape import Tape
from games.seats.browser import remembers_browser
from games.study.advice.address import sheet_address
from games.table import Actor, Mode, Table, Viewer
from games.table.catalogue import listing_of
from games.table.names import split_names, tidy
from games.table.refusals import explain, too_fast
from games.views.access import visitor_of, wants_json
from games.views.asking import ask_first, is_confirmed, refuse_another_anonymous_game
from games.views.pad import start
from games.views.play import STATUS_OF
from plumbing.addresses import client_address
from plumbing.pages import fresh_form
from plumbing.rate_limits import within_limit


@fresh_form
@remembers_browser
def pad(request: HttpRequest) -> HttpResponse:
    is_post = request.method == "POST"
    if is_post and not request.POST.keys() & {"move", "again", "name"}:
        return start.from_form(request)
    visitor, meant = visitor_of(request), (request.POST if is_post else request.GET).get("pad")
    game = pads.current_pad(visitor) if meant is None else pads.pad_numbered(visitor, meant)
    if game is None:
        return _no_pad(request, was_there=is_post or meant is not None)
    if "play" in request.GET:
        return redirect("pad" if game.status == Game.Status.OPEN else "pad_new")
    table = table_from(game)
    if not is_post:
        return _show(request, table)
    sender = f"pad:{table.id}:{client_address(request)}"
    if not within_limit(sender, limits.MESSAGES_PER_WINDOW, limits.MESSAGE_WINDOW_SECONDS):
        return _show(request, table, explain(too_fast()), 429)
    if "move" in request.POST:
        return _make_move(request, table)
    return _again(request, game) if "again" in request.POST else _name_players(request, table)


def _no_pad(request: HttpRequest, was_there: bool) -> HttpResponse:
    problem, status = (_("That game is no longer here."), 409) if was_there else ("", 200)
    if wants_json(request):
        return JsonResponse({"pad": None, "problem": problem}, status=status)
    return start.start_page(request, problem, status)


def _again(request: HttpRequest, game: Game) -> HttpResponse:
    if refusal := refuse_another_anonymous_game(request):
        return refusal
    new = pads.start_pad(visitor_of(request), game.listing, seats_of(game))
    return _show(request, table_from(new)) if wants_json(request) else redirect("pad")


def _name_players(request: HttpRequest, table: Table) -> HttpResponse:
    newcomers = split_names(request.POST.getlist("newcomers"))
    try:
        pads.name_players(table.id, [*map(tidy, request.POST.getlist("name")), *newcomers])
    except ValidationError as fault:
        return _show(request, table, " ".join(fault.messages), 400)
    return redirect("pad")


def _make_move(request: HttpRequest, table: Table) -> HttpResponse:
    attempt = None
    try:
        attempt = _attempt_in(request)
        if not is_confirmed(request) and (question := _question(table, attempt)):
            if wants_json(request):
                return _show(request, table, _("That would end the game. Tap it again."), 409)
            return ask_first(request, *question, request.path, ("move", "points", "id", "pad"))
        table = pads.write(table.id, Actor(Mode.SOLO, request.user.pk), attempt)
    except Refusal as refusal:
        if attempt and _is_empty_already(table, attempt):
            return _show(request, table)
        return _show(request, table, explain(refusal), STATUS_OF.get(type(refusal), 400))
    return _show(request, table) if wants_json(request) else redirect("pad")


def _attempt_in(request: HttpRequest) -> Attempt:
    fields = read_object(request.POST["move"])
    if (typed := request.POST.get("points")) is not None:
        is_number = re.fullmatch(r"\s*\d{1,9}\s*", typed)
        fields.setdefault("points", int(typed) if is_number else typed)
    # A box is written whole, so no version is asked for: a tap kept for hours still means it.
    return Attempt(fields, read_key(request.POST.get("id")), None)


def _is_empty_already(table: Table, attempt: Attempt) -> bool:
    """Then nothing is lost by a refusal, as when two tabs rub out one box."""
    with suppress(Refusal):
        move = table.rules.read_move(attempt.fields)
        if isinstance(move, Write) and move.points is None:
            cell = pad_for(table, get_language()).tapped(f"{move.seat}:{move.box}")
            return cell is not None and not cell.text
    return False


def _question(table: Table, attempt: Attempt) -> tuple[str, str, str] | None:
    """What to ask, what would follow and how to agree, before someone leaves or the game ends."""
    if GameStore(table.id).has_move(attempt.key):
        return None
    with suppress(Refusal):  # the pipeline says why
        move = table.rules.read_move(attempt.fields)
        ends = table.rules.play(table.position, move, Tape(b"")).turn is None
        final = _("The game ends. You can still correct a box afterwards.")
        if isinstance(move, Resign):
            question = _("Is %(name)s leaving the game?") % {"name": table.names[move.seat]}
            stays = _("Their total stays on the pad, but they cannot win or come back.")
            return question, f"{stays} {final}" if ends else stays, _("Yes, they are leaving")
        if ends and table.rules.turns:
            return _("Write the last box?"), final, _("Write it and finish")
    return None


def _show(request: HttpRequest, table: Table, problem: str = "", status: int = 200) -> HttpResponse:
    language, listing = get_language(), listing_of(table.rules)
    paper = pad_for(table, language)
    result = ending.part(View(table, Viewer(Mode.WATCH), language), "result")
    context: dict[str, object] = {"table": table, "pad": paper, "result": result}
    if isinstance(paper, SheetPad) and (seat := paper.next_to_throw) is not None:
        context["advice"] = sheet_address(paper.rules, table.position.sheets[seat])
    if wants_json(request):
        html = render_to_string("pad/_drawn.html", context)
        answer = {"pad": table.id, "html": html, "over": table.over, "problem": problem}
        return JsonResponse(answer, status=status)
    typed = request.POST.getlist("name")
    names = typed if len(typed) == len(table.seats) else [seat.name for seat in table.seats]
    context |= {
        "listing": listing,
        "problem": problem,
        "move_id": secrets.token_hex(12),
        "tapped": paper.tapped(request.GET.get("box", "")),
        "names": name_fields(names, len(names)),
        "is_naming": bool(typed),
        "has_room": len(table.seats) < listing.most_seats,
    }
    return render(request, f"pad/{table.rules.family}.html", context, status=status)
