import re

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.models import InboxItem
from games.my_games.inbox import SHOWN_AT_ONCE
from games.views.access import user_of


@require_POST
@login_required
def dismiss(request: HttpRequest) -> HttpResponse:
    """Only those that the page showed: another may have come since."""
    seen = request.POST.getlist("seen")[:SHOWN_AT_ONCE]
    ids = [int(text) for text in seen if re.fullmatch("[0-9]{1,18}", text)]
    InboxItem.objects.filter(user=user_of(request), pk__in=ids).delete()
    return redirect("my_games")
