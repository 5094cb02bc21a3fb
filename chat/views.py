"""A game's whole chat, from which a message can be reported."""

import re

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from chat import conversation, unread
from chat.models import Message, Report
from games import blocks
from games.stores.database import GameStore
from games.views.access import seated_table, user_of


@require_safe
@never_cache
@login_required
def history(request: HttpRequest, game_id: int) -> HttpResponse:
    table, _viewer = seated_table(request, game_id)
    asked = request.GET.get("up_to", "")
    up_to = int(asked) if re.fullmatch("[0-9]{1,9}", asked) else conversation.revision(game_id)
    lines = conversation.lines(game_id, (), up_to)
    if lines:
        unread.mark_read(game_id, user_of(request).pk, lines[-1].number)
    earlier = lines[0].number - 1 if len(lines) == conversation.RECENT else 0
    blocked = blocks.blocked_by(user_of(request).pk)
    context = {"table": table, "lines": lines, "earlier": earlier, "blocked": blocked}
    return render(request, "chat/history.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def report(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    seated_table(request, game_id)
    user = user_of(request)
    message = get_object_or_404(
        Message.objects.exclude(author=user), game_id=game_id, number=number
    )
    if request.method != "POST":
        blocked = message.author_id in blocks.blocked_by(user.pk)
        return render(request, "chat/report.html", {"line": message, "blocked": blocked})
    copy = {
        "author": message.author,
        "author_name": message.author.username,
        "text": message.text,
        "sent_at": message.sent_at,
    }
    Report.objects.get_or_create(reporter=user, game_id=game_id, number=number, defaults=copy)
    if "block" in request.POST:
        # They have seen this game, so blocking its owner must not take them out of it.
        GameStore(game_id).sheets.filter(user=user).update(unanswered=False)
        blocks.block(user, message.author)
    messages.success(request, _("Thank you. The admins have a copy of the message."))
    return redirect("chat", game_id)
