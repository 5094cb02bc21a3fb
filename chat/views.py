"""A game's whole chat, from which a message can be reported."""

import re

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from chat import conversation, unread
from chat.models import Message, Report
from games.play.stores.database import GameStore
from games.seats import blocks, seating
from games.table import authority
from games.views.access import actor_of, player_required, seated_table, user_of
from plumbing.pages import fresh_form, fresh_page


@fresh_page
@player_required
def history(request: HttpRequest, game_id: int) -> HttpResponse:
    table, viewer = seated_table(request, game_id)
    asked = request.GET.get("up_to", "")
    up_to = int(asked) if re.fullmatch("[0-9]{1,9}", asked) else conversation.revision(game_id)
    lines = conversation.lines(game_id, (), up_to)
    if lines:
        unread.mark_read(game_id, actor_of(request), lines[-1].number)
    earlier = lines[0].number - 1 if len(lines) == conversation.RECENT else 0
    blocked = blocks.blocked_by(request.user.pk or 0)
    own = {line.number for line in lines if line.seat_at(table) == viewer.seat}
    named = [line._replace(name=line.name_at(table)) for line in lines]
    context = {"table": table, "lines": named, "earlier": earlier, "blocked": blocked, "own": own}
    return render(request, "chat/history.html", context)


@fresh_form
@player_required
def report(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    table, viewer = seated_table(request, game_id)
    is_guest = authority.is_guest(table, viewer)
    user = None if is_guest else user_of(request)
    own = Q(guest_seat=viewer.seat) if is_guest else Q(author=user)
    message = get_object_or_404(Message.objects.exclude(own), game_id=game_id, number=number)
    author = message.author
    name = author.username if author else message.guest_name
    if request.method != "POST":
        sender = message.author_id or message.browser
        may_block = user and sender and sender not in blocks.blocked_by(user.pk)
        line = conversation.Line(number, message.author_id, name, message.text, message.guest_seat)
        context = {"line": message, "name": line.name_at(table), "may_block": may_block}
        return render(request, "chat/report.html", context)
    copy = {
        "author": author,
        "author_name": name,
        "by_guest": author is None,
        "text": message.text,
        "sent_at": message.sent_at,
    }
    # The game's lock stands in for a constraint, which a guest's report falls outside.
    with GameStore(game_id).lock():
        Report.objects.get_or_create(
            reporter=user,
            reporter_seat=viewer.seat if is_guest else None,
            game_id=game_id,
            number=number,
            defaults=copy,
        )
    if user and author and "block" in request.POST:
        # They have seen this game, so blocking its owner must not take them out of it.
        seating.answer_invitation(table, viewer)
        blocks.block(user, author)
    elif user and message.browser and "block" in request.POST:
        blocks.block_guest(user, message.browser, name)
    messages.success(request, _("Thank you. The admins have a copy of the message."))
    return redirect("chat", game_id)
