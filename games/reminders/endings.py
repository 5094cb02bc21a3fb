"""A game's end is news to whoever was not at the table for it."""

from games.models import Game, Move, Told
from games.models.connection import open_connections
from games.reminders import waits
from games.reminders.transports import TRANSPORTS
from games.table import Table


def note_ending(table: Table) -> None:
    """Those who saw it count as told, since they may well have left by the time notices go out."""
    if not (seats := waits.awaited(table)):
        return
    pages = list(open_connections().filter(game_id=table.id, hidden=False))
    users = {page.user_id for page in pages} | set(
        Move.objects.filter(game_id=table.id, number=table.version).values_list("author", flat=True)
    )
    users, browsers = users - {None}, {page.browser for page in pages} - {""}
    saw_it = [
        seat
        for seat in seats
        if table.seats[seat].user_id in users or table.seats[seat].browser in browsers
    ]
    if saw_it == seats:
        return
    Told.objects.bulk_create(
        (
            Told(
                game_id=table.id, seat=seat, transport=name, wait=waits.wait_of(table, seat).number
            )
            for seat in saw_it
            for name in TRANSPORTS
        ),
        update_conflicts=True,
        update_fields=["wait"],
        unique_fields=["game", "seat", "transport"],
    )
    Game.objects.filter(pk=table.id).update(nudge_due=True)
