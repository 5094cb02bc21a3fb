"""The Jinja macros of templates/tables/, and words in a given language."""

import re
from functools import cache, partial

import jinja2
from django.conf import settings
from django.templatetags.static import static
from django.utils.translation import trans_real
from markupsafe import Markup

from games.display.icons import icon, portrait
from games.display.names import initial, name_among, name_at


def render(language: str, macro: str, *args: object) -> Markup:
    """Call a macro, named as "file.macro"."""
    file, name = macro.split(".")
    html: Markup = getattr(_macros(language, file), name)(*args)
    return html


def say(language: str, message: str, **values: object) -> str:
    """Plain text for a message marked with gettext_noop."""
    return translate(language, message) % values


@cache
def translate(language: str, message: str) -> str:
    # Activating the language instead would cost more than drawing most moves does.
    return trans_real.translation(language).gettext(message)


def _say_in_html(language: str, message: str, /, **values: object) -> Markup:
    return Markup(translate(language, message)) % values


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
    environment.globals.update(icon=icon, portrait=portrait, static=static, keep_move=_keep_move)
    environment.filters.update(name=name_at, among=name_among, initial=initial)
    environment.globals["_"] = partial(_say_in_html, language)  # Jinja's own is three calls deep
    return environment.get_template(f"{file}.jinja").module
