"""The score pad for real dice: its start form, its page, and what is written on it."""

import secrets
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games import limits
from games.casual import pad as pads
from games.casual import seats
from games.casual.current import seats_of
from games.display import View, ending
from games.display.pad import Pad
from games.models import Game
from games.play import pipeline
from games.play.attempts import Attempt, read_key, read_object
from games.play.stores.database import GameStore, table_from
from games.rules.errors import Refusal
from games.rules.moves import Resign, Write
from games.rules.real_dice import RealDice
from games.rules.tape import Tape
from games.seats.browser import remembers_browser
from games.seats.lineup import read_guests
from games.sheets.menu import Menu, offer_among
from games.table import Actor, Mode, Seat, Table, Viewer
from games.table.catalogue import PAD_GAMES, Listing, listing_of
from games.table.names import split_names
from games.table.refusals import explain, too_fast
from games.views.access import wants_json
from games.views.asking import ask_first, is_confirmed, refuse_another_anonymous_game
from games.views.casual import typed_names, visitor_of
from games.views.losing import ask_before_losing
from games.views.play import STATUS_OF
from plumbing.addresses import client_address
from plumbing.rate_limits import within_limit

NAMES_IN_VIEW = 4
START_FIELDS = ("game", "sheet", "players", "again", "pad")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@remembers_browser
def pad(request: HttpRequest) -> HttpResponse:
    # A page left open may still show a pad that has since been replaced at this address.
    visitor, meant = visitor_of(request), request.POST.get("pad")
    game = pads.current_pad(visitor) if meant is None else pads.pad_numbered(visitor, meant)
    if request.method == "POST" and "move" not in request.POST:
        return _start(request, game)
    if game is None:
        return _no_pad(request)
    if "play" in request.GET:
        return redirect("pad" if game.status == Game.Status.OPEN else "pad_new")
    table = table_from(game)
    return _make_move(request, table) if request.method == "POST" else _show(request, table)


@require_safe
@never_cache
@remembers_browser
def new(request: HttpRequest) -> HttpResponse:
    return _start_page(request)


def _no_pad(request: HttpRequest) -> HttpResponse:
    was_there = request.method == "POST"
    problem, status = (_("That game is no longer here."), 409) if was_there else ("", 200)
    if wants_json(request):
        return JsonResponse({"pad": None, "problem": problem}, status=status)
    return _start_page(request, problem, status)


def _make_move(request: HttpRequest, table: Table) -> HttpResponse:
    sender = f"pad:{table.id}:{client_address(request)}"
    if not within_limit(sender, limits.MESSAGES_PER_WINDOW, limits.MESSAGE_WINDOW_SECONDS):
        return _show(request, table, explain(too_fast()), 429)
    attempt = None
    try:
        # A box is written whole, so no version is asked for: a tap kept for hours still means it.
        attempt = Attempt(read_object(request.POST["move"]), read_key(request.POST.get("id")), None)
        if not is_confirmed(request) and (question := _question(table, attempt)):
            if wants_json(request):
                return _show(request, table, _("That would end the game. Tap it again."), 409)
            return ask_first(request, *question, request.path, ("move", "id", "pad"))
        table = pipeline.submit(GameStore(table.id), Actor(Mode.SOLO, request.user.pk), attempt)
    except Refusal as refusal:
        if attempt and _says_so_already(table, attempt):
            return _show(request, table)
        return _show(request, table, explain(refusal), STATUS_OF.get(type(refusal), 400))
    return _show(request, table) if wants_json(request) else redirect("pad")


def _says_so_already(table: Table, attempt: Attempt) -> bool:
    """Then nothing is lost by a refusal, as when two tabs rub out one box."""
    with suppress(Refusal, LookupError, ValueError):
        move = table.rules.read_move(attempt.fields)
        if isinstance(move, Write) and isinstance(table.rules, RealDice) and move.seat >= 0:
            scores = table.position.sheets[move.seat].scores
            return bool(scores[table.rules.boxes.index(move.box)] == move.points)
    return False


