"""What a page's script asks for: notifications on this device, or no more questions."""

from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.utils.translation import get_language, gettext_noop
from django.views.decorators.http import require_POST

from accounts.models import User
from games.models import MailChoice
from games.reminders import keys, subscriptions
from games.rules.errors import Refusal
from games.seats import guest_seats
from games.seats.browser import browser_id, remembers_browser
from games.table.refusals import NoAccess, explain, no_seat_here
from plumbing.pages import fresh_page


@require_POST
@remembers_browser
def choose_push(request: HttpRequest) -> HttpResponse:
    """Any answer is a user's answer to the question at the table.

    `declined` ends nothing: an iPhone's Home Screen app may be subscribed under the same cookies.
    """
    browser = browser_id(request)
    user = request.user if isinstance(request.user, User) else None
    try:
        if request.POST.get("wanted") == "yes":
            _subscribe(request, browser, user)
        elif request.POST.get("wanted") != "declined":
            subscriptions.of_browser(browser).delete()
    except Refusal as refusal:
        status = 403 if isinstance(refusal, NoAccess) else 400
        return JsonResponse({"problem": explain(refusal)}, status=status)
    if user:
        MailChoice.objects.get_or_create(user=user)
    return JsonResponse({"problem": ""})


@fresh_page
def renewal(request: HttpRequest) -> HttpResponse:
    """What the service worker needs to subscribe again, if this browser is still to be told."""
    own = subscriptions.of_browser(browser_id(request)).filter(user=request.user.pk)
    if not any(map(subscriptions.holds, own)):
        return JsonResponse({}, status=404)
    return JsonResponse({"key": keys.public_key(), "csrf": get_token(request)})


def _subscribe(request: HttpRequest, browser: str, user: User | None) -> None:
    if user is None and not guest_seats.held(browser).exists():
        raise no_seat_here()
    sent = (request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    try:
        subscriptions.subscribe(browser, user, get_language(), *sent)
    except IntegrityError:  # two tabs at once
        raise Refusal(gettext_noop("Something went wrong. Try again.")) from None
