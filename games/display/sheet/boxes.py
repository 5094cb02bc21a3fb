"""The cells of a sheet. Each is a part, so that a move sends only those that it changes."""

from collections.abc import Iterable, Iterator

from games.display.pieces import Group, Part, Piece
from games.display.sheet.sums import Extra
from games.display.sheet.turn import hand_at, rules_of, sheet_at
from games.display.sheet.words import box_title
from games.display.view import View
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.table import Table, once_per_table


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
    rules: SheetRules
    seat: int
    box: str
    points: int | None  # None before the first roll
    pencilled: bool
    enabled: bool

    def title(self, language: str) -> str:
        return box_title(self.rules, language, self.box)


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


@once_per_table
def _worth(table: Table) -> dict[str, int | None]:
    """The boxes that can be chosen, with what they would pay."""
    rules, sheet = rules_of(table), sheet_at(table)
    hand, joker = sheet.hand, rules.has_joker(sheet)
    return {b: rules.points(b, hand, joker) if hand.rolls else None for b in rules.choices(sheet)}


def offers(view: View) -> list[Piece]:
    """What is drawn over the sheet of the seat that has the dice."""
    rules, seat, sheet = rules_of(view.table), view.table.position.turn, sheet_at(view.table)
    worth = _worth(view.table)
    pieces = _offered(view, worth.items())
    if rules.has_calls or rules.design.extra_five:  # a call or a joker may have closed some
        pieces += [Blank(seat, b, False) for b in rules.open_boxes(sheet.scores) if b not in worth]
    if rules.design.extra_five:
        pieces.append(Extra(seat, sheet.extra, rules.extra_for(sheet)))
    return pieces


def pencil_moves(view: View, boxes: Iterable[str]) -> list[Piece]:
    """Neither a kept die nor the pencil changes what the other boxes pay."""
    rules, sheet = rules_of(view.table), sheet_at(view.table)
    return _offered(view, [(box, rules.points_on(sheet, box)) for box in boxes])


def _offered(view: View, worth: Iterable[tuple[str, int | None]]) -> list[Piece]:
    rules, seat, hand = rules_of(view.table), view.table.position.turn, hand_at(view.table)
    enabled = view.may_play and hand.rolls > 0
    return [Offer(rules, seat, box, points, box == hand.pencil, enabled) for box, points in worth]
