"""Real dice: people throw their own, and write what they scored. There is no tape and no turn.

The position's `turn` is only some seat with a box left, so that None still means the end.
"""

from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement

from games.rules import moves
from games.rules.errors import IllegalMove, gettext_noop
from games.rules.game import no_such_move, put, require_seat
from games.rules.lemon import Lemon
from games.rules.moves import Move, Write
from games.rules.quick import QuickYams
from games.rules.sheet import Hand, Inked, Scores, Sheet, SheetPosition, SheetRules
from games.rules.tape import SLOTS, Dice, Tape
from games.rules.yams import Yams


class RealDice(SheetRules):
    readers = {"write": moves.read_write, "resign": moves.read_resign}
    hands_out_turns = False
    has_turns = False

    def box_above(self, box: str) -> str:
        """The box that must be filled before this one, or "" if there is none."""
        is_free = box in self.open_boxes((None,) * len(self.boxes))
        return "" if is_free else self.boxes[self.boxes.index(box) - 1]

    def _take(self, position: SheetPosition, seat: int, move: Move, tape: Tape) -> SheetPosition:
        if not isinstance(move, Write):
            raise no_such_move()
        require_seat(position, move.seat)
        if move.box not in self.boxes:
            raise IllegalMove(gettext_noop("There is no such box."))
        scores = position.sheets[move.seat].scores
        if move.points is None:
            self._check_rubbing_out(scores, move.box)
        else:
            self._check_writing(scores, move.box, move.points)
        sheet = Sheet(put(scores, self.boxes.index(move.box), move.points))
        inked = None if move.points is None else Inked(move.seat, move.box, move.points)
        position = replace(position, sheets=put(position.sheets, move.seat, sheet), inked=inked)
        return replace(position, turn=position.next_seat(move.seat))

    def _check_writing(self, scores: Scores, box: str, points: int) -> None:
        if points not in ways_to_score(self, box):
            raise IllegalMove(gettext_noop("No dice pay that in this box."))
        if scores[self.boxes.index(box)] is None and box not in self.open_boxes(scores):
            raise IllegalMove(gettext_noop("That box is not open."))

    def _check_rubbing_out(self, scores: Scores, box: str) -> None:
        filled = [each for each, score in zip(self.boxes, scores, strict=True) if score is not None]
        if box not in filled:
            raise IllegalMove(gettext_noop("That box is empty already."))
        if box in map(self.box_above, filled):
            raise IllegalMove(gettext_noop("Rub out the box below it first."))


@cache
def ways_to_score(rules: SheetRules, box: str) -> dict[int, tuple[Dice, ...]]:
    """All that a box can pay, from 0 up, each with the sets of dice that count towards it."""

    def pays(dice: Dice) -> int:
        return rules.points(box, Hand(dice, first_hand=SLOTS[: len(dice)]))

    ways: dict[int, set[Dice]] = {0: set()}
    for dice in combinations_with_replacement(range(1, 7), len(SLOTS)):
        if points := pays(dice):
            counted = dice
            for slot in reversed(SLOTS):
                fewer = (*counted[:slot], *counted[slot + 1 :])
                counted = fewer if pays(fewer) == points else counted
            ways.setdefault(points, set()).add(counted)
    return {points: tuple(sorted(ways[points])) for points in sorted(ways)}


class YamsOnPad(RealDice, Yams):
    pass


class QuickYamsOnPad(RealDice, QuickYams):
    pass


class LemonOnPad(RealDice, Lemon):
    pass
