"""The one form that starts a game: what to play, with whom, and the options."""

import hashlib
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import User
from credits import pricing
from games.casual import seats as free_seats
from games.casual.visitor import Visitor
from games.rules import Rules, rules_for
from games.rules.options import LEADS, Options
from games.seats import lineup
from games.seats.browser import browser_id
from games.sheets.menu import Menu
from games.table import FirstPlayer, Seat, SeatKind, clocks
from games.table.catalogue import IN_MY_GAMES, SHORTEST_FIRST, Listing
from games.table.opponents import OPPONENTS
from games.way_in import entries
from games.way_in.habits import Company, Usual, habits_of
from plumbing.text import plain

# For whoever has not yet played in that company.
DEFAULTS = {
    "level": next(iter(OPPONENTS)),
    "bots": "1",
    "first": FirstPlayer.BY_LOT.value,
    "together": "1",
    "clock": "",
    "auto_turns": "on",
    "live_only": "",
    "lobby": "",
}
BOT_COUNTS = range(1, max(listing.most_seats for listing in SHORTEST_FIRST))


def number_field(allowed: range, fault: StrOrPromise) -> forms.IntegerField:
    faults = dict.fromkeys(("invalid", "min_value", "max_value"), fault)
    return forms.IntegerField(
        required=False, min_value=allowed[0], max_value=allowed[-1], error_messages=faults
    )


