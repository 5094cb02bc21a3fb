"""Reporting the name of an entry. Whoever has been shown the name has been given the address."""

from django.core import signing
from django.db import transaction
from django.dispatch import Signal

from games.contests import challenges, entries
from games.models import Challenge, Entry
from games.table.seat_names import ERASED_NAME

# An admin is taking a name down, which may stand elsewhere too. Carries `entry`.
name_taken_down = Signal()


def _signer() -> signing.Signer:
    return signing.Signer(salt="games.contests.reports", sep=".")


def report_url(entry: Entry) -> str:
    return f"/report/{_signer().sign(str(entry.pk))}/"


def entry_reported(token: str) -> Entry | None:
    try:
        return Entry.objects.filter(pk=_signer().unsign(token), game__isnull=False).first()
    except signing.BadSignature:
        return None


@transaction.atomic
def take_down(entry: Entry) -> None:
    """An admin removes a name. A maker's challenge goes too, since its sheet has names as well."""
    name_taken_down.send(Entry, entry=entry)
    for challenge in Challenge.objects.filter(maker=entry):
        challenges.withdraw(challenge)
    entries.rename(entry, ERASED_NAME)
