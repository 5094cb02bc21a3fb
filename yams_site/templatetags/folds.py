"""A section of a long page that shows only its heading until it is opened."""

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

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
    parts = {"name": name, "picture": icon, "title": title, "content": content, "open": is_open}
    return render_to_string("_fold.html", parts)
