"""Who may see an event: its host and its players."""

from dataclasses import replace

from credits import ledger
from games.events.drawing import Reader
from games.events.hosting import no_such_event
from games.events.players import place_of
from games.models import Event
from games.seats.blocks import blocked_by, sender_of
from games.table import Who


def reader_of(event_id: int, who: Who, language: str) -> Reader:
    """Raises NoAccess for anyone else."""
    place, user_id = place_of(event_id, who), who.user_id
    reader = Reader(language, place.pk, sender_of(place)) if place else Reader(language)
    if user_id and Event.objects.filter(pk=event_id, host=user_id).exists():
        return replace(reader, is_host=True, balance=ledger.latest(user_id)[1])
    if place is None:
        raise no_such_event()
    return replace(reader, hidden=blocked_by(user_id))
