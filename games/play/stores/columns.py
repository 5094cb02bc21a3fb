"""Between a table and its rows, both ways."""

from collections.abc import Iterable
from typing import Any

from django.db.models import TextField, Value
from django.db.models.functions import Concat
from django.utils import timezone

from games.models import Game
from games.rules.tape import Tape
from games.table import (
    CONTESTS,
    Holder,
    Seat,
    SeatKind,
    Table,
    Venue,
    read_position,
    write_position,
)
from games.table.changes import Change, Entry
from games.table.deadlines import due_at
from games.table.tempo import read_tempo, write_tempo
from games.table.unnamed import in_readers_language

# Values by the name of their column.
Columns = dict[str, object]

# These have the same name and value in a row as in a table or a seat.
SETTINGS = (
    "auto_turns",
    "hinted",
    "refunded",
    "join_token",
    "watch_token",
    "rematch_id",
    "owner_seat",
    "first_player",
)
ABOUT_A_SEAT = (
    "name",
    "user_id",
    "level",
    "has_moved",
    "removed",
    "by_link",
    "browser",
    "named_at",
    "unanswered",
    "expected",
    "asks_again",
)


def seat_in(row: Any) -> Seat:
    """The seat of one of `seat_rows`."""
    return Seat(
        kind=SeatKind(row.kind),
        borrowed=tuple(row.borrowed.split()),
        left_by=row.left_by_id,
        profile_name=row.profile_name or "",
        deactivated=row.user_id is not None and not row.active,
        present=bool(row.connected),
        **{name: getattr(row, name) for name in ABOUT_A_SEAT},
    )


def seat_columns(seat: Seat) -> Columns:
    return {
        "kind": seat.kind,
        "borrowed": " ".join(seat.borrowed),
        "left_by_id": seat.left_by,
        **{name: getattr(seat, name) for name in ABOUT_A_SEAT},
    }


def result_columns(table: Table, seat: int) -> Columns:
    total, winners = table.rules.totals(table.position)[seat], table.rules.winners(table.position)
    return {"total": total, "won": seat in winners, "unanswered": False}


def table_of_rows(game: Game, rows: Iterable[Any]) -> Table:
    """With the game's `seat_rows`."""
    seats, ended = tuple(map(seat_in, rows)), game.status == Game.Status.CLOSED
    revealed = timezone.now() >= game.closes_at if game.closes_at else ended
    return Table(
        id=game.pk,
        game=game.kind,
        venue=Venue(game.venue),
        position=read_position(game.rules, game.state),
        seats=seats if game.venue == Venue.MY_GAMES else in_readers_language(seats),
        seed_hash=Tape(bytes.fromhex(game.seed)).commitment,
        seed=game.seed if revealed else "",
        version=game.version,
        revision=game.revision,
        waiting_since=game.waiting_since,
        payer_id=game.owner_id if game.venue == Venue.MY_GAMES else None,
        live_only=game.live_only,
        deleted=game.status == Game.Status.DELETED,
        is_lobby=game.is_lobby and game.status == Game.Status.OPEN,
        closes_at=game.closes_at,
        holder=Holder(game.owner_id, game.browser) if game.venue in CONTESTS else None,
        options=game.options,
        sheet=game.design,
        clock=game.clock,
        tempo=read_tempo(game.tempo),
        **{name: getattr(game, name) for name in SETTINGS},
    )


def game_columns(change: Change) -> Columns:
    before, after = change.before, change.after
    columns: Columns = {
        "state": write_position(after.position),
        "version": after.version,
        "revision": after.revision,
        "waiting_since": after.waiting_since,
        "due_at": due_at(after, change.at),
        # None leaves these as they are, so that nearly all moves write the same columns.
        "tempo": write_tempo(after.tempo) if after.tempo != before.tempo else None,
        "nudge_due": None,
    }
    for name in SETTINGS:
        if getattr(after, name) != getattr(before, name):
            columns[name] = getattr(after, name)
    if after.holder and after.holder != before.holder:
        columns |= {"owner_id": after.holder.user_id, "browser": after.holder.browser}
    if change.adds_seats:
        columns["seat_count"] = len(after.seats)
    if after.deleted:
        columns |= {"status": Game.Status.DELETED, "nudge_due": False, "creation_key": ""}
    elif change.closes:
        columns |= {"status": Game.Status.CLOSED, "nudge_due": False}
    elif before.over and not after.over:  # a score pad that is corrected
        columns["status"] = Game.Status.OPEN
    elif before.is_lobby and not after.is_lobby:
        started = {"unstarted": False, "seat_count": len(after.seats), "created_at": change.at}
        columns |= {**started, "nudge_due": True}
    elif change.begins_wait and after.venue == Venue.MY_GAMES:
        columns["nudge_due"] = True
    return columns


def entry_columns(change: Change) -> Columns:
    """For the standings of a contest. Empty unless the change ends a turn."""
    before, after = change.before.position.sheets[0], change.after.position.sheets[0]
    if after.scores == before.scores:
        return {}
    (total,) = change.after.rules.totals(change.after.position)
    return {
        "total": total,
        "turns": after.round - 1,
        "running_totals": Concat("running_totals", Value(f" {total}"), output_field=TextField()),
        "finished": change.after.over,
    }


def move_columns(change: Change, entry: Entry) -> Columns:
    return {
        "game_id": change.after.id,
        "number": change.after.version,
        "key": entry.key,
        "seat": entry.seat,
        "author_id": entry.author_id,
        "data": entry.data,
        "made_at": change.at,
    }