def _question(table: Table, attempt: Attempt) -> tuple[str, str, str] | None:
    """What to ask, what would follow and how to agree, before a move that cannot be corrected."""
    if GameStore(table.id).has_move(attempt.key):
        return None
    with suppress(Refusal):  # the pipeline says why
        move = table.rules.read_move(attempt.fields)
        ends = table.rules.play(table.position, move, Tape(b"")).turn is None
        final = _("The game ends, and no box can be corrected after that.")
        if isinstance(move, Resign):
            question = _("Is %(name)s leaving the game?") % {"name": table.names[move.seat]}
            stays = _("Their total stays on the pad, but they cannot win or come back.")
            return question, final if ends else stays, _("Yes, they are leaving")
        if ends and Pad(table, get_language()).has_jokers:
            first = _(
                "If this turn was a joker, go back and write its points in the Jokers line first."
            )
            final = f"{final} {first}"
        if ends:
            return _("Write the last box?"), final, _("Write it and finish")
    return None


def _show(request: HttpRequest, table: Table, problem: str = "", status: int = 200) -> HttpResponse:
    language = get_language()
    sheet = Pad(table, language)
    context: dict[str, object] = {"table": table, "pad": sheet}
    if wants_json(request):
        html = render_to_string("pad/_sheet.html", context)
        answer = {"pad": table.id, "html": html, "over": table.over, "problem": problem}
        return JsonResponse(answer, status=status)
    context |= {
        "listing": listing_of(table.rules),
        "problem": problem,
        "writing_on": "" if table.over else str(table.id),
        "move_id": secrets.token_hex(12),
        "result": ending.parts(View(table, Viewer(Mode.WATCH), language))["result"],
        **_tapped(sheet, request.GET.get("box", "")),
    }
    return render(request, "pad/pad.html", context, status=status)


def _tapped(sheet: Pad, name: str) -> dict[str, object]:
    """Without scripts, a tap on a box asks for the page again with that box's values."""
    cells = (cell for row in sheet.rows for cell in row.cells if cell.enabled) if name else ()
    for cell in cells:
        if name == f"{cell.seat}:{cell.box}":
            choices = next(each for each in sheet.choices if each.box == cell.box)
            return {"tapped": cell, "choices": choices}
    return {}


def _start(request: HttpRequest, shown: Game | None) -> HttpResponse:
    visitor, again = visitor_of(request), "again" in request.POST
    if again and shown is None:
        return _no_pad(request)
    try:
        listing, lineup = _as_before(shown) if shown and again else _read_form(request)
    except ValidationError as fault:
        return _start_page(request, " ".join(fault.messages), 400)
    at_stake = pads.pad_at_stake(visitor)
    if at_stake and (question := ask_before_losing(request, table_from(at_stake), START_FIELDS)):
        return question
    if refusal := refuse_another_anonymous_game(request):
        return refusal
    pads.start_pad(visitor, listing, lineup)
    return redirect("pad")


def _as_before(pad: Game) -> tuple[Listing, tuple[Seat, ...]]:
    return pads.listing_for(pad), seats_of(pad)


def _read_form(request: HttpRequest) -> tuple[Listing, tuple[Seat, ...]]:
    listing = offer_among(request, request.POST, PAD_GAMES).listing
    names = split_names(typed_names(request))
    if not names:
        raise ValidationError(_("Give the name of at least one player."))
    return listing, read_guests(listing, names)


def _start_page(request: HttpRequest, problem: str = "", status: int = 200) -> HttpResponse:
    game = pads.current_pad(visitor_of(request))
    most = max(listing.most_seats for listing in PAD_GAMES)
    last_names = [seat.name for seat in seats_of(game)] if game else []
    typed = typed_names(request) or last_names or [seats.profile_name(visitor_of(request).user)]
    names = seats.name_fields(typed, most)
    is_chosen = "game" in request.POST or "sheet" in request.POST
    menu = Menu(request, PAD_GAMES, game, request.POST if is_chosen else None)
    context = {
        "problem": problem or (menu.fault and menu.fault.messages[0]),
        "under_way": pads.is_under_way(game),
        "menu": menu,
        "names": names[:NAMES_IN_VIEW],
        "more_names": names[NAMES_IN_VIEW:],
        "has_more": any(name for _label, name in names[NAMES_IN_VIEW:]),
    }
    return render(request, "pad/start.html", context, status=status)