class NewGameForm(forms.Form):
    """Without `with`, a user's form makes a game in My Games of exactly the fields that it has."""

    live_only = forms.BooleanField(required=False)
    auto_turns = forms.BooleanField(required=False)
    lobby = forms.BooleanField(required=False)
    together = number_field(
        LEADS, gettext_lazy("All at once, a player can be from 1 to 39 boxes ahead.")
    )
    clock = number_field(
        clocks.SECONDS, gettext_lazy("The time for a turn is from 10 to 604,800 seconds.")
    )
    bots = number_field(BOT_COUNTS, gettext_lazy("Choose from 1 to 7 bots."))
    first = forms.ChoiceField(
        required=False,
        choices=[(choice.value, choice.value) for choice in FirstPlayer],
        error_messages={"invalid_choice": gettext_lazy("Who begins is “lot” or “listed”.")},
    )
    key = forms.CharField(required=False, max_length=64)

    def __init__(
        self, request: HttpRequest, sent: QueryDict, suits: Sequence[Company] = ()
    ) -> None:
        """An empty `with` means the last company, or the last of those that the page `suits`."""
        self.user = request.user if isinstance(request.user, User) else None
        self.habits = habits_of(Visitor(self.user, browser_id(request)))
        self.is_bare = self.user is not None and "with" not in sent
        self.only_looking = any(button in sent for button in (*entries.EDITS, "preview"))
        if self.is_bare:
            self.menu = Menu(request, IN_MY_GAMES, None, sent)
            self.company = _company_meant(sent)
        else:
            named = sent if sent.get("game") or sent.get("sheet") else None
            self.menu = Menu(request, SHORTEST_FIRST, self.habits.last_game, named)
            known = [*self.habits.usual, *(suits or Company)]
            wanted = [each for each in known if each in (suits or known)]
            self.company = next((each for each in Company if each == sent.get("with")), wanted[0])
        data = sent.copy()
        if sent.get("drawn_for", self.company) != self.company:
            self._begin_afresh(data)
        self.seated, self.typed = entries.entries_in(data) if self.has_people else ([], [])
        if self.is_free:
            self.seated = [name for name in self.seated if not name.startswith(lineup.BOT_PREFIX)]
        self.names = self.seated + self.typed
        self.has_open_seat = lineup.OPEN_SEAT in (plain(name).lower() for name in self.names)
        # A link can reach a stranger. The box is ticked once, so that the owner can untick it.
        if self.has_open_seat and data.get("had_open_seat") == "no":
            data["live_only"] = "on"
        super().__init__(data)
        self.seats: tuple[Seat, ...] = ()
        self.full_clean()

    def _begin_afresh(self, data: QueryDict) -> None:
        """The page's answers were for other company, so take those of last time in this one."""
        for name, value in (DEFAULTS | self.usual.fields).items():
            data[name] = value
        # Whoever has a phone may be invited, so they are a tap away and not seated at once.
        is_here = self.company == Company.HERE
        if not (is_here and data.getlist("seated")):
            data.setlist("seated", [one.entry for one in self.usual.players if is_here])
        self.only_looking |= is_here  # nobody has been asked for their name yet

    @property
    def usual(self) -> Usual:
        return self.habits.usual.get(self.company, Usual({}))

    @property
    def listing(self) -> Listing:
        return self.menu.chosen.listing

    @property
    def rules(self) -> Rules[Any]:
        return rules_for(self.listing.name, Options(self.lead), self.listing.sheet)

    @property
    def has_people(self) -> bool:
        return self.company in (Company.HERE, Company.PHONES)

    @property
    def is_free(self) -> bool:
        """It needs no account, and is played at the game's own address."""
        is_shared = self.company == Company.HERE and self.listing.free_for_several
        return not self.is_bare and (is_shared or not self.has_people)

    @property
    def obstacle(self) -> str:
        """What is missing for this game in this company."""
        if self.user is None and not self.is_free:
            return "account"
        if self.company == Company.ALONE and not self.listing.plays_alone:
            return "opponent"
        return "" if self.is_free or self.listing.in_my_games else "phones"

    @property
    def has_invited(self) -> bool:
        return any(seat.kind in (SeatKind.USER, SeatKind.OPEN) for seat in self.seats[1:])

    @property
    def is_open_table(self) -> bool:
        needs_code = self.company == Company.PHONES and not self.is_bare and not self.has_invited
        return needs_code or self._takes("lobby")

    def _takes(self, option: str) -> bool:
        """Whether an option that only suits people on their own phones counts."""
        return bool(self.cleaned_data.get(option)) and (
            self.is_bare or self.company == Company.PHONES
        )

    @property
    def lead(self) -> int:
        is_together = self.listing.plays_together and self._takes("together")
        return int(self.cleaned_data["together"]) if is_together else 0

    @property
    def level(self) -> str:
        """Not every game has both of the best two, so one stands in for the other."""
        level = self.data.get("level") or DEFAULTS["level"]
        is_missing = level in OPPONENTS and level not in self.listing.levels
        return self.listing.levels[-1] if is_missing else level

    @property
    def bot_count(self) -> int:
        return int(min(self.cleaned_data.get("bots") or 1, self.listing.most_seats - 1))

    @property
    def first_player(self) -> FirstPlayer:
        return FirstPlayer(self.cleaned_data.get("first", "") if self.has_people else "")

    def clean(self) -> dict[str, Any]:
        if self.menu.fault:
            raise self.menu.fault
        if self.data.get("with", "") not in ("", *Company):
            raise ValidationError(_("Choose whom to play with."))
        if self.is_bare and self._takes("together") and not (self.lead or self.only_looking):
            fault = _("%(game)s cannot be played all at once.") % {"game": self.listing.title}
            self.add_error("together", fault)
        if not self.obstacle:
            self.seats = self._read_seats(self.names)
        return self.cleaned_data

    def _read_seats(self, names: list[str]) -> tuple[Seat, ...]:
        user, listing = self.user, self.listing
        if not self.has_people:
            count = self.bot_count if self.company == Company.BOT else 0
            return free_seats.read_seats(listing, user, [], str(count), self.level)
        own = [free_seats.profile_name(user)] if user else []
        if self.company == Company.HERE and not self.is_bare:
            names = [*names, *map(free_seats.numbered_name, range(len(own + names), 2))]
        if self.is_free or user is None:
            return lineup.read_guests(listing, own + names)
        if not names and (self.is_open_table or self.only_looking):
            return (lineup.user_seat(user),)
        return lineup.read_lineup(user, listing, names)

    @property
    def is_ready(self) -> bool:
        """Whether Play was pressed and can be obeyed. No cost comes as a surprise."""
        is_unpriced = self.cost and self.data.get("cost_shown") == "no"
        return self.is_valid() and not (self.only_looking or self.obstacle or is_unpriced)

    @property
    def cost(self) -> int:
        is_paid_now = not (self.is_free or self.is_open_table) and len(self.seats) > 1
        return pricing.game_cost(len(self.seats)) if is_paid_now else 0

    def options(self) -> dict[str, Any]:
        """As `create_game` takes them. A code can reach a stranger, so its game is live only."""
        clock = self.cleaned_data["clock"] or 0
        return {
            "live_only": self._takes("live_only") or (self.is_open_table and not self.is_bare),
            "auto_turns": self.cleaned_data["auto_turns"] or clock > 0,
            "together": self.lead,
            "clock": clock,
            "first_player": self.first_player,
        }

    def creation_key(self) -> str:
        """The same for a double-click, but not when an old page is sent with other choices."""
        if not self.cleaned_data["key"]:
            return ""
        game = self.listing.name, self.listing.sheet
        choices = sorted(self.cleaned_data.items()), self.company, self.names, game
        return hashlib.sha256(ascii(choices).encode()).hexdigest()


def _company_meant(sent: QueryDict) -> Company:
    names = [name for part in entries.entries_in(sent) for name in part]
    is_invited = (lineup.INVITATION.fullmatch(n) or n.lower() == lineup.OPEN_SEAT for n in names)
    is_apart = any(is_invited) or any(map(sent.get, ("lobby", "together", "live_only")))
    return Company.PHONES if is_apart else Company.HERE
