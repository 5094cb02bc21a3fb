"""Choosing a circle's house sheet."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from circles import membership
from circles.house_sheets import house_offer
from circles.models import Circle
from circles.views.access import own_circle
from games.sheets.offers import Offer, chosen_offer, sheets_on_offer, without_repeats
from games.views.access import user_of
from games.views.asking import refusals_as_messages
from plumbing.pages import fresh_form

NO_SHEET = "none"


@fresh_form
@login_required
def choose(request: HttpRequest, circle_id: int) -> HttpResponse:
    circle = own_circle(request, circle_id)
    with refusals_as_messages(request):
        membership.check_owner(circle, user_of(request))
        if request.method != "POST":
            return _page(request, circle)
        _set(request, circle)
    return redirect(circle)


def _page(request: HttpRequest, circle: Circle) -> HttpResponse:
    present = [house_offer(circle.pk, circle.name, circle.sheet)] if circle.sheet else []
    others = [each for each in sheets_on_offer(request) if not (each.circle or each.is_draft)]
    offers: list[Offer] = without_repeats(present + others)
    chosen = present[0].key if present else NO_SHEET
    context = {"circle": circle, "offers": offers, "chosen": chosen}
    return render(request, "circles/sheet.html", context)


def _set(request: HttpRequest, circle: Circle) -> None:
    if request.POST.get("game") == NO_SHEET:
        membership.choose_sheet(circle.pk, user_of(request), None)
        messages.success(request, _("The circle has no house sheet now."))
        return
    listing = chosen_offer(request, request.POST).listing
    if listing.design is None:
        raise ValidationError(_("%(game)s has no sheet.") % {"game": listing.title})
    membership.choose_sheet(circle.pk, user_of(request), listing.design)
    done = _("“%(sheet)s” is the house sheet now, and is offered first to every member.")
    messages.success(request, done % {"sheet": listing.title})
