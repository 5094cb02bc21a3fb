"""The Jinja macros of templates/tables/, remembered by their arguments.

A table is drawn again after every move, and nearly all of it has been drawn before.
"""

import re
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, lru_cache

import jinja2
from django.conf import settings
from django.utils import translation
from markupsafe import Markup

from games.catalogue import LEVEL_TITLES
from games.icons import icon


def _compact_source(name: str) -> str:
    """A template without its line breaks and indentation, which would travel with every move."""
    source = (settings.ASSETS_DIR / "templates" / "tables" / name).read_text("utf-8")
    return re.sub(r"\n\s*", " ", re.sub(r"(?<=[>}])\n\s*(?=<|\{[%#{])", "", source))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_compact_source),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        extensions=["jinja2.ext.i18n"],
    )
    environment.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    environment.globals["level_titles"] = LEVEL_TITLES
    environment.globals["icon"] = icon
    return environment


def render(language: str, macro: str, *args: object) -> Markup:
    """Call a macro, named as "file.macro"."""
    file, name = macro.split(".")
    with translation.override(language):
        module = _environment().get_template(f"{file}.jinja").module
        return Markup(getattr(module, name)(*args))


@lru_cache(maxsize=16384, typed=True)
def draw(language: str, macro: str, *args: Hashable) -> Markup:
    """`render`, remembered. The arguments must be all that the macro depends on."""
    return render(language, macro, *args)


@cache
def _blank(language: str, macro: str) -> tuple[list[str], list[str]]:
    pieces = re.split(r"\[\[(.+?)]]", render(language, macro))
    return pieces, pieces[1::2]


def fill(language: str, macro: str, holes: Mapping[str, Markup]) -> Markup:
    """Fill the [[named]] holes of a macro that takes no arguments.

    For large parts that seldom recur: only the filling is done again, not the rendering.
    """
    blank, names = _blank(language, macro)
    pieces = blank.copy()
    pieces[1::2] = map(holes.__getitem__, names)
    return Markup("".join(pieces))


def join(pieces: Iterable[Markup]) -> Markup:
    """Markup.join without its escaping, which is most of its cost."""
    return Markup("".join(pieces))


@lru_cache(maxsize=4096)
def say(language: str, message: str, **values: Hashable) -> str:
    """Plain text for a message marked with gettext_noop."""
    with translation.override(language):
        return translation.gettext(message) % values
