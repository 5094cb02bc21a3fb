"""The cells of a sheet. Each is a part, so that a move sends only those that it changes."""

from collections.abc import Iterator
from functools import lru_cache

from games.bots.sheet.upper import BONUS, BONUS_TARGET
from games.display.pieces import Group, Part, Piece
from games.display.sheet.turn import BoxTitle
from games.rules.scoring import Scores, add_up
from games.rules.sheet import SheetRules
from games.rules.sheet_position import Hand, Sheet
from games.rules.tape import SLOTS, UNROLLED, Dice, Slots


class Blank(Part, frozen=True):
    macro = "sheet.blank"
    seat: int
    box: str
    is_open: bool


class Ink(Part, frozen=True):
    macro = "sheet.ink"
    seat: int
    box: str
    points: int
    latest: bool
    borrowed: bool
    marked: bool = False  # by the stand-in


class Offer(Part, frozen=True):
    """An open box of the seat that has the dice."""

    macro = "sheet.offer"
    seat: int
    box: str
    title: str
    points: int | None  # None before the first roll
    pencilled: bool
    enabled: bool
    named: int | None = None  # the seat, where a move must name it


class Sum(Part, frozen=True):
    macro = "sheet.sum"
    seat: int
    name: str
    points: int
    span: int = 1


class Bonus(Part, frozen=True):
    """The way to the bonus in one column."""

    macro = "sheet.bonus"
    seat: int
    name: str
    points: int
    in_reach: bool

    target = BONUS_TARGET
    reward = BONUS


def bonus(seat: int, name: str, upper: Scores) -> Bonus:
    """`upper` is the column's boxes from Ones to Sixes."""
    points = add_up(upper)
    faces_left = sum(face for face, score in enumerate(upper, 1) if score is None)
    return Bonus(seat, name, points, points + len(SLOTS) * faces_left >= BONUS_TARGET)


class Written(Group, frozen=True):
    """A seat's boxes, as they stand between its turns."""

    rules: SheetRules
    seat: int
    scores: Scores
    latest: str  # the box that the seat filled last
    borrowed: tuple[str, ...]
    marked: tuple[str, ...] = ()

    def pieces(self, language: str) -> Iterator[Piece]:
        open_boxes = self.rules.open_boxes(self.scores)
        for box, score in zip(self.rules.boxes, self.scores, strict=True):
            if score is None:
                yield Blank(self.seat, box, box in open_boxes)
            else:
                notes = box == self.latest, box in self.borrowed, box in self.marked
                yield Ink(self.seat, box, score, *notes)


class Pays(Group, frozen=True):
    """The open boxes of the seat that has the dice, each with what it would pay."""

    rules: SheetRules
    box_title: BoxTitle
    seat: int
    scores: Scores
    dice: Dice
    first_hand: Slots
    enabled: bool

    def pieces(self, language: str) -> list[Offer]:
        named = None if self.rules.has_turns else self.seat
        seat, title, enabled = self.seat, self.box_title, self.enabled
        return [
            Offer(seat, box, title(language, box), points, False, enabled, named)
            for box, points in _worth(self.rules, self.scores, self.dice, self.first_hand)
        ]


@lru_cache(maxsize=1)  # for those who look on, just after the player
def _worth(
    rules: SheetRules, scores: Scores, dice: Dice, first_hand: Slots
) -> list[tuple[str, int | None]]:
    hand = Hand(dice, first_hand=first_hand)
    is_rolled = dice != UNROLLED
    return [
        (box, rules.points(box, hand) if is_rolled else None) for box in rules.open_boxes(scores)
    ]


def offers(
    language: str,
    rules: SheetRules,
    box_title: BoxTitle,
    seat: int,
    sheet: Sheet,
    may_play: bool,
) -> Iterator[Piece]:
    """What is drawn over the sheet of the seat that has the dice."""
    hand = sheet.hand
    enabled = may_play and hand.rolls > 0
    # Neither a kept die nor the pencil changes what the boxes pay.
    yield Pays(rules, box_title, seat, sheet.scores, hand.dice, hand.first_hand, enabled)
    if box := hand.pencil:
        points, named = rules.points(box, hand), None if rules.has_turns else seat
        yield Offer(seat, box, box_title(language, box), points, True, enabled, named)
