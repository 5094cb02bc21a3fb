"""Who plays the games without an account."""

import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.rules.tape import SEED_BYTES


def new_seed() -> str:
    """Released migrations look for it here."""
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
