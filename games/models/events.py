"""An event: rounds of one sheet, in each of which up to 200 players meet the same dice."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games import limits
from games.models.contests import Contest, Entry
from games.models.game import HasRules


class Event(HasRules):
    """Whoever changes its players or its rounds locks this row first. A move never does."""

    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    rounds = models.PositiveSmallIntegerField()
    minutes = models.PositiveSmallIntegerField()  # for a round
    creation_key = models.CharField(max_length=64, blank=True)  # makes a double-click one event
    created_at = models.DateTimeField(default=timezone.now)

    revision = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)
    round = models.PositiveSmallIntegerField(default=0)  # the latest to start, from 1
    round_began_at = models.DateTimeField(null=True, blank=True)
    # Only while a round runs. Its contest does not know it, or an outage could publish the seed.
    round_ends_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    is_tidied = models.BooleanField(default=False)  # only its results are left

    class Meta:
        indexes = [
            models.Index(
                fields=["round_ends_at"],
                condition=Q(round_ends_at__isnull=False),
                name="event_in_a_round",
            ),
        ]

    def get_absolute_url(self) -> str:
        return f"/events/{self.pk}/"

    @property
    def play_url(self) -> str:
        return f"{self.get_absolute_url()}play/"

    @property
    def is_in_round(self) -> bool:
        return self.round_ends_at is not None

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None


class EventRound(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    contest = models.OneToOneField(Contest, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="round_once")]


class EventPlayer(models.Model):
    """An account's place, or else a browser's."""

    class State(models.TextChoices):
        IN = "in"
        AT_THE_DOOR = "door"  # a latecomer, whom the host has yet to let in
        OUT = "out"  # removed, or gone; the row keeps what they cost and scored

    event = models.ForeignKey(Event, models.CASCADE, related_name="players")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    browser = models.CharField(max_length=64, blank=True, db_index=True)
    state = models.CharField(max_length=4, choices=State)
    cost = models.PositiveSmallIntegerField(null=True, blank=True)  # to the host, once they start

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "user"], name="one_place_for_each_user"),
            models.UniqueConstraint(
                fields=["event", "browser"],
                condition=~Q(browser=""),
                name="one_place_for_each_browser",
            ),
        ]


class EventEntry(models.Model):
    """A player's sheet in one round, from when they first open its table."""

    player = models.ForeignKey(EventPlayer, models.CASCADE, related_name="sheets", db_index=False)
    round = models.PositiveSmallIntegerField()
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="in_event")
    awaits_coach = models.BooleanField(default=False)
    accuracy = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "round"], name="one_sheet_a_round")
        ]
        indexes = [
            models.Index(fields=["id"], condition=Q(awaits_coach=True), name="event_for_the_coach")
        ]
