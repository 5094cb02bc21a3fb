"""The list of sheets, a sheet's own page, and its buttons."""

from typing import NamedTuple

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.bots import can_be_solved
from games.models import KeptSheet
from games.rules.design import Design
from games.sheets import keeping, sample
from games.sheets.desk import Desk
from games.sheets.offers import CIRCLE, OWN, Offer, draft_offers, find, own_offer, sheets_on_offer
from games.study import solving
from games.table.catalogue import LISTINGS
from games.views.access import user_of
from games.views.asking import ask_first, is_confirmed, refusals_as_messages
from plumbing.addresses import absolute_url, with_query
from plumbing.pages import fresh_page


class BestPlay(NamedTuple):
    average: float | None
    is_awaited: bool


@fresh_page
def sheet_list(request: HttpRequest) -> HttpResponse:
    offers = sheets_on_offer(request)
    own = [each for each in offers if each.kept]
    listings = {each.listing for each in own}
    ready_made = [each for each in offers if each.key == each.listing.name]
    context = {
        "drafts": draft_offers(request, even_faulty=True),
        "own": [*(each for each in offers if each.circle and each.listing not in listings), *own],
        "ready_made": ready_made + [Offer(each.name, each) for each in LISTINGS if each.design],
    }
    return render(request, "sheets/list.html", context)


@fresh_page
def sheet_page(request: HttpRequest, key: str) -> HttpResponse:
    offer = find(request, key)
    if offer is None or offer.listing.design is None:
        return missing(request, key)
    if offer.is_draft:
        return redirect(offer.editor_url)
    is_wanted = request.user.is_authenticated and Desk(request.session).take_wish(key)
    if not offer.kept and offer.listing.sheet and request.user.pk is not None:
        for kept in keeping.sheets_of(request.user.pk):
            if kept.design == offer.listing.sheet:
                return redirect(own_offer(kept).url)
    context: dict[str, object] = {
        "offer": offer,
        "is_wanted": is_wanted,
        "dice": sample.USUAL,
        "best": best_play(offer.listing.design),
    }
    if offer.kept and offer.kept.token:
        context["link"] = absolute_url(request, f"/sheets/{offer.kept.token}/")
    response = render(request, "sheets/sheet.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


def best_play(design: Design) -> BestPlay | None:
    """None for a sheet that is too large to solve."""
    if (average := solving.best_average(design)) is not None:
        return BestPlay(average, False)
    return BestPlay(None, solving.is_waiting(design)) if can_be_solved(design) else None


def missing(request: HttpRequest, key: str) -> HttpResponse:
    """Whoever keeps the sheet, or is in its circle, may only need to log in."""
    if not request.user.is_authenticated and key.startswith((OWN, CIRCLE)):
        return redirect_to_login(request.path)
    problem = _("That sheet has been deleted, or is no longer shared. Choose another.")
    return render(request, "sheets/missing.html", {"problem": problem}, status=404)


def to_log_in(request: HttpRequest, key: str) -> HttpResponse:
    Desk(request.session).want(key)
    messages.info(request, _("Log in or sign up to save your sheet. Your work waits for you."))
    return redirect(with_query(resolve_url(settings.LOGIN_URL), next=f"/sheets/{key}/"))


@require_POST
def copy(request: HttpRequest, key: str) -> HttpResponse:
    offer = find(request, key)
    design = offer and offer.listing.design
    if not offer or not design:
        return missing(request, key)
    if not request.user.is_authenticated:
        return to_log_in(request, key)
    with refusals_as_messages(request):
        offer = own_offer(keeping.keep(user_of(request), design, numbering=True))
        Desk(request.session).note_kept(design, offer.key)
        solving.ask_for(design, request.user)
        messages.success(request, _("“%(sheet)s” is saved.") % {"sheet": offer.listing.title})
    return redirect(offer.url)


@require_POST
@login_required
def link(request: HttpRequest, key: str) -> HttpResponse:
    kept = _own(request, key)
    if request.POST.get("on") == "yes":
        keeping.share(kept.pk)
    else:
        keeping.withdraw(kept.pk)
        messages.success(
            request, _("The link no longer works. Copies that people made are theirs.")
        )
    return redirect(f"{own_offer(kept).url}#share")


@require_POST
@login_required
def delete(request: HttpRequest, key: str) -> HttpResponse:
    kept = _own(request, key)
    name = {"sheet": kept.design.name}
    if not is_confirmed(request):
        consequence = _(
            "Its link stops working. Games, results and a circle that plays by it are not changed."
        )
        question, back = _("Delete “%(sheet)s”?") % name, own_offer(kept).url
        return ask_first(request, question, consequence, _("Yes, delete it"), back)
    kept.delete()
    Desk(request.session).discard(key)
    messages.success(request, _("“%(sheet)s” is deleted.") % name)
    return redirect("sheets")


def _own(request: HttpRequest, key: str) -> KeptSheet:
    offer = find(request, key)
    if offer is None or offer.kept is None:
        raise Http404(_("You keep no such sheet."))
    return offer.kept
