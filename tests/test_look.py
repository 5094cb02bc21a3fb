"""The typeface and the icons."""

import re
from pathlib import Path

from django.template import Context, Template

from games.display.icons import icon
from games.rules.moves import Resign
from tests.bones.tables import after, parts_at

ROOT = Path(__file__).parent.parent
DRAWN = set(re.findall(r'<symbol id="([\w-]+)"', (ROOT / "static/img/icons.svg").read_text()))


def test_every_icon_that_is_asked_for_is_drawn():
    sources = [*(ROOT / "templates").rglob("*.*"), *(ROOT / "games").rglob("*.py")]
    asked = {
        name
        for path in sources
        for name in re.findall(r"""\bicon[ (]["']([\w-]+)["']""", path.read_text("utf-8"))
    }
    assert asked - DRAWN == set()


def test_pages_and_tables_draw_an_icon_alike():
    on_a_page = Template('{% load icons %}{% icon "dice" %}').render(Context())
    assert on_a_page == icon("dice")
    assert icon("trophy") in parts_at(after(Resign(1)))["result"]
    assert '<use href="/static/img/icons.svg#dice"/>' in on_a_page
