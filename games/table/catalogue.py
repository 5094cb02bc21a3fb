"""The games that the site offers, and all that the rest of the site may know of each.

Routes, menus, forms and every choice that depends on the game are read from here or from the
game's rules. No other code names a game.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games import bots
from games.rules import Rules, rules_for
from games.rules.design import Design
from games.rules.sheet import SheetRules
from games.rules.sheets import HOUSE
from games.table.opponents import OPPONENTS, Opponent
from games.table.seat_names import isolated, readable
from games.table.sheet_tokens import token_for


@dataclass(frozen=True, slots=True)
class Listing:
    title: StrOrPromise
    in_my_games: bool
    name: str = ""  # that of its rules, which is stored with every game and never changes
    pitch: StrOrPromise = ""  # a sentence or two for whoever is choosing a game
    emblem: tuple[int, ...] = ()  # five dice that stand for it
    shares_sheet: bool = False  # its table has one sheet, with a column for each player
    sheet: Design | None = None  # a family's own
    in_demo: bool = False
    free_for_several: bool = False  # people round one device need no account for it
    has_daily: bool = False
    emoji: str = "🎲"  # draws a daily's score in the result to copy
    keeps_stats: bool = False  # an account or a browser has lifetime numbers for it

    @property
    def rules(self) -> Rules[Any]:
        return rules_for(self.name, sheet=self.sheet)

    @property
    def look(self) -> str:
        """The CSS class of its pages, by which a game may have colours of its own."""
        return self.name

    @property
    def most_seats(self) -> int:
        return self.rules.seat_counts[-1]

    @property
    def plays_alone(self) -> bool:
        return 1 in self.rules.seat_counts

    @property
    def design(self) -> Design | None:
        rules = self.rules
        return rules.design if isinstance(rules, SheetRules) else None

    @property
    def plays_together(self) -> bool:
        return "together" in self.rules.ways

    @property
    def levels(self) -> tuple[str, ...]:
        """Those of its bots, weakest first."""
        return bots.levels(self.rules)

    @property
    def opponents(self) -> list[Opponent]:
        book = bots.playbook(self.rules)
        says = gettext("averages %(number)d") if book.in_points else gettext("wins %(number)d%%")
        known = {level: says % {"number": number} for level, number in book.averages.items()}
        return [OPPONENTS[level]._replace(strength=known.get(level, "")) for level in self.levels]

    @property
    def opponents_note(self) -> str:
        """What their strengths mean, where that is not plain."""
        if bots.playbook(self.rules).in_points:
            return ""
        return gettext("That is how often each bot wins against the Easy bot.")

    @property
    def rules_url(self) -> str:
        own = f"{token_for(self.sheet)}/" if self.sheet else ""
        return f"/rules/{self.name}/{own}"

    @property
    def casual_url(self) -> str:
        """Where it is played with no account."""
        return f"/{self.name}/"

    # Each of these is empty for a game that cannot be played that way.

    @property
    def my_games_url(self) -> str:
        return f"/games/?game={self.name}" if self.in_my_games else ""

    @property
    def daily_url(self) -> str:
        return f"/{self.name}/daily/" if self.has_daily else ""


# In the order of every menu. Where a game has to be assumed, it is the first that fits.
LISTINGS = (
    Listing(
        name="yams",
        title="Yams",
        pitch=_(
            "Three columns, 39 boxes, and a hard choice every turn. For two to eight, with chat."
        ),
        emblem=(4, 4, 4, 4, 2),
        in_my_games=True,
        in_demo=True,
    ),
    Listing(
        name="quick",
        title=_("Quick Yams"),
        pitch=_("Yams in one column: 13 turns, and done in minutes. The one to start with."),
        emblem=(6, 6, 6, 2, 2),
        in_my_games=True,
        in_demo=True,
        has_daily=True,
    ),
    Listing(
        name="lemon",
        title="Lemon Dice",
        pitch=_(
            "The quick one for the kitchen table: 15 boxes, against bots or passing one phone. "
            "No account."
        ),
        emblem=(2, 3, 4, 5, 6),
        shares_sheet=True,
        in_my_games=False,
        free_for_several=True,
        has_daily=True,
        emoji="🍋",
        keeps_stats=True,
    ),
    Listing(
        name="bones",
        title="Bones",
        pitch=_(
            "A race to 1,000 for two. Bank what you have, or push your luck. No account needed."
        ),
        emblem=(1, 1, 1, 5, 3),
        in_my_games=True,
        free_for_several=True,
    ),
)


def _sheet(name: str, title: StrOrPromise, pitch: StrOrPromise, *emblem: int) -> Listing:
    return Listing(title, True, name, pitch, emblem)


# The ready-made sheets, whose data is in games/rules/sheets.json.
SHEETS = (
    _sheet(
        "american",
        _("American"),
        _("13 boxes, with jokers for every extra five alike."),
        5,
        5,
        5,
        5,
        5,
    ),
    _sheet(
        "scandinavian", _("Scandinavian"), _("15 boxes, with a pair and two pairs."), 6, 6, 4, 4, 1
    ),
    _sheet(
        "french", pgettext_lazy("a sheet", "French"), _("12 boxes, and no Chance."), 1, 2, 3, 4, 5
    ),
    _sheet("balkan", _("Balkan"), _("Four columns: down, free, up and called."), 3, 3, 3, 6, 6),
    _sheet("junior", _("Junior"), _("Only the six numbers, for small children."), 1, 1, 2, 2, 3),
)
CATALOGUE = {listing.name: listing for listing in (*LISTINGS, *SHEETS)}
# A race has no set length, and comes last.
SHORTEST_FIRST = tuple(sorted(LISTINGS, key=lambda listing: listing.rules.turns or math.inf))
IN_MY_GAMES = tuple(listing for listing in LISTINGS if listing.in_my_games)
MY_GAMES = {listing.name: listing.title for listing in IN_MY_GAMES}
DEMO_GAMES = tuple(listing.name for listing in LISTINGS if listing.in_demo)
DAILY_GAMES = tuple(listing for listing in LISTINGS if listing.has_daily)
DAILY_GAME = CATALOGUE["lemon"]  # the daily that is meant where no game is named
# `Player` has no column for the game, so it has room for one.
(STATS_GAME,) = (listing for listing in LISTINGS if listing.keeps_stats)

HOUSE_TITLE = _("House rules")
_HOUSE = _sheet(HOUSE, HOUSE_TITLE, "", 2, 2, 5, 5, 5)


def house_listing(sheet: Design) -> Listing:
    return replace(_HOUSE, title=isolated(readable(sheet.name)) or HOUSE_TITLE, sheet=sheet)


def listing_of(rules: Rules[Any]) -> Listing:
    if rules.name == HOUSE and isinstance(rules, SheetRules):
        return house_listing(rules.design)
    return CATALOGUE[rules.name]
