"""The Jinja macros of templates/tables/, and words in a given language."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import cast

import jinja2
from django.conf import settings
from django.templatetags.static import static
from django.utils.translation import trans_real
from markupsafe import Markup, escape

from games.display.icons import icon, portrait
from games.display.names import initial, name_among, name_at

FILLING = "\0"  # its place in a `Filled` part


def render(language: str, macro: str, *args: object) -> Markup:
    """Call a macro, named as "file.macro"."""
    return _macro(language, macro)(*args)


def say(language: str, message: str, **values: object) -> str:
    """Plain text for a message marked with gettext_noop."""
    return translate(language, message) % values


@cache
def translate(language: str, message: str) -> str:
    # Activating the language instead would cost more than drawing most moves does.
    return trans_real.translation(language).gettext(message)


def _say_in_html(language: str, message: str, /, **values: object) -> Markup:
    safe = {name: one if isinstance(one, int) else escape(one) for name, one in values.items()}
    return Markup(translate(language, message) % safe)


def _keep_move(kept: tuple[int, ...], tapped: int, seat: int | None = None) -> Markup:
    """The move that a tap on a die makes."""
    slots = ",".join(map(str, sorted({*kept} ^ {tapped})))
    named = "" if seat is None else f',"seat":{seat}'
    return Markup(f'{{"move":"keep","slots":[{slots}]{named}}}')


def _compact_source(name: str) -> str:
    """A template without its line breaks and indentation, which would travel with every move."""
    source = (settings.ASSETS_DIR / "templates" / "tables" / name).read_text("utf-8")
    return re.sub(r"\n\s*", " ", re.sub(r"(?<=[>}])\n\s*(?=<|\{[%#{])", "", source))


@cache
def _macro(language: str, macro: str) -> Callable[..., Markup]:
    file, name = macro.split(".")
    return cast(Callable[..., Markup], getattr(_macros(language, file), name))


@cache
def _macros(language: str, file: str) -> object:
    """A file of macros, compiled once for each language."""
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_compact_source),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        extensions=["jinja2.ext.i18n"],
    )
    catalogue = trans_real.translation(language)
    environment.install_gettext_translations(catalogue, newstyle=True)  # type: ignore[attr-defined]
    environment.globals.update(icon=icon, portrait=portrait, static=static)
    environment.globals.update(keep_move=_keep_move, filling=FILLING, language=language)
    environment.filters.update(name=name_at, among=name_among, initial=initial)
    environment.globals["_"] = partial(_say_in_html, language)  # Jinja's own is three calls deep
    return environment.get_template(f"{file}.jinja").module
