from collections.abc import Iterable

from django import template

from accounts.models import User
from chat import conversation, unread
from chat.display import draw_lines
from chat.models import MAX_LENGTH, REACTIONS
from games.blocks import blocked_by
from games.table import Table

register = template.Library()


@register.simple_tag
def recent_chat(game_id: int, user: User, table: Table | None = None) -> dict[str, object]:
    revision = conversation.revision(game_id)
    lines = conversation.lines(game_id, blocked_by(user.pk), revision)
    html = draw_lines(lines, user.pk, table, unread.read_up_to(game_id, user.pk))
    seat = table.seat_of(user.pk) if table else None
    return {"revision": revision, "html": html, "limit": MAX_LENGTH, "seat": seat}


@register.simple_tag
def unread_games(user: User, game_ids: Iterable[int] | None = None) -> dict[int, int]:
    return unread.counts(user.pk, game_ids)


@register.simple_tag
def reactions() -> dict[str, object]:
    return dict(REACTIONS)
