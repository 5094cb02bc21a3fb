"""Housekeeping inside `yams serve`. However many processes run, one of them takes each turn."""

import io
import logging
from datetime import timedelta

from django.core.management import CommandError, call_command
from django.utils import timezone

from games.events import coaching
from games.play import timers
from games.reminders import lookout
from games.study import solving
from plumbing.threads import repeat
from yams_site.locks import site_lock
from yams_site.models import PeriodicJob

logger = logging.getLogger(__name__)

INTERVALS = {
    "nudge_games": timedelta(seconds=30),
    "review_games": timedelta(minutes=1),
    "sweep_payments": timedelta(minutes=5),
    "clear_erased": timedelta(seconds=30),
    "clear_unverified": timedelta(hours=1),
    "clear_mail": timedelta(hours=1),
    "tidy_games": timedelta(hours=1),
    "clearsessions": timedelta(hours=1),
    "daily_backup": timedelta(hours=1),
}
ARGUMENTS = {"daily_backup": ["--apart"]}
# After a start every job is due, unless it ran a moment ago: a crash may have left work behind.
FIRST_DELAY = timedelta(seconds=10)
RETRY_SECONDS = 30


def start() -> None:
    """A thread for each job, so that a slow PayPal does not delay the games."""
    timers.start()
    lookout.start()
    solving.start()
    coaching.start()
    for command, interval in INTERVALS.items():
        _keep_running(command, interval)


def take_turn(command: str, interval: timedelta) -> bool:
    """Runs the command unless it is running, or began within the interval. Says whether it ran."""
    with site_lock(command, wait=False) as held:
        if not held or _time_left(command, interval) > timedelta():
            return False
        PeriodicJob.objects.update_or_create(
            command=command, defaults={"started_at": timezone.now()}
        )
        try:
            call_command(command, *ARGUMENTS.get(command, []), stdout=io.StringIO())
        except CommandError as error:
            logger.error("%s failed: %s", command, error)
        except (Exception, SystemExit):
            logger.exception("%s failed", command)
        return True


def _time_left(command: str, interval: timedelta) -> timedelta:
    job = PeriodicJob.objects.filter(command=command).first()
    # A time far ahead comes from a wrong clock, and must not stop the job.
    if job is None or job.started_at > timezone.now() + interval:
        return timedelta()
    return job.started_at + interval - timezone.now()


def _keep_running(command: str, interval: timedelta) -> None:
    least_gap = FIRST_DELAY

    def step() -> float:
        nonlocal least_gap
        take_turn(command, least_gap)
        least_gap = interval
        return max(_time_left(command, interval), FIRST_DELAY).total_seconds()

    repeat(command, step, RETRY_SECONDS, first=FIRST_DELAY.total_seconds())
