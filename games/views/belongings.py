from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.casual import belongings
from games.reminders import subscriptions
from games.seats.browser import browser_id
from games.views.access import DECLINED, user_of, visitor_of
from plumbing.addresses import is_own_path


@require_POST
@login_required
def answer(request: HttpRequest) -> HttpResponse:
    """Whether what this browser played without an account is this user's."""
    if request.POST.get("mine") == "yes":
        belongings.take(visitor_of(request))
        subscriptions.hand_to(browser_id(request), user_of(request))
        messages.success(request, _("It is all in your account now."))
    else:
        request.session[DECLINED] = True
    back = request.POST.get("next", "")
    return redirect(back if is_own_path(back) else "my_games")
