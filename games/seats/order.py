"""Who begins. That is always seat 0, so the seats are turned round, and keep their neighbours.

A bot never begins, because the first throw ends the right to a refund.
"""

from collections.abc import Sequence
from secrets import choice
from typing import Any

from games.rules import Rules
from games.table import Seat, SeatKind

NEXT = "next"  # as the `first` of a rematch


def matters(rules: Rules[Any]) -> bool:
    """All at once nobody begins, and in a race the players throw for the start."""
    return rules.has_turns and rules.turns is not None


def by_lot(rules: Rules[Any], seats: Sequence[Seat]) -> list[Seat]:
    return _from(seats, choice(_people(seats)) if matters(rules) else 0)


def moved_on(rules: Rules[Any], seats: Sequence[Seat]) -> list[Seat]:
    """For the next game, which the next person begins."""
    return led_by_a_person(_from(seats, 1)) if matters(rules) else list(seats)


def led_by_a_person(seats: Sequence[Seat]) -> list[Seat]:
    return _from(seats, min(_people(seats), default=0))


def seat_of(seats: Sequence[Seat], user_id: int | None) -> int:
    return next((number for number, seat in enumerate(seats) if seat.user_id == user_id), 0)


def _people(seats: Sequence[Seat]) -> list[int]:
    return [number for number, seat in enumerate(seats) if seat.kind != SeatKind.BOT]


def _from(seats: Sequence[Seat], first: int) -> list[Seat]:
    return [*seats[first:], *seats[:first]]
