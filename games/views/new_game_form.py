"""The new-game form: which game, who, and how."""

import hashlib
import secrets
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import invitable_users
from credits.ledger import TooFewCredits
from games.my_games.habits import Habits
from games.rules.options import LEADS
from games.seats.lineup import INVITATION, OPEN_SEAT, as_guest, read_lineup, user_seat
from games.sheets.menu import Menu
from games.table import Seat, SeatKind, clocks
from games.table.catalogue import IN_MY_GAMES, Listing, Opponent
from games.table.durations import CLOCKS, WAYS, Way, minutes_for
from games.table.names import split_names
from games.views.access import user_of
from plumbing.text import plain

# The buttons that change who is seated. `add`, `remove` and `swap` each send a name.
EDITS = ("seat_typed", "add", "remove", "swap")
# A longer list stays in the text field, where it is easier to mend.
MOST_ROWS = 16


def too_few_credits(shortage: TooFewCredits) -> str:
    return _("This game needs %(needed)d credits, and you have %(balance)d.") % {
        "needed": shortage.needed,
        "balance": shortage.balance,
    }


class Row(NamedTuple):
    """One of the other players, as the form lists them."""

    entry: str
    seat: Seat | None  # none if the entry cannot be seated
    instead: str = ""  # the user who may be meant by a guest's name, or the guest by a username


@dataclass(frozen=True)
class How:
    """What the form shows as chosen, under its last question."""

    plays_together: bool
    hands_out_turns: bool
    lead: int
    clock: str
    auto_turns: bool
    live_only: bool

    @property
    def ways(self) -> tuple[Way, ...]:
        return WAYS

    @property
    def clocks(self) -> tuple[tuple[str, StrOrPromise], ...]:
        return CLOCKS


def _number_field(allowed: range, fault: StrOrPromise, **extra: Any) -> forms.IntegerField:
    faults = dict.fromkeys(("invalid", "min_value", "max_value"), fault)
    return forms.IntegerField(
        required=False, min_value=allowed[0], max_value=allowed[-1], error_messages=faults, **extra
    )


