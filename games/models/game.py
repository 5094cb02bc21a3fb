"""A game, its seats, and the log of moves that is the truth about it."""

from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games import limits
from games.rules import Rules, rules_for
from games.rules.design import Design
from games.rules.design_json import design_in
from games.rules.options import IN_TURNS, Options
from games.table import SeatKind, Venue, Who
from games.table.catalogue import Listing, listing_of

KIND_LENGTH = 24
# A game played logged out joins these when an account takes it.
TO_CHART = Q(status="closed", charted=False, owner__isnull=False)


class HasRules(models.Model):
    """A row that says what is played: a game, a contest or an event."""

    kind = models.CharField(max_length=KIND_LENGTH)
    sheet = models.TextField(blank=True)

    class Meta:
        abstract = True

    @property
    def options(self) -> Options:
        return IN_TURNS

    @property
    def design(self) -> Design | None:
        return design_in(self.sheet) if self.sheet else None

    @property
    def rules(self) -> Rules[Any]:
        return rules_for(self.kind, self.options, self.design)

    @property
    def listing(self) -> Listing:
        return listing_of(self.rules)


class Game(HasRules):
    class Status(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed"
        DELETED = "deleted"  # emptied and hidden; the ledger still points at it

    # A house game's whole sheet, so that changing or deleting one changes no game.
    sheet = models.TextField(blank=True, default="", db_default="")
    venue = models.CharField(max_length=10, choices=[(v.value, v.value) for v in Venue])
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, db_index=False
    )
    seat_count = models.PositiveSmallIntegerField()
    owner_seat = models.PositiveSmallIntegerField(default=0, db_default=0)
    first_player = models.CharField(max_length=6, blank=True, default="", db_default="")
    seed = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)
    creation_key = models.CharField(max_length=64, blank=True)  # makes a double-click one game
    refunded = models.BooleanField(default=False)
    # An open table: nothing is paid until its owner presses Start.
    is_lobby = models.BooleanField(default=False, db_default=False, db_column="unstarted")

    # The position that the log leads to, kept so that no move has to replay it.
    state = models.TextField()
    version = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)
    chat_revision = models.PositiveIntegerField(default=0)
    waiting_since = models.DateTimeField(default=timezone.now)
    nudge_due = models.BooleanField(default=False)  # someone new is awaited
    due_at = models.DateTimeField(null=True, blank=True)  # when it next moves by itself
    tempo = models.TextField(blank=True, default="", db_default="")  # a games.table.tempo.Tempo

    together = models.PositiveSmallIntegerField(default=0, db_default=0)
    real_dice = models.BooleanField(default=False, db_default=False)
    clock = models.PositiveIntegerField(default=0, db_default=0)  # seconds for a turn, or 0
    auto_turns = models.BooleanField(default=False)
    live_only = models.BooleanField(default=False)
    hinted = models.BooleanField(default=False)
    charted = models.BooleanField(default=False, db_default=False)  # on its users' profiles
    join_token = models.CharField(max_length=32, blank=True)
    watch_token = models.CharField(max_length=32, blank=True)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    # Games without an account.
    browser = models.CharField(max_length=64, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)  # the seed stays secret until then

    class Meta:
        indexes = [
            models.Index(fields=["owner", "created_at"], name="game_by_owner"),
            models.Index(fields=["browser"], name="game_by_browser"),
            models.Index(fields=["id"], condition=Q(nudge_due=True), name="game_to_nudge"),
            models.Index(fields=["id"], condition=Q(is_lobby=True), name="game_unstarted"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="game_due"),
            models.Index(fields=["id"], condition=TO_CHART, name="game_to_chart"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["owner", "creation_key"],
                condition=~Q(creation_key=""),
                name="one_game_for_each_form",
            ),
        ]

    def __str__(self) -> str:
        return _("Game %(id)s") % {"id": self.pk}

    def get_absolute_url(self) -> str:
        return f"/games/{self.pk}/"

    @property
    def options(self) -> Options:
        return Options(self.together, self.real_dice)


def held_by(who: Who) -> Q:
    """A filter for someone's seats: their account's, and those that their browser holds."""
    as_user = Q(user_id=who.user_id) if who.user_id is not None else Q(pk__in=[])
    return as_user | Q(browser=who.browser) if who.browser else as_user


class SeatRow(models.Model):
    """One seat of a game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    seat = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=5, choices=[(k.value, k.value) for k in SeatKind])
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, db_index=False
    )
    left_by = models.ForeignKey(  # the user whose name this guest's seat still bears
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # Holds the seat of a guest who plays on their own phone.
    browser = models.CharField(max_length=64, blank=True, default="", db_default="")
    level = models.CharField(max_length=10, blank=True)
    unanswered = models.BooleanField(default=False)  # an invitation not yet opened
    expected = models.BooleanField(default=False, db_default=False)  # at a rematch
    asks_again = models.BooleanField(default=False, db_default=False)
    named_at = models.DateTimeField(null=True, blank=True)
    invitation_mailed = models.BooleanField(default=False)
    has_moved = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    borrowed = models.TextField(blank=True)  # box names, separated by spaces
    by_link = models.BooleanField(default=False, db_default=False)
    # The table that its user last opened, live or local, to which My Games leads back.
    mode = models.CharField(max_length=5, blank=True, default="", db_default="")
    # The last chat message that its user has seen. Until one arrives, all count as seen.
    chat_read = models.PositiveIntegerField(null=True, blank=True)

    # Set when the game closes.
    total = models.IntegerField(null=True, blank=True)
    won = models.BooleanField(default=False)
    counted = models.BooleanField(default=False)  # played to the end by its user, for results

    class Meta:
        db_table = "games_scoresheet"
        ordering = ["seat"]
        indexes = [
            models.Index(fields=["user"], condition=Q(unanswered=True), name="sheet_unanswered"),
            models.Index(fields=["browser"], name="sheet_by_browser"),
            models.Index(fields=["user"], condition=Q(total=None), name="sheet_in_play"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_sheet_for_each_seat"),
            models.UniqueConstraint(fields=["user", "game"], name="one_seat_for_each_user"),
        ]

    def __str__(self) -> str:
        return _("Seat %(seat)s of game %(id)s") % {"seat": self.seat, "id": self.game_id}


class Move(models.Model):
    """One line of the append-only log."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()  # from 1
    key = models.CharField(max_length=40)  # the id that its sender gave it
    seat = models.PositiveSmallIntegerField()  # the seat that had the dice
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True)
    data = models.JSONField()  # as in the record
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_move_for_each_number"),
            models.UniqueConstraint(fields=["game", "key"], name="one_move_for_each_key"),
        ]

    def __str__(self) -> str:
        return _("Move %(number)s of game %(id)s") % {"number": self.number, "id": self.game_id}
