"""Telling when a move has changed nothing but one seat's dice or pencil, as seven in eight do."""

from typing import NamedTuple

from msgspec.structs import replace

from games.rules.sheet_position import SheetPosition
from games.table import Table
from games.table.authority import awaited_seat


class HandChange(NamedTuple):
    seat: int
    threw: bool
    moved_pencil: bool
    pencilled: tuple[str, ...]  # before and after


def hand_change(before: Table, after: Table) -> HandChange | None:
    was, now = before.position, after.position
    if not isinstance(now, SheetPosition) or (was.turn, was.out) != (now.turn, now.out):
        return None
    changed = [
        seat
        for seat, (old, new) in enumerate(zip(was.sheets, now.sheets, strict=False))
        if old is not new and old != new
    ]
    if len(changed) != 1:
        return None
    (seat,) = changed
    old, new = was.sheets[seat], now.sheets[seat]
    if old.scores != new.scores or not _is_otherwise_the_same(before, after, seat):
        return None
    threw, moved_pencil = old.hand.rolls != new.hand.rolls, old.hand.pencil != new.hand.pencil
    pencilled = tuple(filter(None, (old.hand.pencil, new.hand.pencil)))
    return HandChange(seat, threw, moved_pencil, pencilled)


def _is_otherwise_the_same(before: Table, after: Table, seat: int) -> bool:
    version = before.version + 1
    expected = replace(
        before,
        position=after.position,
        version=version,
        revision=before.revision + 1,
        waiting_since=after.waiting_since,
        tempo=before.tempo.with_seat(seat, moved=version) if before.is_timed else before.tempo,
    )
    return expected == after and awaited_seat(before) == awaited_seat(after)
