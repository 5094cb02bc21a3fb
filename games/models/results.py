"""Running totals, so that a profile costs the same after 5 games or 5,000."""

from django.conf import settings
from django.db import models

from games.models.game import KIND_LENGTH
from games.table.averages import whole_average


class Tally(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    kind = models.CharField(max_length=KIND_LENGTH)
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    best = models.IntegerField(null=True, blank=True)
    # Games cut short by a resignation would drag the average down, so it has its own count.
    completed = models.PositiveIntegerField(default=0)
    completed_points = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_tally")]

    @property
    def average(self) -> int | None:
        return whole_average(self.completed_points, self.completed) if self.completed else None


class Rivalry(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    friend = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=KIND_LENGTH)
    ahead = models.PositiveIntegerField(default=0)
    level = models.PositiveIntegerField(default=0)
    behind = models.PositiveIntegerField(default=0)
    last_played = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "friend", "kind"], name="one_rivalry"),
        ]


class Performance(models.Model):
    """How a user did in one game: a point on their charts, which outlasts the game."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    game = models.ForeignKey("Game", models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=KIND_LENGTH)
    ended = models.DateTimeField()
    total = models.IntegerField()
    accuracy = models.PositiveSmallIntegerField()
    daily = models.BooleanField(default=False)
    hinted = models.BooleanField(default=False)
    # What each kind of mistake cost, as `games.study.performances` writes it. Older rows lack it.
    slips = models.JSONField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["user", "ended"], name="performance_by_time"),
            models.Index(fields=["user", "kind", "ended"], name="performance_by_kind"),
        ]
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_performance")]
