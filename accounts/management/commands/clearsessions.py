from typing import Any

from django.contrib.sessions.models import Session
from django.core.management.base import BaseCommand
from django.utils import timezone

from plumbing.pacing import delete_all


class Command(BaseCommand):
    help = "Removes expired sessions. Django's own command does so in one long transaction."

    def handle(self, *args: Any, **options: Any) -> None:
        delete_all(Session.objects.filter(expire_date__lt=timezone.now()))
