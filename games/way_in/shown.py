"""The form with all that its template shows."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from credits import ledger, pricing
from games.seats import order
from games.table.durations import CLOCKS, WAYS, Way, clock_in_words, minutes_for
from games.table.opponents import Opponent
from games.way_in import entries
from games.way_in.form import NewGameForm
from games.way_in.habits import Companion, Company
from plumbing.addresses import with_query

MOST_CHIPS = 6


@dataclass(frozen=True)
class More:
    """What stands under "More options". Those that do not apply are hidden, and kept."""

    shown: frozenset[str]
    bots: int
    most_bots: int
    first: str
    lead: int
    clock: str
    auto_turns: bool
    live_only: bool
    opponents: tuple[Opponent, ...]
    ways: tuple[Way, ...] = WAYS
    clocks: tuple[tuple[str, StrOrPromise], ...] = CLOCKS

    @property
    def in_short(self) -> list[StrOrPromise]:
        """What to say beside the closed fold, since it may have been chosen weeks ago."""
        said: dict[str, list[StrOrPromise]] = {
            "together": [way.title for way in WAYS if way.lead == self.lead],
            "clock": [clock_in_words(int(self.clock))] if self.clock else [],
            "bots": [f"{_('Bots')} × {self.bots}"] if self.bots > 1 else [],
        }
        return [words for name, each in said.items() if name in self.shown for words in each]

    @property
    def bot_counts(self) -> range:
        return range(1, self.most_bots + 1)


class ShownForm(NewGameForm):
    @cached_property
    def balance(self) -> int:
        return ledger.balance(self.user) if self.user else 0

    @property
    def shortage(self) -> str:
        is_short = self.cost and self.cost > self.balance
        return pricing.too_few_credits(self.cost, self.balance) if is_short else ""

    @property
    def fresh_key(self) -> str:
        return secrets.token_hex(12)

    @property
    def address(self) -> str:
        """Leads back to these choices after a log-in."""
        return with_query(reverse("play"), game=self.menu.chosen.key, **{"with": self.company})

    @property
    def minutes(self) -> int:
        if not self.seats or self.is_open_table:
            return 0
        return minutes_for(self.listing.rules, self.seats, self.lead > 0)

    @cached_property
    def opponents(self) -> tuple[Opponent, ...]:
        return tuple(self.listing.opponents)

    @property
    def has_list(self) -> bool:
        return self.company == Company.HERE or bool(self.names)

    @property
    def companions(self) -> list[Companion]:
        """Those who could still be added with a tap."""
        is_here = self.company == Company.HERE
        known = (one for one in self.habits.companions if is_here or one.is_user)
        return [one for one in known if one.entry not in self.names][:MOST_CHIPS]

    @property
    def rows(self) -> list[entries.Row]:
        """The other players."""
        names = self.names if len(self.names) <= entries.MOST_ROWS else self.seated
        skipped = int(self.user is not None)
        if self.seats:
            rows = [*map(entries.Row, [*names, "", ""], self.seats[skipped:])]
        else:
            rows = entries.one_by_one(names, lambda name: self._read_seats([name])[skipped])
        if self.user is None or self.is_free:
            return rows
        return entries.with_other_meanings(rows, self.user)

    @property
    def more(self) -> More:
        chosen, listing, is_apart = self.cleaned_data, self.listing, self.company == Company.PHONES
        is_paid = not self.is_free and not self.obstacle
        applies = {
            "bots": self.company == Company.BOT and listing.most_seats > 2,
            "first": self.has_people and not self.obstacle and order.matters(self.rules),
            "together": is_paid and is_apart and listing.plays_together,
            "clock": is_paid,
            "auto_turns": is_paid
            and is_apart
            and listing.rules.hands_out_turns
            and not (self.lead or chosen.get("clock")),
            "live_only": is_paid and is_apart and not self.is_open_table,
            "add": is_paid and not self.is_open_table,
        }
        return More(
            frozenset(name for name, does in applies.items() if does),
            self.bot_count,
            listing.most_seats - 1,
            chosen.get("first", ""),
            chosen.get("together") or 0,
            str(chosen.get("clock") or ""),
            bool(chosen.get("auto_turns")),
            bool(chosen.get("live_only")),
            self.opponents if applies["add"] else (),
        )


def opened(request: HttpRequest, suits: Sequence[Company] = (), **asked: str) -> ShownForm:
    """The form as a page first shows it: what its address asks for, and the rest as last time."""
    sent = QueryDict(mutable=True)
    sent.update({"game": request.GET.get("game", ""), "preview": "", "drawn_for": "", **asked})
    sent.setdefault("with", next((each for each in Company if each == request.GET.get("with")), ""))
    return ShownForm(request, sent, suits)
