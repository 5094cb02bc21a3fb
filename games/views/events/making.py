"""The form that makes an event."""

import secrets
from collections.abc import Callable, Mapping
from math import ceil

from django import forms
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from credits import ledger
from games import limits
from games.events import hosting
from games.models import Event
from games.rules.errors import Refusal
from games.sheets.menu import Menu
from games.table.catalogue import LISTINGS
from games.table.refusals import explain
from games.views.access import user_of
from games.way_in.form import number_field
from plumbing.pages import fresh_form, posted

SECONDS_FOR_A_BOX = 45
# The shortest first, since a room full of people waits for its slowest.
GAMES = sorted((each for each in LISTINGS if each.design), key=lambda each: each.rules.turns or 0)


class EventForm(forms.Form):
    rounds = number_field(limits.EVENT_ROUNDS, _("An event has from 1 to 10 rounds."))
    minutes = number_field(limits.EVENT_MINUTES, _("A round lasts from 1 to 240 whole minutes."))
    key = forms.RegexField("^[0-9a-f]{1,64}$", required=False)


@fresh_form
@login_required
def new_event(request: HttpRequest) -> HttpResponse:
    return serve_form(request)


def serve_form(
    request: HttpRequest,
    then: Callable[[Event], object] = lambda event: None,
    context: Mapping[str, object] | None = None,
) -> HttpResponse:
    """`then` is given the new event, inside the transaction that makes it."""
    sent = posted(request)
    menu, form = Menu(request, GAMES, None, sent), EventForm(sent)
    if menu.fault and sent is not None:
        form.add_error(None, menu.fault)
    if form.is_valid():
        listing, asked = menu.chosen.listing, form.cleaned_data
        minutes = asked["minutes"] or ceil((listing.rules.turns or 1) * SECONDS_FOR_A_BOX / 60)
        try:
            with transaction.atomic():
                host = user_of(request)
                event = hosting.create(host, listing, asked["rounds"] or 1, minutes, asked["key"])
                then(event)
            return redirect(event)
        except Refusal as refusal:
            form.add_error(None, explain(refusal))
    page = {
        "form": form,
        "menu": menu,
        "in_view": (*menu.in_view, *menu.games),
        "key": secrets.token_hex(16),
        "balance": ledger.balance(user_of(request)),
    }
    status = 400 if form.errors else 200
    return render(request, "events/new.html", {**page, **(context or {})}, status=status)
