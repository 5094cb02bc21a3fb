"""All at once: nobody has the turn, and every move names its seat.

The position's `turn` is then the first of the seats that are furthest behind, so that None still
means the end. `facing` gives the position as one seat meets it, which is all that a bot, the coach
or a page needs.
"""

from dataclasses import replace

from games.rules.errors import IllegalMove, MalformedMove, gettext_noop
from games.rules.game import require_seat
from games.rules.moves import Move, Resign, Roll, by_seat, is_whole_number
from games.rules.sheet import SheetRules
from games.rules.sheet_position import SheetPosition
from games.rules.tape import Tape


class AllAtOnce(SheetRules):
    hands_out_turns = False
    has_turns = False

    def read_move(self, fields: object) -> Move:
        move = super().read_move(fields)
        assert isinstance(fields, dict)
        seat = fields.get("seat")
        if not is_whole_number(seat):
            raise _no_seat_named()
        return by_seat(move, seat)

    def movers(self, position: SheetPosition) -> tuple[int, ...]:
        if position.turn is None:
            return ()
        left = _boxes_left(position)
        most = max(left.values())
        return tuple(seat for seat in left if most - left[seat] < self.options.together)

    def facing(self, position: SheetPosition, seat: int | None) -> SheetPosition:
        if seat is None or position.turn in (None, seat):
            return position
        return replace(position, turn=seat)

    def play(self, position: SheetPosition, move: Move, tape: Tape) -> SheetPosition:
        if position.turn is None or isinstance(move, Resign):
            return _settled(super().play(position, move, tape))
        if move.seat is None:
            raise _no_seat_named()
        require_seat(position, move.seat)
        if not position.can_take_dice(move.seat):
            raise IllegalMove(gettext_noop("That player has no box left."))
        if isinstance(move, Roll) and move.seat not in self.movers(position):
            raise IllegalMove(gettext_noop("Wait for the others to catch up."))
        return _settled(self._take(position, move.seat, move, tape))

    def _pass(self, position: SheetPosition, seat: int, to: int | None) -> SheetPosition:
        if position.sheets[seat].hand.pencil is None:
            raise IllegalMove(gettext_noop("Choose a box first."))
        return super()._pass(position, seat, None)


def _no_seat_named() -> MalformedMove:
    return MalformedMove(gettext_noop("Say which seat moves, by its number."))


def _boxes_left(position: SheetPosition) -> dict[int, int]:
    """By seat, for those that play on."""
    playing = filter(position.can_take_dice, range(len(position.sheets)))
    return {seat: position.sheets[seat].boxes_left for seat in playing}


def _settled(position: SheetPosition) -> SheetPosition:
    """With `turn` on the seat that is furthest behind."""
    if position.turn is None:
        return position
    left = _boxes_left(position)
    last = max(left, key=left.__getitem__, default=None)
    return position if last == position.turn else replace(position, turn=last)
