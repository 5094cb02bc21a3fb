"""Who is playing now, and what each of the last 30 days has brought."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Aggregate, Count, F, QuerySet, Sum
from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from accounts.models import UNVERIFIED, User
from credits import prices
from credits.models import Purchase
from credits.paypal import currencies
from games.models import Game
from games.models.connection import open_connections
from games.table import Venue

DAYS = 30
# A game without an account has no socket, so only its moves show that someone is there.
STILL_THERE = timedelta(minutes=5)


class Presence(NamedTuple):
    people: int
    tables: int


class Bar(NamedTuple):
    day: date
    value: str
    # In hundredths of the chart's height.
    height: int

    @property
    def top(self) -> int:
        return 100 - self.height


@dataclass(frozen=True)
class Chart:
    title: str
    total: str
    peak: str
    bars: list[Bar]


def presence() -> Presence:
    sockets = list(open_connections().values_list("user_id", "game_id"))
    recent = Game.objects.filter(
        status=Game.Status.OPEN, waiting_since__gt=timezone.now() - STILL_THERE
    )
    alone = list(recent.exclude(venue=Venue.MY_GAMES).values_list("owner_id", "pk"))
    users: list[int | None] = [user for user, _game in sockets + alone]
    tables = {game for _user, game in sockets + alone if game}
    return Presence(len(set(filter(None, users))) + users.count(None), len(tables))


def games() -> Chart:
    return _counted(_("Games"), _begun(), "created_at")


def house_games() -> Chart:
    return _counted(_("Games by house rules"), _begun().exclude(sheet=""), "created_at")


def sign_ups() -> Chart:
    return _counted(_("Sign-ups"), User.objects.exclude(UNVERIFIED), "date_joined")


def revenue() -> list[Chart]:
    """Real money less its refunds, before PayPal's fees. Currencies are never added together."""
    paid = Purchase.objects.filter(state=Purchase.State.CREDITED, sandbox=False)
    used = set(paid.filter(created_at__gte=_start()).values_list("currency", flat=True).distinct())
    kept = Sum(F("cents") - F("refunded_cents"))
    return [
        _chart(
            _("Revenue"),
            _by_day(paid.filter(currency=currency), "created_at", kept),
            partial(_money, currency),
        )
        for currency in sorted(used) or ([] if settings.FREE_PLAY else [settings.CURRENCY])
    ]


def _begun() -> QuerySet[Game]:
    return Game.objects.filter(is_lobby=False).exclude(status=Game.Status.DELETED)


def _start() -> datetime:
    return datetime.combine(timezone.now().date() - timedelta(days=DAYS - 1), time(), UTC)


def _by_day(rows: QuerySet[Any], column: str, figure: Aggregate) -> dict[date, int]:
    days = rows.filter(**{f"{column}__gte": _start()}).values(day=TruncDate(column, tzinfo=UTC))
    return dict(days.annotate(figure=figure).values_list("day", "figure"))


def _chart(title: str, figures: Mapping[date, int], write: Callable[[int], str]) -> Chart:
    first = _start().date()
    days = [first + timedelta(days=number) for number in range(DAYS)]
    values = [figures.get(day, 0) for day in days]
    peak = max(values)
    bars = [
        # A day with anything at all must not look like one with nothing.
        Bar(day, write(value), value and max(100 * value // peak, 3))
        for day, value in zip(days, values, strict=True)
    ]
    return Chart(title, write(sum(values)), write(peak), bars)


def _counted(title: str, rows: QuerySet[Any], column: str) -> Chart:
    counts = _by_day(rows, column, Count("pk"))
    return _chart(title, counts, lambda count: number_format(count, force_grouping=True))


def _money(currency: str, cents: int) -> str:
    return prices.written(currencies.amount(cents, currency), currency, short=True)
