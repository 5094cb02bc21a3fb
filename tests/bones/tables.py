"""Bones positions with chosen dice, and their tables as a viewer would see them."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from html.parser import HTMLParser

from games import display
from games.rules.bones import BONES, BonesPosition, Standing
from games.rules.moves import Keep
from games.table import Mode, Seat, SeatKind, Table, Venue, Viewer
from tests.rules import support

ANA = Seat("ANA", SeatKind.USER, 1)
BOB = Seat("BOB", SeatKind.USER, 2)
PLAYER, OPPONENT, SPECTATOR = Viewer(Mode.LIVE, 0), Viewer(Mode.LIVE, 1), Viewer(Mode.WATCH)


def keep(*slots, singles=False):
    return Keep(slots, singles)


def opened(total):
    return Standing(total, opened=True, rounds=5)


def on_tank(rounds_left):
    return replace(opened(930), tank_rounds=rounds_left)


def from_start(*steps):
    return support.Table(BONES, BonesPosition()).play(*steps).position


def after(*steps, ana=None, bob=None):
    """The position after throws, written as digits, and moves. ANA has the dice first."""
    standings = (ana or Standing(), bob or Standing())
    start = BonesPosition(standings, starter=0, start_faces=(6, 2))
    return support.Table(BONES, start).play(*steps).position


def table_at(position, seats=(ANA, BOB)):
    since = datetime(2026, 1, 1, tzinfo=UTC)
    return Table("bones", Venue.MY_GAMES, position, seats, "0" * 64, since, 1, 999, 999)


def parts_at(position, viewer=PLAYER, seats=(ANA, BOB)):
    return display.draw_parts(display.View(table_at(position, seats), viewer, "en"))


class Markup(HTMLParser):
    """A part's text, and the attributes of its elements in order."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.pieces = [], []
        self.feed(html)
        self.root = self.elements[0]
        self.text = " ".join(" ".join(self.pieces).split())

    def handle_starttag(self, tag, attributes):
        self.elements.append(dict(attributes))

    def handle_data(self, text):
        self.pieces.append(text)

    def values(self, attribute):
        return [element[attribute] for element in self.elements if attribute in element]

    def having(self, name):
        return [e for e in self.elements if name in e.get("class", "").split()]

    @property
    def enabled(self):
        return "disabled" not in self.root

    @property
    def move(self):
        return json.loads(self.root["value"])


def seen(position, viewer=PLAYER, seats=(ANA, BOB)):
    return {name: Markup(html) for name, html in parts_at(position, viewer, seats).items()}
