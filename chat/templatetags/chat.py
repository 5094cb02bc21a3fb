from collections.abc import Iterable

from django import template
from django.http import HttpRequest

from accounts.models import User
from chat import conversation, unread
from chat.display import draw_lines
from chat.models import MAX_LENGTH, REACTIONS
from games.seats.blocks import blocked_by
from games.table import Actor, Mode, Table
from games.views.access import actor_of

register = template.Library()


@register.simple_tag
def recent_chat(
    game_id: int, user: User, table: Table | None = None, request: HttpRequest | None = None
) -> dict[str, object]:
    """With the request, the reader may be a guest."""
    who = actor_of(request) if request else Actor(Mode.LIVE, user.pk)
    revision = conversation.revision(game_id)
    lines = conversation.lines(game_id, blocked_by(user.pk or 0), revision)
    seat = table.seat_held_by(who) if table else None
    html = draw_lines(lines, user.pk, table, unread.read_up_to(game_id, who), seat)
    return {"revision": revision, "html": html, "limit": MAX_LENGTH, "seat": seat}


@register.simple_tag
def unread_games(user: User, game_ids: Iterable[int] | None = None) -> dict[int, int]:
    return unread.counts(user.pk, game_ids)


@register.simple_tag
def reactions() -> dict[str, object]:
    return dict(REACTIONS)
