"""The cells of a sheet. Each is a part, so that a move sends only those that it changes."""

from collections.abc import Iterator
from functools import lru_cache

from games.display.pieces import Group, Part, Piece
from games.display.sheet.sums import Extra
from games.display.sheet.words import box_title, words_for
from games.rules.scoring import Scores
from games.rules.sheet import Box, SheetRules
from games.rules.sheet_position import Hand, Sheet
from games.rules.tape import Dice, Slots


class Blank(Part, frozen=True):
    macro = "boxes.blank"
    seat: int
    box: str
    is_open: bool


class Ink(Part, frozen=True):
    macro = "boxes.ink"
    seat: int
    box: str
    points: int
    latest: bool
    borrowed: bool
    marked: bool = False  # by the stand-in


class Offer(Part, frozen=True):
    """An open box of the seat that has the dice."""

    macro = "boxes.offer"
    seat: int
    box: str
    title: str
    points: int | None  # None before the first roll
    pencilled: bool
    enabled: bool
    named: int | None = None  # the seat, where a move must name it
    calls: bool = False  # choosing it and rolling on would call it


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
    seat: int
    scores: Scores
    dice: Dice
    rolls: int
    first_hand: Slots
    called: str | None
    enabled: bool

    def pieces(self, language: str) -> list[Piece]:
        rules, seat, enabled = self.rules, self.seat, self.enabled
        named, title = None if rules.has_turns else seat, words_for(language, rules.design).box
        worth, closed = _worth(
            rules, self.scores, self.dice, self.rolls, self.first_hand, self.called
        )
        offered: list[Piece] = [
            Offer(seat, box.name, title(box), points, False, enabled, named, calls)
            for box, points, calls in worth
        ]
        return offered + [Blank(seat, box, False) for box in closed]


@lru_cache(maxsize=1)  # for those who look on, just after the player
def _worth(
    rules: SheetRules, scores: Scores, dice: Dice, rolls: int, first_hand: Slots, called: str | None
) -> tuple[list[tuple[Box, int | None, bool]], list[str]]:
    """The boxes that can be chosen, and the open ones that a call or a joker has closed."""
    sheet = Sheet(scores, Hand(dice, (), rolls, first_hand, called))
    choices, joker = rules.choices(sheet), rules.has_joker(sheet)
    worth = [
        (
            rules.box[name],
            rules.points(name, sheet.hand, joker) if rolls else None,
            rules.has_calls and rules.needs_call(name),
        )
        for name in choices
    ]
    may_close = joker or rules.has_calls
    return worth, [
        name for name in rules.open_boxes(scores) if name not in choices
    ] if may_close else []


def offers(
    language: str, rules: SheetRules, seat: int, sheet: Sheet, may_play: bool
) -> Iterator[Piece]:
    """What is drawn over the sheet of the seat that has the dice."""
    hand = sheet.hand
    enabled, called = may_play and hand.rolls > 0, rules.called(hand)
    # Neither a kept die nor the pencil changes what the boxes pay.
    yield Pays(rules, seat, sheet.scores, hand.dice, hand.rolls, hand.first_hand, called, enabled)
    if box := hand.pencil:
        title, points = box_title(rules, language, box), rules.points_on(sheet, box)
        named = None if rules.has_turns else seat
        yield Offer(seat, box, title, points, True, enabled, named, rules.needs_call(box))
    if rules.design.extra_five:
        yield Extra(seat, sheet.extra, rules.extra_for(sheet))
