"""How mail has fared, for the status page and the metrics. It names no recipient."""

import logging
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import F, Max, Sum
from django.utils import timezone

from accounts.mail_faults import in_words
from accounts.models import MailDay

logger = logging.getLogger(__name__)

RECENT = timedelta(days=7)
ADDRESS = re.compile(r"[^\s<>\"]+@[\w.-]+")


@dataclass(frozen=True)
class MailHealth:
    recent_failures: int
    last_sent_at: datetime | None
    last_failed_at: datetime | None
    last_cause: str

    @property
    def failing(self) -> bool:
        """Whether the latest attempt failed."""
        sent, failed = self.last_sent_at, self.last_failed_at
        return failed is not None and (sent is None or sent < failed)


def record_sent() -> None:
    _record(sent=F("sent") + 1, last_sent_at=timezone.now())


def record_failure(error: Exception) -> None:
    cause = "".join(filter(str.isprintable, f"{type(error).__name__}: {error}"[:1000]))
    _record(
        failed=F("failed") + 1,
        last_failed_at=timezone.now(),
        last_cause=ADDRESS.sub("…", cause)[:200],
    )


def mail_health() -> MailHealth:
    recent = MailDay.objects.filter(day__gt=timezone.now().date() - RECENT)
    failure = MailDay.objects.filter(failed__gt=0).order_by("day").last()
    return MailHealth(
        recent_failures=recent.aggregate(count=Sum("failed", default=0))["count"],
        last_sent_at=MailDay.objects.aggregate(at=Max("last_sent_at"))["at"],
        last_failed_at=failure.last_failed_at if failure else None,
        last_cause=in_words(failure.last_cause) if failure else "",
    )


def mail_totals() -> tuple[int, int]:
    """How many mails have ever left, and how many failed, in all processes."""
    totals = MailDay.objects.aggregate(left=Sum("sent", default=0), lost=Sum("failed", default=0))
    return totals["left"], totals["lost"]


def _record(**changes: Any) -> None:
    today = timezone.now().date()
    try:
        with transaction.atomic():
            MailDay.objects.bulk_create([MailDay(day=today)], ignore_conflicts=True)
            MailDay.objects.filter(day=today).update(**changes)
    except DatabaseError as error:  # the sender must still learn whether the mail left
        logger.warning("A mail could not be counted: %s", error)
