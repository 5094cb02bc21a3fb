"""The accuracy of each finished sheet of a closed round, worked out on a thread of its own."""

import logging
import random
from contextlib import suppress
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games import bots
from games.models import Event, EventEntry
from games.play.stores.database import GameStore
from games.rules.record import RefusedMove
from games.study import solving
from games.study.reviewer import verdict_of
from games.table.refusals import NoAccess
from plumbing.pacing import giving_way
from plumbing.threads import repeat

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 2
RETRY_SECONDS = 10
# A family's own sheet may be in line to be solved. After this long, there is no prize for accuracy.
PATIENCE = timedelta(minutes=30)


def start() -> None:
    repeat("event coach", review_waiting, RETRY_SECONDS)


def review_waiting() -> float:
    """Returns the seconds until it is worth looking again."""
    waiting = EventEntry.objects.filter(awaits_coach=True)
    for event in list(Event.objects.filter(pk__in=waiting.values("player__event"))):
        own = waiting.filter(player__event=event)
        sheets = list(own.values_list("pk", "entry__game_id"))
        random.shuffle(sheets)  # so that several processes share the work
        book = bots.playbook(event.rules)
        if book.awaits_solving and timezone.now() - event.changed_at < PATIENCE:
            if design := event.listing.sheet:
                solving.ask_for(design, event.host)
            continue
        for pk, game_id in giving_way(sheets):
            if own.filter(pk=pk).exists():
                with suppress(CoachIsBusy):
                    accuracy = _accuracy(game_id) if book.exact and game_id else None
                    EventEntry.objects.filter(pk=pk).update(awaits_coach=False, accuracy=accuracy)
        Event.objects.filter(pk=event.pk).update(revision=F("revision") + 1)
    return LOOK_EVERY_SECONDS


class CoachIsBusy(Exception):
    pass


def _accuracy(game_id: int) -> int | None:
    store = GameStore(game_id)
    try:
        verdict = verdict_of(store, store.load())
    except NoAccess:  # it went with its account
        return None
    except RefusedMove as fault:
        logger.error("The log of game %d breaks the rules at %s", game_id, fault)
        return None
    if verdict is None:
        raise CoachIsBusy
    return verdict.seats[0].accuracy
