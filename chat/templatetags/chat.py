from collections.abc import Iterable

from django import template
from django.http import HttpRequest

from accounts.models import User
from chat import conversation, unread
from chat.display import draw_lines
from chat.models import MAX_LENGTH, REACTIONS
from games.seats.blocks import blocked_by
from games.table import Table
from games.views.access import actor_of

register = template.Library()


@register.simple_tag
def recent_chat(table: Table, request: HttpRequest) -> dict[str, object]:
    game_id, user, who = table.id, request.user, actor_of(request)
    revision = conversation.revision(game_id)
    lines = conversation.lines(game_id, blocked_by(user.pk or 0), revision)
    seat = table.seat_held_by(who)
    html = draw_lines(lines, user.pk, table, unread.read_up_to(game_id, who), seat)
    return {"revision": revision, "html": html, "limit": MAX_LENGTH, "seat": seat}


@register.simple_tag
def unread_games(user: User, game_ids: Iterable[int]) -> dict[int, int]:
    return unread.counts(user.pk, list(game_ids))


@register.simple_tag
def reactions() -> dict[str, object]:
    return dict(REACTIONS)
