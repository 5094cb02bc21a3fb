from django import template

from accounts.models import User
from chat import conversation
from chat.display import draw_lines
from chat.models import MAX_LENGTH
from games.blocks import blocked_by

register = template.Library()


@register.simple_tag
def recent_chat(game_id: int, user: User) -> dict[str, object]:
    revision = conversation.revision(game_id)
    lines = conversation.lines(game_id, blocked_by(user.pk), revision)
    return {"revision": revision, "html": draw_lines(lines, user.pk), "limit": MAX_LENGTH}
