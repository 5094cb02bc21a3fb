"""Any number of one-seat games on one seed: a daily, a challenge or a round of an event."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games import limits
from games.models.casual import new_seed
from games.models.game import Game, HasRules
from games.rules.tape import Tape


class Contest(HasRules):
    """It has no admin page, since its seed is secret from admins too."""

    venue = models.CharField(max_length=10)
    seed = models.CharField(max_length=64, default=new_seed)
    address = models.CharField(max_length=100, blank=True)  # to which its games' pages lead back
    created_at = models.DateTimeField(default=timezone.now)
    # Each of its games has a copy, so that no move reads or locks this row.
    closes_at = models.DateTimeField()

    day = models.DateField(null=True, blank=True)  # of a daily, in UTC
    # What the perfect bot made of a daily's dice, from the first time that anyone asks.
    perfect_total = models.IntegerField(null=True, blank=True)
    perfect_moves = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "day"], name="one_daily_a_day")]

    def get_absolute_url(self) -> str:
        return self.address or "/"

    @property
    def closed(self) -> bool:
        return timezone.now() >= self.closes_at

    @property
    def seed_hash(self) -> str:
        return Tape(bytes.fromhex(self.seed)).commitment

    @property
    def public_seed(self) -> str:
        return self.seed if self.closed else ""


class Entry(models.Model):
    """One player's part in a contest. Its game says who holds it, and its totals outlast that."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entries")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, blank=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
    )
    name = models.CharField(max_length=limits.NAME_LENGTH)
    # Played in a browser that had already shown these dice in another game.
    second_try = models.BooleanField(default=False)
    ranked = models.BooleanField(default=True)  # a daily played after its day is not
    awaits_count = models.BooleanField(default=False)  # a daily's total, not yet in a TotalCount

    # The writer keeps these as each turn ends.
    total = models.IntegerField(default=0)
    turns = models.PositiveSmallIntegerField(default=0)
    running_totals = models.TextField(blank=True)  # one for each turn, each after a space
    finished = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["contest"], condition=Q(awaits_count=True), name="entry_to_count"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["user", "contest"], name="one_entry_for_each_user"),
        ]

    def total_after(self, turns: int | None) -> int:
        """As it stands, for None or for more turns than it has finished."""
        if turns is None or turns >= self.turns:
            return self.total
        return int(f"0{self.running_totals}".split()[turns])


class Sitting(models.Model):
    """The first entry of a contest that a browser played, so that logging out gives no other."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="+")
    browser = models.CharField(max_length=64)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="sittings")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["browser", "contest"], name="one_sitting_a_browser"),
        ]


class TotalCount(models.Model):
    """How many ended a daily on one total, so that a rank costs the same among any number."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="counts", db_index=False)
    total = models.IntegerField()
    players = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["contest", "total"], name="one_count_for_each_total"),
        ]


class Challenge(models.Model):
    """A contest that anyone with its link can enter, to beat its maker's total."""

    contest = models.OneToOneField(Contest, models.CASCADE, primary_key=True)
    token = models.CharField(max_length=32, unique=True)
    maker = models.OneToOneField(Entry, models.CASCADE)
    # The game at whose ending it was made. The demo has no row, and is known by its hash alone.
    source = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    source_hash = models.CharField(max_length=64, db_index=True)
    withdrawn = models.BooleanField(default=False)
    has_news = models.BooleanField(default=False)  # since its maker last looked

    def get_absolute_url(self) -> str:
        return f"/challenges/{self.token}/"
