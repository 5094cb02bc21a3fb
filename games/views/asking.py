"""Pages that ask before something that cannot be undone, or say why it cannot be done."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.translation import gettext as _

from credits.ledger import TooFewCredits
from credits.pricing import too_few_credits, way_to_more
from games import limits
from games.rules.errors import Refusal
from games.table.refusals import NoAccess, explain
from plumbing.addresses import client_address
from plumbing.rate_limits import within_limit

HOUR = 3600


def is_confirmed(request: HttpRequest) -> bool:
    return request.POST.get("confirmed") == "yes"


def ask_first(
    request: HttpRequest,
    question: str,
    consequence: str,
    answer: str,
    back: str,
    carry: tuple[str, ...] = (),
    move: str = "",
    add: tuple[tuple[str, str], ...] = (),
) -> HttpResponse:
    """A page that posts to the same address again, confirmed, with the fields in `carry`."""
    sent = request.POST or request.GET
    context = {
        "question": question,
        "consequence": consequence,
        "answer": answer,
        "back": back,
        "fields": [*((name, value) for name in carry for value in sent.getlist(name)), *add],
        "move": move,
    }
    return render(request, "games/confirm.html", context)


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """Show a refusal on the next page."""
    try:
        yield
    except NoAccess as refusal:
        raise Http404(explain(refusal)) from None
    except Refusal as refusal:
        messages.error(request, explain(refusal))
    except ValidationError as fault:
        messages.error(request, " ".join(fault.messages))
    except TooFewCredits as shortage:
        text = too_few_credits(shortage.needed, shortage.balance)
        messages.error(request, format_html("{} {}", text, way_to_more(request.user).html))


def notice(request: HttpRequest, heading: str, text: str, status: int = 200) -> HttpResponse:
    return render(request, "games/notice.html", {"heading": heading, "text": text}, status=status)


def refuse_another_anonymous_game(request: HttpRequest) -> HttpResponse | None:
    """Count a new game without an account; past the limit, the page that says so."""
    if within_limit(f"games:{client_address(request)}", limits.ANONYMOUS_GAMES_PER_HOUR, HOUR):
        return None
    text = _("Your network has started %(limit)d games in this hour. Try again later.")
    return notice(
        request, _("Too many games"), text % {"limit": limits.ANONYMOUS_GAMES_PER_HOUR}, status=429
    )
