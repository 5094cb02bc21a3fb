"""The host's buttons."""

import re
from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from credits.ledger import TooFewCredits
from credits.pricing import way_to_more
from games import limits
from games.events import hosting, players, rounds
from games.events.overview import Overview
from games.models import Event, EventPlayer
from games.seats.browser import browser_id
from games.views.access import actor_of, user_of
from games.views.asking import ask_first, is_confirmed, refusals_as_messages
from games.views.events.access import for_its_host
from games.views.lobby_page import shown_code
from plumbing.pages import fresh_form


def _numbers(request: HttpRequest, name: str) -> list[int]:
    return [int(n) for n in request.POST.get(name, "").split() if re.fullmatch("[0-9]{1,18}", n)]


def _number(request: HttpRequest, name: str) -> int | None:
    return next(iter(_numbers(request, name)), None)


def _button(
    press: Callable[[HttpRequest, Event], HttpResponse | None],
) -> Callable[..., HttpResponse]:
    """It leads back to the event's page, which shows any refusal, unless it has a page to give."""

    @wraps(press)
    def view(request: HttpRequest, event: Event) -> HttpResponse:
        with refusals_as_messages(request):
            try:
                return press(request, event) or redirect(event)
            except TooFewCredits as shortage:
                text = _("Nothing has started. Credits needed: %(needed)d. You have %(balance)d.")
                text %= {"needed": shortage.needed, "balance": shortage.balance}
                messages.error(request, format_html("{} {}", text, way_to_more(request.user).html))
        return redirect(event)

    return require_POST(for_its_host(view))


@_button
def start(request: HttpRequest, event: Event) -> HttpResponse:
    rounds.start(event, _number(request, "round"))
    return redirect(event.play_url if players.place_of(event.pk, actor_of(request)) else event)


@_button
def add_time(request: HttpRequest, event: Event) -> None:
    if (minutes := _number(request, "minutes") or 0) not in limits.EVENT_MINUTES:
        raise ValidationError(_("Add from 1 to 240 whole minutes."))
    rounds.add_time(event.pk, minutes)


@_button
def close_round(request: HttpRequest, event: Event) -> HttpResponse:
    if (playing := len(Overview(event).still_playing)) and not is_confirmed(request):
        consequence = ngettext(
            "%(count)d player has not finished. Their sheet will count as it stands.",
            "%(count)d players have not finished. Their sheets will count as they stand.",
            playing,
        ) % {"count": playing}
        question, back = _("Close the round now?"), event.get_absolute_url()
        return ask_first(request, question, consequence, _("Close the round"), back, ("round",))
    rounds.close(event.pk, _number(request, "round"))
    return redirect(event)


@_button
def let_in(request: HttpRequest, event: Event) -> None:
    players.let_in(event, _numbers(request, "player")[: limits.EVENT_PLAYERS[-1]])


@_button
def play_too(request: HttpRequest, event: Event) -> None:
    players.join_as_host(event, user_of(request), browser_id(request))


@_button
def new_code(request: HttpRequest, event: Event) -> HttpResponse:
    if not is_confirmed(request):
        consequence = _(
            "The old code stops working, and a TV needs the new one. Whoever has joined stays."
        )
        back = event.get_absolute_url()
        return ask_first(request, _("Change the code?"), consequence, _("New code"), back)
    hosting.shut_out_strangers(event.pk)
    return redirect(event)


@_button
def end(request: HttpRequest, event: Event) -> HttpResponse:
    if not is_confirmed(request):
        if event.round:
            consequence = _("The standings become final, and no more rounds are played.")
        else:
            consequence = _("It has not started, so it is deleted and costs nothing.")
        back = event.get_absolute_url()
        return ask_first(request, _("End this event?"), consequence, _("End the event"), back)
    rounds.end(event.pk)
    return redirect(event if event.round else "my_games")


@fresh_form
@for_its_host
def player_page(request: HttpRequest, event: Event, player_id: int) -> HttpResponse:
    player = event.players.exclude(state=EventPlayer.State.OUT).filter(pk=player_id).first()
    if player is None:
        messages.info(request, _("That player has left."))
        return redirect(event)
    if request.method == "POST":
        with refusals_as_messages(request):
            return _act_on(request, event, player)
    context = {
        "event": event,
        "player": player,
        "typed": request.POST.get("name", player.name)[:40],
        "code": shown_code(request, hosting.code_of(event.pk, player)),
    }
    return render(request, "events/one_player.html", context)


def _act_on(request: HttpRequest, event: Event, player: EventPlayer) -> HttpResponse:
    if "new_phone" in request.POST:
        players.offer_to_new_phone(player)
        return redirect(request.path)
    if "remove" not in request.POST:
        players.rename(player, request.POST.get("name", ""))
        return redirect(event)
    block = request.POST["remove"] == "block"
    if not is_confirmed(request):
        if block:
            consequence = _("They cannot join your games or events again, and the code changes.")
        else:
            consequence = _("They leave the standings. With the code, they can ask to come back.")
        question = _("Remove %(name)s?") % {"name": player.name}
        return ask_first(request, question, consequence, _("Remove"), request.path, ("remove",))
    players.remove(player, block)
    return redirect(event)
