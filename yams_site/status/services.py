"""The health of what the site leans on. Nothing here waits for another company's server."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

import redis
from django.conf import settings
from django.core import checks
from django.db import connection
from django.template.defaultfilters import filesizeformat
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.mail import mail_stays_here
from accounts.mail_tally import mail_health
from credits.paypal import config, contact
from credits.templatetags.credits import in_utc
from plumbing.waiting import slow_work
from yams_site import disk
from yams_site.backups import notes, shelf
from yams_site.status.findings import Finding, Level

REDIS_SECONDS = 1
# A day, and the hour that may pass before the next look.
DAILY_BACKUP_LATE = timedelta(hours=26)


def database() -> Finding:
    title = _("Database")
    if disk.database_trouble():
        return Finding("bad", title, _("Its disk is full or takes no writes, so nobody can move."))
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_database_size(current_database())")
        else:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        [size] = cursor.fetchone()
    return Finding("good", title, f"{connection.display_name}, {filesizeformat(size)}")


def redis_server() -> Finding:
    if not settings.REDIS_URL:
        return Finding("off", "Redis", _("Not used. One process does not need it."))
    patience = {"socket_connect_timeout": REDIS_SECONDS, "socket_timeout": REDIS_SECONDS}
    try:
        with slow_work(), redis.Redis.from_url(settings.REDIS_URL, retry=None, **patience) as link:
            link.ping()
    except redis.RedisError:
        text = _("It does not answer. Games go on, but moves cross between processes slowly.")
        return Finding("bad", "Redis", text)
    return Finding("good", "Redis", _("It answers."))


def mail() -> Finding:
    health = mail_health()
    level: Level = "off"
    if health.failing:
        level, text = "bad", _("The last mail failed: %(cause)s") % {"cause": health.last_cause}
    elif mail_stays_here():
        text = _("No mail server is set, so mail is only saved in the data folder.")
    elif health.last_sent_at:
        level, text = "good", _("Last sent: %(time)s") % {"time": in_utc(health.last_sent_at)}
    else:
        text = _("Nothing has been sent yet.")
    if not mail_stays_here():
        text = _("%(state)s. It comes from %(address)s.") % {
            "state": text.rstrip("."),
            "address": settings.MAIL_FROM,
        }
    return Finding(
        level, _("Mail"), text, trial=(_("Send a test mail"), reverse("admin:test_mail"))
    )


def paypal() -> Finding:
    if not config.is_configured():
        return Finding("off", "PayPal", _("Not set up, so nobody can buy. You can grant credits."))
    last = contact.last()
    level: Level = "off"
    if last is None:
        text = _("It has not been asked anything lately.")
    elif last.failure:
        level, text = "bad", _("No answer: %(cause)s") % {"cause": last.failure}
    else:
        level, text = "good", _("Last answered: %(time)s") % {"time": in_utc(last.at)}
    title = _("PayPal’s sandbox") if config.is_sandbox() else "PayPal"
    return Finding(level, title, text, trial=(_("Ask PayPal now"), reverse("admin:test_paypal")))


def last_backup_at() -> datetime | None:
    """The folder counts too: a process with another data folder may have filled it."""
    times = [note.at] if (note := notes.SAVED.read()) else []
    if newest := shelf.newest_at(settings.BACKUP_DIR):
        times.append(newest)
    return max(times, default=None)


def backup() -> Finding:
    title, at = _("Last backup"), last_backup_at()
    text = f"{in_utc(at)}." if at else _("None yet.")
    if failure := notes.FAILED.read():
        text += " " + _("The daily backup failed: %(cause)s") % {"cause": failure.text}
        return Finding("bad", title, text)
    kept = {"count": len(shelf.dailies(settings.BACKUP_DIR)), "folder": settings.BACKUP_DIR}
    text += " " + _("Daily backups in %(folder)s: %(count)d.") % kept
    is_recent = at and timezone.now() - at < DAILY_BACKUP_LATE
    return Finding("good" if is_recent else "warning", title, text)


def backup_risks() -> Iterator[Finding]:
    if names := notes.kept_apart():
        text = _(
            "Backups such as %(name)s hold accounts or games that this site lacks. If the data’s "
            "disk is missing, attach it or restore one of them. They stay until you remove them."
        )
        yield Finding("bad", _("Is this the right data?"), text % {"name": names[0]})
    if _backups_share_the_disk():
        text = _(
            "The backups are on the same disk as the data, and would be lost with it. "
            "Set YAMS_BACKUP_DIR to a folder on another disk."
        )
        yield Finding("warning", _("Where the backups are"), text)


def _backups_share_the_disk() -> bool:
    # The folder may be yet to be made.
    nearest = next(
        filter(os.path.exists, [settings.BACKUP_DIR, *settings.BACKUP_DIR.parents]), None
    )
    return bool(nearest and nearest.stat().st_dev == settings.DATA_DIR.stat().st_dev)


def free_bytes() -> dict[str, int]:
    """The room on the disks of the `data` and `backups` folders."""
    free = {}
    for name, folder in folders().items():
        with suppress(OSError):
            free[name] = shutil.disk_usage(folder).free
    return free


def folders() -> dict[str, Path]:
    return {"data": settings.DATA_DIR, "backups": settings.BACKUP_DIR}


def deployment_checks() -> list[checks.CheckMessage]:
    found = checks.run_checks(include_deployment_checks=True)
    return sorted((each for each in found if not each.is_silenced()), key=lambda each: -each.level)
