"""The drawn icons and the bots' portraits, for Django's templates and the tables' macros."""

from functools import cache

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString


@cache
def icon(name: str) -> SafeString:
    """Decoration only: words beside it, or a label on its button, must say the same."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("img/icons.svg"),
        name,
    )


@cache
def portrait(level: str) -> SafeString:
    """Decoration too: the bot's name stands beside it."""
    return format_html(
        '<img class="portrait" src="{}" alt="">', static(f"img/opponents/{level}.svg")
    )