class NewGameForm(forms.Form):
    live_only = forms.BooleanField(required=False)
    auto_turns = forms.BooleanField(required=False)
    lobby = forms.BooleanField(required=False)
    together = _number_field(
        LEADS, gettext_lazy("All at once, a player can be from 1 to 39 boxes ahead.")
    )
    clock = _number_field(
        clocks.SECONDS,
        gettext_lazy("The time for a turn is from 10 to 604,800 seconds."),
        widget=forms.Select(choices=CLOCKS),
    )
    key = forms.CharField(required=False, max_length=64)

    def __init__(self, request: HttpRequest, habits: Habits, data: QueryDict | None = None) -> None:
        """An empty form offers the game that the address names, and the rest from `habits`."""
        sent = data or QueryDict()
        self.owner = user_of(request)
        self.menu = Menu(request, IN_MY_GAMES, habits.last_game, data)
        self.only_looking = any(button in sent for button in (*EDITS, "preview"))
        self.seated, self.typed = _entries(sent)
        self.names = self.seated + self.typed
        self.has_open_seat = OPEN_SEAT in (plain(name).lower() for name in self.names)
        # A link can reach a stranger. The box is ticked once, so that the owner can untick it.
        if data and self.has_open_seat and data.get("had_open_seat") == "no":
            data = data.copy()
            data["live_only"] = "on"
        super().__init__(data, initial=habits.choices)
        self.seats: tuple[Seat, ...] = ()

    @property
    def listing(self) -> Listing:
        return self.menu.chosen.listing

    @property
    def is_open_table(self) -> bool:
        return bool(self["lobby"].value())

    @property
    def lead(self) -> int:
        """The `together` that the form shows as chosen."""
        chosen = self.cleaned_data if self.is_bound else self.initial
        return (self.listing.plays_together and chosen.get("together")) or 0

    @property
    def how(self) -> How:
        chosen = self.cleaned_data if self.is_bound else self.initial
        ticked = bool(chosen.get("auto_turns")), bool(chosen.get("live_only"))
        rules = self.listing.plays_together, self.listing.rules.hands_out_turns
        return How(*rules, self.lead, str(chosen.get("clock") or ""), *ticked)

    @property
    def opponents(self) -> tuple[Opponent, ...]:
        return tuple(self.listing.opponents)

    @property
    def typed_players(self) -> str:
        return ", ".join(self.typed)

    @property
    def fresh_key(self) -> str:
        return secrets.token_hex(12)

    @property
    def minutes(self) -> int:
        return minutes_for(self.listing.rules, self.seats, self.lead > 0)

    def clean(self) -> dict[str, Any]:
        if self.menu.fault:
            raise self.menu.fault
        if self.cleaned_data.get("together") and not (self.lead or self.only_looking):
            fault = _("%(game)s cannot be played all at once.") % {"game": self.listing.title}
            self.add_error("together", fault)
        if self.is_open_table and not self.names:
            self.seats = (user_seat(self.owner),)
        elif self.names or not self.only_looking:
            self.seats = read_lineup(self.owner, self.listing, self.names)
        return self.cleaned_data

    def options(self) -> dict[str, Any]:
        """The sheet and the answers to "how", as `create_game` takes them."""
        ticked = {name: self.cleaned_data[name] for name in ("lobby", "live_only", "auto_turns")}
        numbers = {"together": self.lead, "clock": self.cleaned_data["clock"] or 0}
        return {"sheet": self.listing.sheet, **ticked, **numbers}

    def creation_key(self) -> str:
        """The same for a double-click, but not when an old page is sent with other choices."""
        if not self.cleaned_data["key"]:
            return ""
        choices = (
            sorted(self.cleaned_data.items()),
            self.names,
            self.listing.name,
            self.listing.sheet,
        )
        return hashlib.sha256(ascii(choices).encode()).hexdigest()

    @cached_property
    def rows(self) -> list[Row]:
        entries = self.names if len(self.names) <= MOST_ROWS else self.seated
        seats = self.seats[1:] or [self._seat_alone(entry) for entry in entries]
        if not entries:
            return []
        spellings = [_other_spelling(entry) for entry in entries]
        known = invitable_users().filter(username__in=filter(INVITATION.fullmatch, spellings))
        users = set(known.exclude(pk=self.owner.pk).values_list("username", flat=True))
        rows = []
        for entry, seat, other in zip(entries, seats, spellings, strict=True):
            means_user = seat is not None and seat.kind == SeatKind.GUEST and other in users
            means_guest = seat is None and bool(INVITATION.fullmatch(entry))
            is_offered = (means_user or means_guest) and other not in entries
            rows.append(Row(entry, seat, other if is_offered else ""))
        return rows

    def lookalike_users(self) -> list[str]:
        """Users whose name was typed in small letters, and so became a guest's."""
        return [row.instead for row in self.rows if row.seat and row.instead]

    def _seat_alone(self, entry: str) -> Seat | None:
        try:
            return read_lineup(self.owner, self.listing, [entry])[1]
        except ValidationError:
            return None


def _entries(sent: QueryDict) -> tuple[list[str], list[str]]:
    """The names in the form's list, after the button that was pressed, and those in its field."""
    seated = split_names(sent.getlist("seated"))[:MOST_ROWS]
    typed = split_names(sent.getlist("players"))
    if not any(button in sent for button in EDITS):
        return seated, typed
    names = seated + typed
    # A person's chip tapped twice seats them once, but there can be several bots or open seats.
    added = split_names(sent.getlist("add"))
    present = set(names)
    names += [name for name in added if name.startswith("@") or name not in present]
    if len(names) > MOST_ROWS + 1:
        return seated, names[len(seated) :]
    if (unwanted := sent.get("remove", "")) in names:
        names.pop(len(names) - 1 - names[::-1].index(unwanted))
    if (misread := sent.get("swap", "")) in names:
        names[names.index(misread)] = _other_spelling(misread)
    return names[:MOST_ROWS], names[MOST_ROWS:]


def _other_spelling(entry: str) -> str:
    """A username as a guest's name, or the other way round."""
    if INVITATION.fullmatch(entry):
        return as_guest(entry)
    return entry.upper() if entry.isascii() and INVITATION.fullmatch(entry.upper()) else entry
