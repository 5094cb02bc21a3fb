"""What a user has chosen about other people and about mail."""

import secrets

from django.conf import settings
from django.db import models


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Block(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    blocked = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    # A guest has no account, and is known by these.
    browser = models.CharField(max_length=64, blank=True, default="", db_default="")
    guest_name = models.CharField(max_length=20, blank=True, default="", db_default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="block_once")]


class MailChoice(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    wanted = models.BooleanField(default=False)
    unsubscribe_token = models.CharField(max_length=32, unique=True, default=new_token)
    # Mail is sent outside any request, so without YAMS_SITE_URL its links use this address.
    site_url = models.CharField(max_length=300, blank=True)
