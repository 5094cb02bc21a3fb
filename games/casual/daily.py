"""The daily: one attempt for each account or browser, on dice that everyone shares."""

from contextlib import suppress
from datetime import UTC, date

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.casual.seats import own_seat
from games.casual.visitor import Visitor
from games.catalogue import DAILY_GAME
from games.creation import store_new_game
from games.models import Daily, DailyAttempt, Game, Player
from games.models.casual import GRACE
from games.table import Venue


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def _earliest_open_day() -> date:
    return (timezone.now() - GRACE).astimezone(UTC).date()


def todays_daily() -> Daily:
    return Daily.objects.get_or_create(day=today())[0]


def latest_closed_daily() -> Daily | None:
    return Daily.objects.filter(day__lt=_earliest_open_day()).order_by("day").last()


def attempts_of(visitor: Visitor) -> QuerySet[DailyAttempt]:
    """Newest first, and within a day the account's before the browser's."""
    attempts = DailyAttempt.objects.filter(player__in=Player.objects.filter(visitor.players))
    if visitor.user:
        attempts = attempts.exclude(pk__in=_played_logged_out(visitor))
    return attempts.select_related("daily", "game").order_by(
        "-daily_id", F("player__user").asc(nulls_last=True)
    )


def _played_logged_out(visitor: Visitor) -> QuerySet[DailyAttempt]:
    """These may be anyone's, so they are no account's until `belongings` has asked."""
    return DailyAttempt.objects.filter(
        player__browser=visitor.browser, game__isnull=False, game__owner=None
    )


def must_answer_first(visitor: Visitor) -> bool:
    """Whether the user has yet to say if this browser's game of today is theirs."""
    undecided = visitor.user is not None and not visitor.declined
    return undecided and _played_logged_out(visitor).filter(daily=today()).exists()


def own_game(visitor: Visitor, attempt: DailyAttempt | None) -> Game | None:
    """The attempt's game, unless an account that is no longer logged in here played it."""
    game = attempt.game if attempt else None
    return game if game and visitor.owns(game) else None


def current_attempt(visitor: Visitor) -> DailyAttempt | None:
    """Yesterday's while it is unfinished in the hour of grace, or else today's."""
    recent = list(attempts_of(visitor).filter(daily__gte=_earliest_open_day()))
    day = today()
    attempt = next((each for each in recent if each.daily_id < day), None)
    game = own_game(visitor, attempt)
    if game is None or game.status != Game.Status.OPEN:
        attempt = next((each for each in recent if each.daily_id == day), None)
        game = own_game(visitor, attempt)
    if attempt and game and visitor.user:
        here = DailyAttempt.objects.filter(player__browser=visitor.browser, daily=attempt.daily)
        if not here.exists():
            # Otherwise logging out here would give a second attempt.
            DailyAttempt.objects.bulk_create(
                _attempts(_players(visitor), attempt.daily, game), ignore_conflicts=True
            )
    return attempt


def start_attempt(visitor: Visitor) -> None:
    """Start today's game, unless the account or the browser has had its attempt."""
    daily, players = todays_daily(), _players(visitor)
    if visitor.declined and _played_logged_out(visitor).filter(daily=daily).exists():
        players = [player for player in players if player.user_id]  # that was someone else
    with suppress(IntegrityError), transaction.atomic():
        visitor.lock_player()
        game = store_new_game(
            DAILY_GAME.name,
            Venue.DAILY,
            [own_seat(visitor.user)],
            daily.seed,
            closes_at=daily.closes_at,
            **visitor.ownership,
        )
        DailyAttempt.objects.bulk_create(_attempts(players, daily, game))


def _players(visitor: Visitor) -> list[Player]:
    browser = Player.objects.get_or_create(browser=visitor.browser)[0]
    if visitor.user is None:
        return [browser]
    return [Player.objects.get_or_create(user=visitor.user)[0], browser]


def _attempts(players: list[Player], daily: Daily, game: Game) -> list[DailyAttempt]:
    return [DailyAttempt(daily=daily, player=player, game=game) for player in players]
