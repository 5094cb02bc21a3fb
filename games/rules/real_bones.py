"""Bones with real dice: people write what each round banked, and the rules do the rest.

A box is a seat's round, `R1` onwards. Totals are worked out from the first round each time, so a
correction also undoes a kick that should not have been.
"""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from games.rules import moves
from games.rules.bones import BONES, GOAL, Event, Standing, after_bank, after_bust
from games.rules.errors import IllegalMove, gettext_noop
from games.rules.game import Rules, no_such_move, put, require_seat
from games.rules.moves import Move, Write
from games.rules.options import Options
from games.rules.tape import Tape

POINTS = range(0, 10_000, 5)


class Written(NamedTuple):
    seat: int
    points: int
    totals: tuple[int, ...]  # of both seats, after it
    event: Event  # the last that it brought about


@dataclass(frozen=True, slots=True)
class RealBonesPosition:
    rounds: tuple[int, ...] = ()  # the points, as the two seats took turns
    starter: int = 0
    out: tuple[bool, ...] = (False, False)
    turn: int | None = 0
    throw: None = None

    def place_of(self, seat: int, round_: int) -> int:
        return 2 * (round_ - 1) + (bool(self.rounds) and seat != self.starter)

    def counted(self) -> list[Written]:
        """The rounds up to the winning one, which a correction may have brought forward."""
        standings: tuple[Standing, ...] = (Standing(), Standing())
        found = []
        for place, points in enumerate(self.rounds):
            seat = (self.starter + place) % 2
            mine, theirs = standings[seat], standings[1 - seat]
            if points and points >= mine.least_bank:
                mine, theirs, events = after_bank(mine, theirs, points)
            else:
                mine, events = after_bust(mine)
            standings = (theirs, mine) if seat else (mine, theirs)
            found.append(Written(seat, points, tuple(s.total for s in standings), events[-1]))
            if Event.WIN in events:
                break
        return found


class RealBones(Rules[RealBonesPosition]):
    name = kind = family = BONES.name
    seat_counts = BONES.seat_counts
    goal = GOAL
    position_type = RealBonesPosition
    readers = {"write": moves.read_write, "resign": moves.read_resign}
    has_turns = False
    has_record = False

    def start(self, seats: int) -> RealBonesPosition:
        return RealBonesPosition()

    def totals(self, position: RealBonesPosition) -> tuple[int, ...]:
        return position.counted()[-1].totals if position.rounds else (0, 0)

    def winners(self, position: RealBonesPosition) -> tuple[int, ...]:
        totals = enumerate(self.totals(position))
        by_points = tuple(seat for seat, total in totals if total >= GOAL)
        return (position.out.index(False),) if any(position.out) else by_points

    def _resign(self, position: RealBonesPosition, seat: int) -> RealBonesPosition:
        return replace(position, out=put(position.out, seat, True), turn=None)

    def _take(
        self, position: RealBonesPosition, seat: int, move: Move, tape: Tape
    ) -> RealBonesPosition:
        if not isinstance(move, Write):
            raise no_such_move()
        require_seat(position, move.seat)
        if not re.fullmatch("R[1-9][0-9]{0,4}", move.box):
            raise IllegalMove(gettext_noop("There is no such box."))
        rounds = self._written(position, position.place_of(move.seat, int(move.box[1:])), move)
        starter = position.starter if position.rounds else move.seat
        position = replace(position, rounds=rounds, starter=starter)
        return replace(position, turn=None if self.winners(position) else 0)

    def _written(self, position: RealBonesPosition, place: int, move: Write) -> tuple[int, ...]:
        count = len(position.counted())
        if move.points is None:
            if place != count - 1:
                raise IllegalMove(gettext_noop("Only the last round can be rubbed out."))
            return position.rounds[:place]
        if move.points not in POINTS:
            raise IllegalMove(
                gettext_noop("A round pays a multiple of 5, from 0 to %(most)d."), most=POINTS[-1]
            )
        if place > count or (place == count and self.winners(position)):
            raise IllegalMove(gettext_noop("That box is not open."))
        return put(position.rounds, place, move.points)


REAL_BONES = RealBones(Options(real_dice=True))
