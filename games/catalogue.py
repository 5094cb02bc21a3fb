"""The games that the site offers."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, slots=True)
class Listing:
    title: StrOrPromise
    in_my_games: bool


CATALOGUE = {
    "yams": Listing("Yams", in_my_games=True),
    "lemon": Listing("Lemon Dice", in_my_games=False),
    "bones": Listing("Bones", in_my_games=True),
}
MY_GAMES = {name: listing.title for name, listing in CATALOGUE.items() if listing.in_my_games}

LEVEL_TITLES = {
    "easy": _("Easy"),
    "normal": _("Normal"),
    "strong": _("Strong"),
    "perfect": _("Perfect"),
}
BOT_NAMES = ("Pip", "Dot", "Ace", "Trey", "Cinq", "Sice", "Deuce")
