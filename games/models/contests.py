"""Any number of one-seat games on one seed: a daily, a challenge or a round of an event."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from games import limits
from games.models.casual import new_seed
from games.models.game import KIND_LENGTH, Game
from games.rules import Rules, rules_for
from games.rules.design import Design
from games.rules.design_json import design_in
from games.rules.tape import Tape
from games.table.catalogue import Listing, listing_of


class Contest(models.Model):
    """It has no admin page, since its seed is secret from admins too."""

    venue = models.CharField(max_length=10)
    kind = models.CharField(max_length=KIND_LENGTH)
    sheet = models.TextField(blank=True)
    seed = models.CharField(max_length=64, default=new_seed)
    address = models.CharField(max_length=100, blank=True)  # to which its games' pages lead back
    created_at = models.DateTimeField(default=timezone.now)
    # Each of its games has a copy, so that no move reads or locks this row.
    closes_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.venue} {self.pk}"

    def get_absolute_url(self) -> str:
        return self.address or "/"

    @property
    def design(self) -> Design | None:
        return design_in(self.sheet) if self.sheet else None

    @property
    def rules(self) -> Rules[Any]:
        return rules_for(self.kind, sheet=self.design)

    @property
    def listing(self) -> Listing:
        return listing_of(self.rules)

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

    # The writer keeps these as each turn ends.
    total = models.IntegerField(default=0)
    turns = models.PositiveSmallIntegerField(default=0)
    running_totals = models.TextField(blank=True)  # one for each turn, each after a space
    finished = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "contest"], name="one_entry_for_each_user"),
        ]

    def __str__(self) -> str:
        return f"entry {self.pk} of contest {self.contest_id}"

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

    def __str__(self) -> str:
        return f"sitting of entry {self.entry_id}"
