"""What events do when time passes, a game ends, the ledger is audited or an account goes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Sum
from django.db.models.functions import Coalesce
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_clearing, data_requested
from credits.audit import event_charges_requested
from games.contests.reports import name_taken_down
from games.events import players, rounds
from games.models import Entry, Event, EventEntry, EventPlayer
from games.play.signals import game_closed, time_passed
from games.rules.errors import Refusal
from games.table import Table, Venue


@receiver(time_passed)
def close_overdue_rounds(**_: Any) -> None:
    rounds.close_overdue()


@receiver(game_closed)
def close_a_finished_round(table: Table, **_: Any) -> None:
    def look() -> None:
        if event := Event.objects.filter(players__sheets__entry__game=table.id).first():
            rounds.close_if_all_have_finished(event)

    # Afterwards, since the event's lock comes before a game's, and two may finish at once.
    if table.venue == Venue.EVENT:
        transaction.on_commit(look, robust=True)


@receiver(name_taken_down)
def take_the_players_name_down(entry: Entry, **_: Any) -> None:
    for player in EventPlayer.objects.filter(sheets__entry=entry):
        players.take_name_down(player)


@receiver(event_charges_requested)
def charges(**_: Any) -> Iterable[tuple[int, int, int]]:
    """Someone who has a sheet and was never paid for counts one credit, and so shows as a fault."""
    has_played = Exists(EventEntry.objects.filter(player=OuterRef("pk")))
    started = EventPlayer.objects.filter(has_played) | EventPlayer.objects.exclude(cost=None)
    by_event = started.values_list("event_id", "event__host_id")
    return by_event.annotate(credits=Sum(Coalesce("cost", 1))).iterator()


@receiver(account_clearing)
def clear(user: User, **_: Any) -> Iterator[object]:
    """A host's events end as they stand, and their players keep the results."""
    for event_id in list(
        Event.objects.filter(host=user, ended_at=None).values_list("pk", flat=True)
    ):
        with suppress(Refusal):
            rounds.end(event_id)
        yield event_id
    for player in list(EventPlayer.objects.filter(user=user)):
        with suppress(Refusal):
            players.forget_user(player)
        yield player.pk


@receiver(data_requested)
def export(user: User, **_: Any) -> dict[str, object]:
    hosted = Event.objects.filter(host=user).order_by("pk")
    return {
        "events_hosted": list(
            hosted.values("id", "kind", "sheet", "rounds", "minutes", "created_at", "ended_at")
        ),
        "events_played": [
            {
                "event": place.event_id,
                "name": place.name,
                "state": place.state,
                "rounds": [
                    {"round": number, "game": game_id, "total": total, "accuracy": accuracy}
                    for number, game_id, total, accuracy in place.sheets.order_by(
                        "round"
                    ).values_list("round", "entry__game_id", "entry__total", "accuracy")
                ],
            }
            for place in EventPlayer.objects.filter(user=user).order_by("pk")
        ],
    }
