"""The pages that explain each game. A sheet's is made from its data, unless it has its own."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from games.display.sheet.rulebook import Rulebook
from games.rules.sheet import SheetRules
from games.study.advice.address import address
from games.table.catalogue import CATALOGUE, LISTINGS, SHEETS, Listing, house_listing
from games.table.sheet_tokens import design_from


@require_safe
def rules_page(request: HttpRequest, game: str) -> HttpResponse:
    if game not in CATALOGUE:
        raise Http404
    return _page(request, CATALOGUE[game])


@require_safe
def house_rules_page(request: HttpRequest, token: str) -> HttpResponse:
    if (design := design_from(token)) is None:
        raise Http404
    response = _page(request, house_listing(design))
    response["X-Robots-Tag"] = "noindex"
    return response


def _page(request: HttpRequest, listing: Listing) -> HttpResponse:
    context: dict[str, object] = {
        "listing": listing,
        "menus": (LISTINGS, SHEETS),
        "advice_url": address(listing.rules, {}),
    }
    if listing in LISTINGS or not isinstance(listing.rules, SheetRules):
        return render(request, f"rules/{listing.name}.html", context)
    context["book"] = Rulebook(get_language(), listing.rules.design)
    return render(request, "rules/sheet.html", context)
