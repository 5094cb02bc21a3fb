"""Circles, their members, and the running totals from which their pages are drawn."""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.utils import timezone

from circles import limits
from games.models.game import KIND_LENGTH
from games.models.people import new_token
from games.models.sheets import HoldsSheet

ALL_TIME = "all"


def month_of(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m}"


class Circle(models.Model):
    """Whoever changes a circle's members or its totals locks this row first."""

    name = models.CharField(max_length=limits.NAME_LENGTH)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    join_token = models.CharField(max_length=32, unique=True, default=new_token)
    last_kind = models.CharField(max_length=KIND_LENGTH, blank=True)  # its page opens on this
    # Its own copy of its house sheet, which so outlasts the sheet's author.
    sheet = models.TextField(blank=True, default="", db_default="")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/circles/{self.pk}/"


class Membership(models.Model):
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    joined_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)  # joined, or finished a game here

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circle", "user"], name="member_once")]


class Score(models.Model):
    """One user's totals at one game for one period. They outlast the membership."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="scores", db_index=False)
    kind = models.CharField(max_length=KIND_LENGTH)
    period = models.CharField(max_length=7)  # ALL_TIME, or a month such as 2026-12
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    completed = models.PositiveIntegerField(default=0)
    completed_points = models.BigIntegerField(default=0)
    best = models.IntegerField(null=True, blank=True)
    best_game_id = models.BigIntegerField(null=True, blank=True)
    margin = models.IntegerField(null=True, blank=True)  # of the biggest win
    margin_game_id = models.BigIntegerField(null=True, blank=True)
    rating = models.IntegerField(null=True, blank=True)  # as shown, after the period's last change

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["circle", "kind", "period", "user"], name="one_score"),
        ]


class CircleSheet(HoldsSheet):
    """The sheet on which a circle last played by some rules, which names those scores."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="played", db_index=False)
    kind = models.CharField(max_length=KIND_LENGTH)
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circle", "kind"], name="one_circle_sheet")]


class RatingChange(models.Model):
    """Where one game left a user's rating. A later game adds a row."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=KIND_LENGTH)
    game_id = models.BigIntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["circle", "user", "kind", "id"], name="latest_rating")]


class CircleEvent(models.Model):
    """An event that a member holds for the circle, which keeps its result."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="+")
    event = models.OneToOneField("games.Event", models.CASCADE, related_name="in_circle")
