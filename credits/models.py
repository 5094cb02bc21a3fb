from django.conf import settings
from django.db import models


class LedgerEntry(models.Model):
    class Kind(models.TextChoices):
        GAME = "game"
        GAME_REFUND = "game-refund"
        ADJUSTMENT = "adjustment"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT)
    amount = models.IntegerField()
    kind = models.CharField(max_length=20, choices=Kind)
    game_id = models.BigIntegerField(null=True, blank=True)
    reason = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"{self.amount:+d} ({self.kind})"
