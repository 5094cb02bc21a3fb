"""The dailies: one attempt for each account or browser, on dice that everyone shares."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.casual.seats import own_seat
from games.casual.visitor import Visitor
from games.contests import entries
from games.models import Contest, Entry, Game
from games.table import Venue
from games.table.catalogue import CATALOGUE

GRACE = timedelta(hours=1)
# A day this recent can be played even if nobody played it then.
CALENDAR = timedelta(days=365)


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def earliest_open_day() -> date:
    return (timezone.now() - GRACE).astimezone(UTC).date()


def earliest_day(kind: str) -> date:
    first = dailies(kind).order_by("day").values_list("day", flat=True).first()
    return min(first or today(), today() - CALENDAR)


def dailies(kind: str) -> QuerySet[Contest]:
    return Contest.objects.filter(kind=kind, day__isnull=False)


def _terms(kind: str, day: date) -> dict[str, object]:
    return {
        "venue": Venue.DAILY,
        "address": f"{CATALOGUE[kind].daily_url}{day.isoformat()}/",
        "closes_at": datetime.combine(day + timedelta(days=1), time(), UTC) + GRACE,
    }


def open_daily(kind: str, day: date) -> Contest:
    return Contest.objects.get_or_create(kind=kind, day=day, defaults=_terms(kind, day))[0]


def daily_to_show(kind: str, day: date) -> Contest | None:
    """One that nobody has opened is not stored, and its seed is not yet drawn."""
    stored = dailies(kind).filter(day=day).first()
    if stored or not earliest_day(kind) <= day <= today():
        return stored
    return Contest(kind=kind, day=day, seed="", **_terms(kind, day))


def latest_closed_daily(kind: str) -> Contest | None:
    return dailies(kind).filter(day__lt=earliest_open_day()).order_by("day").last()


def attempts_of(visitor: Visitor, days: QuerySet[Contest]) -> QuerySet[Entry]:
    """Newest first: the account's, or else the browser's."""
    own = entries.entries_of(visitor.user, visitor.browser, days)
    with_game = own.select_related("contest", "game").defer("contest__perfect_moves")
    return with_game.order_by("-contest__day")


def _in_browser(visitor: Visitor, kind: str, day: date) -> QuerySet[Entry]:
    """The day's first attempt in this browser, whoever made it."""
    return entries.entries_of(None, visitor.browser, dailies(kind).filter(day=day))


def is_played_here(visitor: Visitor, kind: str) -> bool:
    return _in_browser(visitor, kind, today()).exists()


def must_answer_first(visitor: Visitor, kind: str, day: date) -> bool:
    """Whether the user has yet to say if the game played here, logged out, is theirs."""
    logged_out = _in_browser(visitor, kind, day).filter(game__browser=visitor.browser)
    return visitor.user is not None and not visitor.declined and logged_out.exists()


def own_game(visitor: Visitor, attempt: Entry | None) -> Game | None:
    """The attempt's game, unless an account that is no longer logged in here played it."""
    game = attempt.game if attempt else None
    return game if game and visitor.owns(game) else None


def current_attempt(visitor: Visitor, kind: str, is_moving: bool = False) -> Entry | None:
    """Yesterday's while it is unfinished in the hour of grace, or else today's."""
    recent = list(attempts_of(visitor, dailies(kind).filter(day__gte=earliest_open_day())))
    day = today()
    attempt = next((each for each in recent if each.contest.day != day), None)
    if not attempt or attempt.finished or not own_game(visitor, attempt):
        attempt = next((each for each in recent if each.contest.day == day), None)
    if attempt and visitor.user and own_game(visitor, attempt):
        is_first = entries.sit(attempt, visitor.browser)
        if is_moving and not is_first and not attempt.finished:
            entries.mark_second_try(attempt)
    return attempt


def start_attempt(visitor: Visitor, kind: str, past_day: date | None = None) -> None:
    """Today's game, or a closed day's unranked, unless the visitor has had their attempt."""
    day = past_day or today()
    daily, name = open_daily(kind, day), own_seat(visitor.user).name
    with transaction.atomic():
        visitor.lock_player()
        entries.lock(daily)
        if not must_answer_first(visitor, kind, day):
            entries.enter(daily, name, visitor.user, visitor.browser, ranked=not past_day)
