"""Clearing the contests that nobody will come back for, as the Privacy Policy promises."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.casual.tidying import IDLE_GAME
from games.contests import day_ranks, entries
from games.models import Contest, Entry
from games.table import Venue
from plumbing.pacing import delete_all, giving_way

CLOSED_CHALLENGE = timedelta(days=60)


def clear_old() -> None:
    """After the idle games. A daily keeps its seed and its counts, which name nobody."""
    now = timezone.now()
    waiting = Entry.objects.filter(contest=OuterRef("pk"), awaits_count=True)
    unsettled = Contest.objects.filter(Exists(waiting), day__isnull=False, closes_at__lt=now)
    for daily in giving_way(list(unsettled)):
        day_ranks.settle(daily)
    delete_all(Entry.objects.filter(game=None, contest__day__lt=(now - IDLE_GAME).date()))
    old = Contest.objects.filter(venue=Venue.CHALLENGE, closes_at__lt=now - CLOSED_CHALLENGE)
    for contest in giving_way(list(old)):
        entries.delete_contest(contest)
