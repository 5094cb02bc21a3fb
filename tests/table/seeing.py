"""Tables with chosen sheets, as a viewer sees them."""

from games import display
from games.table import Mode, Viewer
from games.table.authority import Wait
from tests.bones.tables import Markup
from tests.games.playing import load


def drawn(table, seat=0, mode=Mode.LIVE, wait=Wait.SHORT, language="en"):
    """`table` may be a game's id."""
    table = load(table) if isinstance(table, int) else table
    return display.draw_parts(display.View(table, Viewer(mode, seat), language, wait))


def seen(table, *viewer, **options):
    return {name: Markup(html) for name, html in drawn(table, *viewer, **options).items()}
