"""A section of a long page that shows only its heading until it is opened."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.display import icons

register = template.Library()


@register.simple_block_tag(takes_context=True)
def fold(
    context: template.Context,
    content: SafeString,
    name: str,
    icon: str,
    title: str,
    opened: object = False,
) -> SafeString:
    """`?open=NAME#NAME` arrives with it open and in view, which needs no script."""
    is_open = opened or context["request"].GET.get("open") == name
    return format_html(
        '<details id="{}" class="card fold"{}><summary>{}<h2>{}</h2>{}</summary>'
        "<div>{}</div></details>",
        *(name, " open" if is_open else "", icons.icon(icon), title, icons.icon("down"), content),
    )
