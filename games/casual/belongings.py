"""What passes from a browser to an account, and the only place where it does.

Whoever logs in may not be whoever played, so nothing passes until they say that it is theirs.
Then it moves rather than being copied, and no second account can take it.
"""

from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.locks import lock_users
from games.casual.visitor import Visitor
from games.models import Entry, Game, Player, SeatRow
from games.seats import guest_seats
from games.table import Venue
from games.table.catalogue import DAILY_GAMES, Listing

SEATS_NAMED = 3


@dataclass(frozen=True, slots=True)
class LatestDaily:
    listing: Listing
    day: date
    total: int | None  # none while it is unfinished


@dataclass(frozen=True, slots=True)
class Belongings:
    """Enough for someone to tell whether it was they who played."""

    stats: Player | None
    dailies: list[LatestDaily]
    under_way: list[Listing]
    finished: int
    seats: list[SeatRow]  # the latest of those held as a guest at someone's table
    more_seats: int


def on_offer(visitor: Visitor) -> Belongings | None:
    """What to ask this visitor about, if anything."""
    if visitor.user is None or visitor.declined or not visitor.browser:
        return None
    games = _games(visitor)
    stats = Player.objects.filter(browser=visitor.browser, played__gt=0).first()
    seats = list(guest_seats.claimable(visitor.browser, visitor.user).select_related("game"))
    if stats is None and not seats and not games.exists():
        return None
    playing = games.filter(venue__in=[Venue.CASUAL, Venue.PAD], status=Game.Status.OPEN)
    return Belongings(
        stats,
        [latest for each in DAILY_GAMES if (latest := _latest_daily(visitor, each))],
        list(dict.fromkeys(game.listing for game in playing.order_by("kind"))),
        games.filter(status=Game.Status.CLOSED).count(),
        seats[:SEATS_NAMED],
        len(seats[SEATS_NAMED:]),
    )


@transaction.atomic
def take(visitor: Visitor) -> None:
    """Give the account what its browser played. A second call finds nothing."""
    if visitor.user is None or not visitor.browser:
        return
    if not all(user.is_active for user in lock_users(visitor.user.pk)):
        return
    guest_seats.claim(visitor.browser, visitor.user)
    # Games before players, which is the order in which a game's last move locks them.
    games = _games(visitor)
    dailies = list(games.filter(venue=Venue.DAILY).values_list("pk", flat=True))
    games.update(**visitor.ownership)
    # The browser's sitting stays, or logging out would give a second attempt.
    Entry.objects.filter(game__in=dailies, game__owner=visitor.user).update(user=visitor.user)
    _move_stats(Visitor(None, visitor.browser).lock_player(), visitor.lock_player())


def _games(visitor: Visitor) -> QuerySet[Game]:
    """Not the daily of a day that the account has played too: it has one attempt."""
    own_contests = Entry.objects.filter(user=visitor.user).values("contest")
    second_attempts = Entry.objects.filter(
        sittings__browser=visitor.browser, sittings__contest__in=own_contests, game__isnull=False
    )
    return (
        Game.objects.filter(Q(version__gt=0) | Q(venue=Venue.DAILY))
        .filter(owner=None, browser=visitor.browser)
        .exclude(venue__in=[Venue.CHALLENGE, Venue.EVENT])
        .exclude(pk__in=second_attempts.values("game"))
    )


def _latest_daily(visitor: Visitor, listing: Listing) -> LatestDaily | None:
    games = _games(visitor).filter(venue=Venue.DAILY, kind=listing.name)
    entry = Entry.objects.filter(game__in=games).order_by("contest__day").last()
    if entry is None or entry.contest.day is None:
        return None
    return LatestDaily(listing, entry.contest.day, entry.total if entry.finished else None)


def _move_stats(browser: Player, account: Player) -> None:
    account.played += browser.played
    account.won += browser.won
    bests = [best for best in (account.best, browser.best) if best is not None]
    account.best = max(bests, default=None)
    account.save()
    browser.played, browser.won, browser.best = 0, 0, None
    browser.save()
