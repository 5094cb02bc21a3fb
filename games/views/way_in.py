"""The new-game form: its own page, its redrawing, and what Play does."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from credits.ledger import TooFewCredits
from games.rules.errors import Refusal
from games.seats import lobbies, order
from games.seats.browser import remembers_browser
from games.seats.creation import create_game
from games.table import FirstPlayer
from games.table.refusals import explain
from games.views import casual
from games.views.access import user_of
from games.way_in.form import NewGameForm
from games.way_in.habits import Company
from games.way_in.shown import ShownForm, opened
from plumbing.pages import fresh_form, fresh_page


@fresh_form
def play(request: HttpRequest) -> HttpResponse:
    form = ShownForm(request, request.POST) if request.method == "POST" else opened(request)
    if form.is_ready:
        try:
            return _start_free(request, form) if form.is_free else _start_paid(request, form)
        except TooFewCredits:
            pass  # the form names the cost, the balance and the way to buy
        except Refusal as refusal:
            form.add_error(None, explain(refusal))
    return render(request, "games/new/page.html", {"form": form})


@fresh_page
def lineup(request: HttpRequest) -> HttpResponse:
    """The form as it stands after a change: who would be seated, and the cost."""
    sent = request.GET.copy()
    sent["preview"] = "yes"
    return render(request, "games/new/form.html", {"form": ShownForm(request, sent)})


@remembers_browser
def _start_free(request: HttpRequest, form: NewGameForm) -> HttpResponse:
    is_drawn = form.first_player == FirstPlayer.BY_LOT
    seats = order.by_lot(form.rules, form.seats) if is_drawn else form.seats
    return casual.start(request, form.listing, seats, first_player=form.first_player)


def _start_paid(request: HttpRequest, form: NewGameForm) -> HttpResponse:
    user, listing, options = user_of(request), form.listing, form.options()
    if not form.names and form.is_open_table and not form.is_bare:
        return redirect("live", lobbies.open_for_a_room(user, listing, **options))
    options |= {"sheet": listing.sheet, "lobby": form.is_open_table, "key": form.creation_key()}
    game = create_game(user, listing.name, form.seats, **options)
    if not game.is_lobby and (form.is_bare or form.has_open_seat):
        return redirect(game)
    return redirect("live" if form.company == Company.PHONES else "local", game.pk)
