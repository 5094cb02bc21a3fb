"""Real dice: people throw their own, and write what they scored. There is no tape and no turn.

The position's `turn` is only some seat with a box left, so that None still means the end.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement, compress, product

from games.rules import moves
from games.rules.design import FACES, Fill
from games.rules.errors import IllegalMove, gettext_noop
from games.rules.game import no_such_move, put, require_seat
from games.rules.moves import Move, Resign, Write
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheet_position import ROLLS, Inked, Sheet, SheetPosition
from games.rules.tape import SLOTS, Dice, Tape

# Written as a box is, on a sheet with jokers. It holds the seat's extra points so far.
EXTRA = "extra"


class RealDice(SheetRules):
    readers = {"write": moves.read_write, "resign": moves.read_resign}
    hands_out_turns = False
    has_turns = False

    @property
    def extras(self) -> range:
        """All that `EXTRA` can hold, or nothing on a sheet without jokers."""
        each = self.design.extra_five
        return range(0, each * self.turns, each) if each else range(0)

    def box_before(self, name: str) -> str:
        """The box that must be filled before this one, or "" if there is none."""
        box = self.box[name]
        step = {Fill.DOWN: -1, Fill.UP: 1}.get(box.column.fill)
        column = self.columns[box.column]
        return next((each.name for each in column if step == each.place - box.place), "")

    def with_another_seat(self, position: SheetPosition) -> SheetPosition:
        sheets = (*position.sheets, *self.start(1).sheets)
        return replace(position, sheets=sheets, out=(*position.out, False), turn=len(position.out))

    def moves_to(self, position: SheetPosition) -> Iterator[Move]:
        """Moves that lead from blank sheets to these, and end the game no sooner than the last."""
        sheets, seats = position.sheets, range(len(position.sheets))
        gone = sorted(compress(seats, position.out), key=lambda seat: sheets[seat].boxes_left)
        last = [gone.pop()] if is_abandoned(position) else []
        for seat in (*gone, *(seat for seat in seats if seat not in gone)):
            if sheets[seat].extra:
                yield Write(seat, EXTRA, sheets[seat].extra)
            for column, boxes in self.columns.items():
                for box in boxes[:: -1 if column.fill == Fill.UP else 1]:
                    if (points := sheets[seat].scores[box.place]) is not None:
                        yield Write(seat, box.name, points)
            if seat in gone:
                yield Resign(seat)
        yield from map(Resign, last)

    def _take(self, position: SheetPosition, seat: int, move: Move, tape: Tape) -> SheetPosition:
        if not isinstance(move, Write):
            raise no_such_move()
        require_seat(position, move.seat)
        sheet = self._written(position.sheets[move.seat], move.box, move.points)
        if is_abandoned(position) and sheet.boxes_left != position.sheets[move.seat].boxes_left:
            raise IllegalMove(gettext_noop("The game is over."))
        is_inked = move.points is not None and move.box in self.box
        inked = Inked(move.seat, move.box, move.points or 0) if is_inked else None
        position = replace(position, sheets=put(position.sheets, move.seat, sheet), inked=inked)
        turn = None if is_abandoned(position) else position.next_seat(move.seat)
        return replace(position, turn=turn)

    def _written(self, sheet: Sheet, box: str, points: int | None) -> Sheet:
        if box == EXTRA and self.extras:
            if points is None or points not in self.extras:
                raise IllegalMove(gettext_noop("No number of jokers pays that."))
            return replace(sheet, extra=points)
        if box not in self.box:
            raise IllegalMove(gettext_noop("There is no such box."))
        if points is None:
            self._check_rubbing_out(sheet.scores, box)
        else:
            self._check_writing(sheet.scores, box, points)
        return replace(sheet, scores=put(sheet.scores, self.box[box].place, points))

    def _check_writing(self, scores: Scores, box: str, points: int) -> None:
        if points not in ways_to_score(self, box):
            raise IllegalMove(gettext_noop("No dice pay that in this box."))
        if scores[self.box[box].place] is None and box not in self.open_boxes(scores):
            raise IllegalMove(gettext_noop("That box is not open."))

    def _check_rubbing_out(self, scores: Scores, box: str) -> None:
        filled = [each for each, score in zip(self.boxes, scores, strict=True) if score is not None]
        if box not in filled:
            raise IllegalMove(gettext_noop("That box is empty already."))
        if box not in map(self.box_before, filled):
            return
        if self.box[box].column.fill == Fill.UP:
            raise IllegalMove(gettext_noop("Rub out the box above it first."))
        raise IllegalMove(gettext_noop("Rub out the box below it first."))


def is_abandoned(position: SheetPosition) -> bool:
    """Ended by people leaving. What is written can still be corrected, and no more."""
    return any(position.out) and position.out.count(False) <= 1


@lru_cache(maxsize=2048)
def ways_to_score(rules: SheetRules, box: str) -> dict[int, tuple[Dice, ...]]:
    """All that a box can pay, from 0 up, each with the sets of dice that count towards it."""
    _, _, column, row = rules.box[box]
    sizes = range(1, len(SLOTS) + 1) if column.fill == Fill.FIRST else [len(SLOTS)]
    rolls = range(1, ROLLS + 1) if row.goes_by_roll else [1]
    ways: dict[int, set[Dice]] = {0: set()}
    for size, roll in product(sizes, rolls):
        for dice in combinations_with_replacement(FACES, size):
            is_joker = bool(rules.design.extra_five) and len(set(dice)) == 1
            if points := rules.pays(box, dice, roll):
                counted = dice
                for slot in reversed(range(size)):
                    fewer = (*counted[:slot], *counted[slot + 1 :])
                    counted = fewer if rules.pays(box, fewer, roll) == points else counted
                ways.setdefault(points, set()).add(counted)
            elif is_joker:
                ways.setdefault(rules.pays(box, dice, roll, joker=True), {dice})
    return {points: tuple(sorted(ways[points])) for points in sorted(ways)}
