"""Who plays the games without an account, and the dailies' seeds and attempts."""

import secrets
from datetime import UTC, datetime, time, timedelta
from typing import ClassVar, NamedTuple

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.game import Game
from games.rules.tape import SEED_BYTES, Tape
from games.table.catalogue import CATALOGUE, Listing

GRACE = timedelta(hours=1)


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


class Player(models.Model):
    """An account or a browser, with its Lemon Dice stats, which outlast its games."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    browser = models.CharField(max_length=64, blank=True, db_index=True)
    last_started = models.DateTimeField(default=timezone.now)
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    best = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["browser"], condition=~Q(browser=""), name="one_player_for_each_browser"
            ),
            models.CheckConstraint(
                condition=Q(user=None) ^ Q(browser=""), name="player_is_account_or_browser"
            ),
        ]

    def __str__(self) -> str:
        return f"player {self.pk}"


class BaseDaily(models.Model):
    """One UTC day's dice. It has no admin page, since the seed is secret from admins too."""

    kind: ClassVar[str]

    day = models.DateField(primary_key=True)
    seed = models.CharField(max_length=64, default=new_seed)
    # What the perfect bot made of these dice, from the first time that anyone asks.
    perfect_total = models.IntegerField(null=True, blank=True)
    perfect_moves = models.JSONField(null=True, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.day.isoformat()

    def get_absolute_url(self) -> str:
        return f"{self.listing.daily_url}{self.day.isoformat()}/"

    @property
    def listing(self) -> Listing:
        return CATALOGUE[self.kind]

    @property
    def closes_at(self) -> datetime:
        return datetime.combine(self.day + timedelta(days=1), time(), UTC) + GRACE

    @property
    def closed(self) -> bool:
        return timezone.now() >= self.closes_at

    @property
    def seed_hash(self) -> str:
        return Tape(bytes.fromhex(self.seed)).commitment


class Daily(BaseDaily):
    kind = "lemon"


class DailyAttempt(models.Model):
    """A player's one attempt at a day. An account and the browsers it used first share one game."""

    daily = models.ForeignKey(Daily, models.CASCADE)
    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    # A browser's attempt stays spent when the game goes with a deleted account.
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    # Played in a browser that had already shown these dice in another game.
    second_try = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "daily"], name="one_attempt_a_day"),
        ]

    def __str__(self) -> str:
        return f"attempt of player {self.player_id} on {self.daily_id}"


class QuickDaily(BaseDaily):
    kind = "quick"


class QuickDailyAttempt(models.Model):
    daily = models.ForeignKey(QuickDaily, models.CASCADE)
    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    second_try = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "daily"], name="one_quick_attempt_a_day"),
        ]

    def __str__(self) -> str:
        return f"attempt of player {self.player_id} on {self.daily_id}"


AnyDaily = Daily | QuickDaily
AnyAttempt = DailyAttempt | QuickDailyAttempt


class DailyTables(NamedTuple):
    days: type[AnyDaily]
    attempts: type[AnyAttempt]


DAILIES = {
    QuickDaily.kind: DailyTables(QuickDaily, QuickDailyAttempt),
    Daily.kind: DailyTables(Daily, DailyAttempt),
}
