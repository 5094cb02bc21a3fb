"""The advice board. Its address holds the whole position, and nothing is stored."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games import bots
from games.rules.tape import SLOTS
from games.sheets.offers import chosen_offer, sheets_on_offer, without_repeats
from games.study import solving
from games.study.advice import board_of
from games.study.advice.address import address, digits, game_fields
from games.study.advice.answer import answer, read_pick
from games.study.advice.picture import picture
from games.study.advice.question import Question
from games.table.catalogue import CATALOGUE, LISTINGS, Listing
from games.views.access import wants_json
from plumbing.addresses import absolute_url
from plumbing.pages import fresh_page

YEAR = 365 * 24 * 3600


@fresh_page
def advice_page(request: HttpRequest) -> HttpResponse:
    usual = next(listing for listing in LISTINGS if bots.playbook(listing.rules).exact)
    try:
        listing, question = chosen_offer(request, request.GET, usual).listing, Question(request.GET)
    except ValidationError as fault:
        listing, question = usual, Question(QueryDict())
        question.refuse("game", _("Game"), " ".join(fault.messages))
    context = _board(request, listing, question)
    status = 400 if question.problems else 200
    if wants_json(request):
        board = render_to_string(f"advice/_{listing.rules.family}.html", context)
        return JsonResponse({"html": board}, status=status)
    own = [each for each in without_repeats(sheets_on_offer(request)) if each.listing.sheet]
    context |= {
        "games": CATALOGUE.values(),
        "own_sheets": [each for each in own if each.listing.sheet != listing.sheet],
    }
    response = render(request, "advice/page.html", context, status=status)
    if request.GET:
        response["X-Robots-Tag"] = "noindex, nofollow"
    return response


def _board(request: HttpRequest, listing: Listing, question: Question) -> dict[str, Any]:
    rules, book = listing.rules, bots.playbook(listing.rules)
    reading = board_of(rules).read(question)
    pick = read_pick(question, reading.dice)
    question.refuse_the_rest()
    context: dict[str, Any] = {
        "listing": listing,
        "family": rules.family,
        "game_fields": game_fields(rules),
        "book": book,
        "scene": reading.scene,
        "note": reading.note,
        "dice": digits(reading.dice),
        "faces": (*reading.dice, *(0 for _slot in SLOTS[len(reading.dice) :])),
        "pick": pick,
        "problems": question.problems,
        "emptied": address(
            rules, {"dice": digits(reading.dice), "roll": reading.scene.get("roll")}
        ),
    }
    if reading.position is None or question.problems:
        return context
    found = answer(rules, book, reading.position, pick)
    if listing.sheet and book.awaits_solving:
        solving.ask_for(listing.sheet, request.user)
    kept = digits(slot for slot, die in enumerate(found.plays[0].choice.dice) if not die.faded)
    return context | {
        "answer": found,
        "link": absolute_url(request, found.url),
        "picture": absolute_url(request, f"/advice/{context['dice']}-{kept}.png"),
    }


@require_safe
@cache_control(public=True, max_age=YEAR)
def dice_picture(request: HttpRequest, dice: str, kept: str) -> HttpResponse:
    drawn = picture(tuple(map(int, dice)), tuple(map(int, kept)))
    return HttpResponse(drawn, content_type="image/png")
