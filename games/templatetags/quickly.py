"""Two ways round the cost of Django's templates, for the pages that are asked for most."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from markupsafe import Markup

from games.display.fragments import render

register = template.Library()


@register.simple_tag
def macro(name: str, *values: object) -> Markup:
    """For a long list: a Jinja macro of templates/tables/, named as "file.macro"."""
    return render(get_language(), name, *values)


@register.simple_tag
def include_fixed(name: str, **choices: Hashable) -> SafeString:
    """For what is the same for everyone. The template sees `choices` and nothing else, and is
    drawn once for each language and each combination of them, so there must be few."""
    return _drawn(name, get_language(), tuple(choices.items()))


@lru_cache(maxsize=512)
def _drawn(name: str, language: str, choices: tuple[tuple[str, Hashable], ...]) -> SafeString:
    return render_to_string(name, dict(choices))
