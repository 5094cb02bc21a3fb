from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game

MAX_LENGTH = 500
# A message that is just one of these floats over the table. In all else it is a message.
REACTIONS = {
    "👏": _("Well played"),
    "😂": _("Ha ha"),
    "😮": _("Wow"),
    "😭": _("Oh no"),
    "🍀": _("Good luck"),
    "❤️": _("Love it"),
}
# In place of a message's number, in a report on the name of a contest's entry.
NAME = 0


class Message(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()  # the game's chat revision that added it
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False
    )
    # A guest has no account, and so their message has these in place of an author.
    guest_seat = models.PositiveSmallIntegerField(null=True, blank=True)
    guest_name = models.CharField(max_length=20, blank=True, default="", db_default="")
    browser = models.CharField(max_length=64, blank=True, default="", db_default="")
    key = models.CharField(max_length=40)  # the id that its sender gave it
    text = models.CharField(max_length=MAX_LENGTH)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["author", "sent_at"], name="message_by_author")]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_message_for_each_number"),
            models.UniqueConstraint(fields=["game", "key"], name="one_message_for_each_key"),
        ]

    def __str__(self) -> str:
        return _("Message %(number)s of game %(id)s") % {"number": self.number, "id": self.game_id}


class Report(models.Model):
    """A copy of a message, which outlasts the message, its game and its author's account."""

    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    reporter_seat = models.PositiveSmallIntegerField(null=True, blank=True)  # if a guest's
    game_id = models.BigIntegerField()
    number = models.PositiveIntegerField()  # the message's, or NAME
    # A username is free again once its account is deleted, but the account's row stays.
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    author_name = models.CharField(max_length=20)
    by_guest = models.BooleanField(default=False, db_default=False)
    text = models.CharField(max_length=MAX_LENGTH)
    sent_at = models.DateTimeField()
    reported_at = models.DateTimeField(default=timezone.now)
    handled = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["reporter", "game_id", "number"], name="report_once"),
        ]

    def __str__(self) -> str:
        return _("Report on %(name)s in game %(id)s") % {
            "name": self.author_name,
            "id": self.game_id,
        }
