"""Sheets that people keep, and what they call the rules that they have played."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.game import KIND_LENGTH
from games.rules.design import Design
from games.rules.design_json import design_in
from games.table.catalogue import HOUSE_TITLE


class HoldsSheet(models.Model):
    sheet = models.TextField()  # as `as_text` writes it

    class Meta:
        abstract = True

    @property
    def design(self) -> Design:
        return design_in(self.sheet)


class KeptSheet(HoldsSheet):
    # With no owner, it waits for its author to log in or sign up.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    token = models.CharField(max_length=32, blank=True)  # of its link, while it is shared
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["token"], condition=~Q(token=""), name="one_sheet_link")
        ]
        indexes = [models.Index(fields=["token"], name="sheet_by_link")]

    def __str__(self) -> str:
        return self.design.name or str(HOUSE_TITLE)


class PlayedSheet(HoldsSheet):
    """The sheet on which a user last played by some house rules, which names their results.

    Strangers can have the same rules, so a kind has no name of its own.
    """

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    kind = models.CharField(max_length=KIND_LENGTH)
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_played_sheet")]
