"""The cells of a sheet that add its boxes up."""

from collections.abc import Iterator

from games.display.pieces import Group, Part, Piece
from games.display.sheet.layout import SUBTOTALS, Kind, layout_of
from games.rules.design import FACES, Bonus
from games.rules.scoring import Scores, add_up
from games.rules.sheet import SheetRules
from games.rules.tape import SLOTS


class Sum(Part, frozen=True):
    macro = "boxes.sum"
    seat: int
    name: str
    points: int
    span: int = 1


class WayToBonus(Part, frozen=True):
    macro = "boxes.bonus"
    seat: int
    name: str
    points: int
    in_reach: bool
    bonus: Bonus


class Extra(Part, frozen=True):
    """What jokers have earned."""

    macro = "boxes.extra"
    seat: int
    points: int
    coming: int = 0  # from the dice on the table


def way_to_bonus(seat: int, name: str, numbers: Scores, bonus: Bonus) -> WayToBonus:
    points = add_up(numbers)
    faces_left = sum(face for face, score in enumerate(numbers, 1) if score is None)
    return WayToBonus(seat, name, points, points + len(SLOTS) * faces_left >= bonus.at, bonus)


class Sums(Group, frozen=True):
    rules: SheetRules
    seat: int
    scores: Scores
    extra: int

    def pieces(self, language: str) -> Iterator[Piece]:
        rules, seat, total = self.rules, self.seat, self.extra
        lines, bonus = layout_of(rules).sums, rules.design.bonus
        shown = [line for kind, line in lines.items() if kind in SUBTOTALS]
        for number, column in enumerate(rules.columns):
            sums = rules.subtotals(self.scores, column)
            total += sums.total
            for line in shown:
                yield Sum(seat, line.cells[number], line.subtotal(sums))
            if bonus:
                numbers = rules.column_scores(self.scores, column)[: len(FACES)]
                yield way_to_bonus(seat, lines[Kind.BONUS].cells[number], numbers, bonus)
        if Kind.EXTRA in lines:
            yield Extra(seat, self.extra)
        yield Sum(seat, lines[Kind.TOTAL].cells[0], total, span=len(rules.columns))
