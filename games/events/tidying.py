"""Clearing what is left of events, as the Privacy Policy promises."""

from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from games.casual.tidying import IDLE_GAME, delete_games
from games.events import rounds
from games.events.hosting import changing
from games.models import Entry, Event, EventPlayer, Game, Screen, Sitting
from games.table.refusals import NoAccess
from games.table.seat_names import ERASED_NAME
from plumbing.pacing import giving_way

# Long enough to print the code well before the day, or to play a round each week.
ABANDONED_AFTER = timedelta(days=30)


def tidy() -> None:
    now = timezone.now()
    abandoned = Event.objects.filter(ended_at=None, changed_at__lt=now - ABANDONED_AFTER)
    for event_id in giving_way(list(abandoned.values_list("pk", flat=True))):
        with suppress(NoAccess):  # its host was quicker
            rounds.end(event_id)
    old = Event.objects.filter(is_tidied=False, ended_at__lt=now - IDLE_GAME)
    for event_id in giving_way(list(old.values_list("pk", flat=True))):
        _keep_only_results(event_id)


def _keep_only_results(event_id: int) -> None:
    sheets = Entry.objects.filter(in_event__player__event=event_id)
    delete_games(Game.objects.filter(entry__in=sheets))
    with changing(event_id) as event:
        Sitting.objects.filter(entry__in=sheets).delete()
        Screen.objects.filter(event=event).delete()
        event.players.update(browser="")
        sheets.filter(in_event__player__state=EventPlayer.State.OUT).update(name=ERASED_NAME)
        event.players.filter(state=EventPlayer.State.OUT).update(name=ERASED_NAME)
        event.is_tidied = True
