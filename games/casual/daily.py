"""The dailies: one attempt for each account or browser, on dice that everyone shares."""

from contextlib import suppress
from datetime import UTC, date

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.casual.seats import own_seat
from games.casual.visitor import Visitor
from games.models import Game, Player
from games.models.casual import DAILIES, GRACE, AnyAttempt, AnyDaily
from games.seats.creation import store_new_game
from games.table import Venue


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def _earliest_open_day() -> date:
    return (timezone.now() - GRACE).astimezone(UTC).date()


def todays_daily(kind: str) -> AnyDaily:
    return DAILIES[kind].days.objects.get_or_create(day=today())[0]


def latest_before(day: date, kind: str) -> AnyDaily | None:
    return DAILIES[kind].days.objects.filter(day__lt=day).order_by("day").last()


def latest_closed_daily(kind: str) -> AnyDaily | None:
    return latest_before(_earliest_open_day(), kind)


def attempts_of(visitor: Visitor, kind: str) -> QuerySet[AnyAttempt]:
    """Newest first: the account's, or else the browser's."""
    attempts = DAILIES[kind].attempts.objects.filter(
        player__in=Player.objects.filter(**visitor.identity)
    )
    with_game = attempts.select_related("daily", "game").defer("daily__perfect_moves")
    return with_game.order_by("-daily_id")


def _in_browser(visitor: Visitor, kind: str, day: date) -> QuerySet[AnyAttempt]:
    """The day's first attempt in this browser, whoever made it."""
    browser = Player.objects.filter(browser=visitor.browser)
    return DAILIES[kind].attempts.objects.filter(player__in=browser, daily=day)


def is_played_here(visitor: Visitor, kind: str) -> bool:
    return _in_browser(visitor, kind, today()).exists()


def must_answer_first(visitor: Visitor, kind: str) -> bool:
    """Whether the user has yet to say if the game played here today, logged out, is theirs."""
    logged_out = _in_browser(visitor, kind, today()).filter(game__browser=visitor.browser)
    return visitor.user is not None and not visitor.declined and logged_out.exists()


def own_game(visitor: Visitor, attempt: AnyAttempt | None) -> Game | None:
    """The attempt's game, unless an account that is no longer logged in here played it."""
    game = attempt.game if attempt else None
    return game if game and visitor.owns(game) else None


def current_attempt(visitor: Visitor, kind: str, is_moving: bool = False) -> AnyAttempt | None:
    """Yesterday's while it is unfinished in the hour of grace, or else today's."""
    recent = list(attempts_of(visitor, kind).filter(daily__gte=_earliest_open_day()))
    day = today()
    attempt = next((each for each in recent if each.daily_id < day), None)
    game = own_game(visitor, attempt)
    if game is None or game.status != Game.Status.OPEN:
        attempt = next((each for each in recent if each.daily_id == day), None)
        game = own_game(visitor, attempt)
    if attempt and game and visitor.user:
        is_first = _spend_browsers_attempt(visitor, kind, attempt)
        if is_moving and not is_first and game.status == Game.Status.OPEN:
            _mark_second_try(attempt)
    return attempt


def start_attempt(visitor: Visitor, kind: str) -> None:
    """Start today's game, unless the account, or a browser without one, has had its attempt."""
    daily = todays_daily(kind)
    with suppress(IntegrityError), transaction.atomic():
        player = visitor.lock_player()
        game = store_new_game(
            kind,
            Venue.DAILY,
            [own_seat(visitor.user)],
            daily.seed,
            closes_at=daily.closes_at,
            **visitor.ownership,
        )
        attempt = DAILIES[kind].attempts.objects.create(
            daily_id=daily.day, player=player, game=game
        )
        if visitor.user and not _spend_browsers_attempt(visitor, kind, attempt):
            _mark_second_try(attempt)
            # Asked last, since the browser's game may have begun at this very moment.
            transaction.set_rollback(must_answer_first(visitor, kind))


def _spend_browsers_attempt(visitor: Visitor, kind: str, attempt: AnyAttempt) -> bool:
    """So that logging out gives no other. Returns whether this game is the day's first here."""
    first = _in_browser(visitor, kind, attempt.daily_id).first()
    if first is None:
        browser, _ = Player.objects.get_or_create(browser=visitor.browser)
        first, _ = DAILIES[kind].attempts.objects.get_or_create(
            daily_id=attempt.daily_id, player=browser, defaults={"game_id": attempt.game_id}
        )
    return first.game_id == attempt.game_id


def _mark_second_try(attempt: AnyAttempt) -> None:
    if not attempt.second_try:
        attempt.second_try = True
        attempt.save(update_fields=["second_try"])
