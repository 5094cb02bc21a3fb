"""Any game without an account: starting it, and its table."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.casual import current, ladder, seats
from games.casual.stats import stats_of
from games.casual.visitor import Visitor
from games.models import Game
from games.play.stores.database import GameStore, table_from
from games.seats import order
from games.seats.browser import remembers_browser
from games.sheets.choice import chosen_listing
from games.sheets.desk import Desk
from games.sheets.offers import GAME, Offer, chosen_offer
from games.table import FirstPlayer, Mode, Seat
from games.table.catalogue import CATALOGUE, Listing
from games.views.access import actor_of, visitor_of
from games.views.asking import refuse_another_anonymous_game
from games.views.losing import ask_before_losing
from games.views.play import serve_table
from games.way_in.habits import Company
from games.way_in.shown import opened
from plumbing.pages import fresh_form, fresh_page
from plumbing.text import split_list

HARDER = "harder"  # as `again`
NOT_CARRIED = ("csrfmiddlewaretoken", "confirmed", "losing")


def serve_own_table(
    request: HttpRequest, game: Game, template: str, context: dict[str, object]
) -> HttpResponse:
    actor = actor_of(request, Mode.SOLO)
    return serve_table(request, GameStore(game.pk), actor, template, context)


@fresh_form
@remembers_browser
def play(request: HttpRequest, kind: str) -> HttpResponse:
    visitor = visitor_of(request)
    game = current.current_game(visitor, kind)
    if request.method == "POST" and "move" not in request.POST:
        return _obey_button(request, visitor, kind, game)
    if game is None and request.method == "POST":
        return _no_longer_here(request, visitor, kind)
    if "play" in request.GET:
        return redirect(kind if game is None or game.status == Game.Status.OPEN else f"{kind}_new")
    if game is None:
        return _start_page(request, visitor, kind)
    # Callables, so that a move, which draws no page, does not pay for them.
    context: dict[str, object] = {
        "stats": lambda: stats_of(visitor),
        "has_other_game": lambda: (
            current.games_under_way(visitor, kind).exclude(pk=game.pk).exists()
        ),
        "last_game": lambda: current.last_finished(visitor, kind),
        "tried": lambda: game.sheet and Desk(request.session).tried_in(game.pk),
    }
    return serve_own_table(request, game, "casual/table.html", context)


@fresh_page
@remembers_browser
def new(request: HttpRequest, kind: str) -> HttpResponse:
    return _start_page(request, visitor_of(request), kind)


def _obey_button(
    request: HttpRequest, visitor: Visitor, kind: str, game: Game | None
) -> HttpResponse:
    """A button speaks of the game on its own page, which may no longer be the one played last."""
    form = request.POST
    shown = current.game_with_hash(visitor, kind, form["table"]) if "table" in form else game
    if shown is None and "table" in form:
        return _no_longer_here(request, visitor, kind)
    if shown and "resume" in form:
        current.resume_other_game(visitor, kind, shown)
        return redirect(kind)
    return _start(request, visitor, kind, shown)


def _no_longer_here(request: HttpRequest, visitor: Visitor, kind: str) -> HttpResponse:
    return _start_page(request, visitor, kind, _("That game is no longer here."), status=409)


def _start(request: HttpRequest, visitor: Visitor, kind: str, game: Game | None) -> HttpResponse:
    form = request.POST
    try:
        if game and "again" in form:
            listing, lineup = game.listing, _seats_again(form, game)
        else:
            listing = chosen_listing({"game": kind, "sheet": form.get("sheet", "")})
            count, level = form.get("bots", "").strip(), form.get("level", "")
            lineup = seats.read_seats(listing, visitor.user, typed_names(request), count, level)
    except ValidationError as fault:
        return _start_page(request, visitor, kind, " ".join(fault.messages), status=400)
    desk = Desk(request.session)
    tried = desk.tried_in(game.pk) if game and "again" in form else ""
    return start(request, listing, lineup, tried)


def _seats_again(form: QueryDict, game: Game) -> Sequence[Seat]:
    lineup = current.seats_of(game)
    if form["again"] == HARDER:
        return ladder.one_level_up(game.listing, lineup)
    return order.moved_on(game.rules, lineup) if form.get("first") == order.NEXT else lineup


def start(
    request: HttpRequest,
    listing: Listing,
    lineup: Sequence[Seat],
    tries: str = "",
    first_player: FirstPlayer = FirstPlayer.UNSAID,
) -> HttpResponse:
    """Leads to the new game. One that `tries` a draft of the editor replaces another unasked."""
    visitor, desk = visitor_of(request), Desk(request.session)
    at_stake = current.game_at_stake(visitor, listing.name)
    if at_stake and not (tries and desk.tried_in(at_stake.pk)):
        has_other = current.games_under_way(visitor, listing.name).count() > 1
        more = _("Your other game stays.") if has_other else ""
        carry = tuple(name for name in request.POST if name not in NOT_CARRIED)
        if question := ask_before_losing(request, table_from(at_stake), carry, more=more):
            return question
    if refusal := refuse_another_anonymous_game(request):
        return refusal
    game = current.start_game(visitor, listing, lineup, first_player)
    if tries:
        desk.note_trial(game.pk, tries)
    return redirect(listing.name)


def typed_names(request: HttpRequest) -> list[str]:
    # A lone surrogate could be neither stored nor shown again; as NUL it is refused by name.
    return [
        "".join("\0" if "\ud800" <= letter <= "\udfff" else letter for letter in name)
        for name in request.POST.getlist("players")
    ]


def _start_page(
    request: HttpRequest, visitor: Visitor, kind: str, problem: str = "", status: int = 200
) -> HttpResponse:
    try:
        offer = _offer_to_start(request, visitor, kind)
    except ValidationError as fault:
        context: dict[str, object] = {"problem": problem or " ".join(fault.messages)}
        return render(request, "sheets/missing.html", context, status=status if problem else 404)
    if offer is None:
        return redirect("sheets")
    listing, asked = offer.listing, {"game": offer.key, "sheet": offer.sheet_field}
    if len(names := split_list(",".join(typed_names(request)))) > 1:
        asked |= {"with": Company.HERE, "players": ",".join(names).replace("\0", "")}
    suits = [Company.BOT, Company.ALONE, Company.HERE]
    if not listing.free_for_several:
        suits.remove(Company.HERE)
    if not listing.plays_alone:
        suits.remove(Company.ALONE)
    context = {
        "form": opened(request, suits, **asked),
        "offer": offer,
        "problem": problem,
        "last_game": current.last_finished(visitor, kind),
        "stats": listing.keeps_stats and stats_of(visitor),
    }
    return render(request, "games/new/page.html", context, status=status)


def _offer_to_start(request: HttpRequest, visitor: Visitor, kind: str) -> Offer | None:
    """Under /house/, the sheet that was sent or named, or else that of the last game there."""
    if kind in CATALOGUE:
        return Offer(kind, CATALOGUE[kind])
    if request.method == "POST":
        return chosen_offer(request, {"game": kind, "sheet": request.POST.get("sheet", "")})
    last = current.current_game(visitor, kind)
    key = request.GET.get("game") or (last and f"{GAME}{last.pk}")
    return chosen_offer(request, {"game": key}) if key else None
