"""From what a turn's endings are worth to the options, bots and coach of a sheet game."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from games.bots.arrays import Floats
from games.bots.playbook import Commitment, Option, Plan, Playbook, ranked
from games.bots.sheet.holds import KEEPS, Holds
from games.rules.moves import Choose, Keep, Move, Pass, Roll
from games.rules.sheet import ROLLS, Hand, Scores, Sheet, SheetPosition, SheetRules
from games.rules.tape import Dice, Slots

TOLERANCE = 5e-4
# A turn is looked at once for each of its steps, at many tables at a time.
TURNS_CACHED = 128


@dataclass(frozen=True, slots=True)
class Outlook:
    """One way of seeing a turn on one sheet. Its values leave out the total so far."""

    holds: Holds
    held: Mapping[int, Floats]  # by rolls used: the worth of each handful kept
    entry: Callable[[str, int], float]  # the worth of writing these points in this box

    def keep(self, hand: Hand, slots: Slots) -> float:
        marked = (hand.dice[s] + self.holds.first * (s in hand.first_hand) for s in slots)
        return float(self.held[hand.rolls][self.holds.row(tuple(marked))])


# How a bot sees a sheet.
View = Callable[[Scores], Outlook]


def _sheet_in_play(position: SheetPosition) -> Sheet:
    assert position.turn is not None
    return position.sheets[position.turn]


def _keeps(hand: Hand, outlook: Outlook) -> Iterator[tuple[Slots, float]]:
    """The best way to keep each set of faces, most dice first."""
    alike: dict[Dice, dict[Slots, float]] = {}
    for slots in KEEPS[:-1]:
        faces = tuple(sorted(hand.dice[slot] for slot in slots))
        alike.setdefault(faces, {})[slots] = outlook.keep(hand, slots)
    for ways in reversed(alike.values()):
        top = max(ways.values())
        equal = (slots for slots, value in ways.items() if value >= top - TOLERANCE)
        # Swapping a kept die for its twin would only puzzle whoever watches.
        yield max(equal, key=lambda slots: len(set(slots) & set(hand.kept))), top


class SheetPlaybook(Playbook[SheetPosition]):
    in_points = True
    tolerance = TOLERANCE

    def __init__(self, rules: SheetRules, views: Mapping[str, View]) -> None:
        """The last view is the strongest, and the coach's."""
        self.rules = rules
        self.bots = {level: self._bot(view) for level, view in views.items()}
        *_, self._best_view = views.values()

    @abstractmethod
    def to_come(self, scores: Scores) -> float:
        """The points that best play still adds to a sheet with a box left, between turns."""

    def _bot(self, view: View) -> Callable[[SheetPosition], Plan]:
        def plan(position: SheetPosition) -> Plan:
            sheet = _sheet_in_play(position)
            return self._choices(sheet, view)[0].moves if sheet.hand.rolls else (Roll(),)

        return plan

    def _choices(self, sheet: Sheet, view: View) -> list[Option]:
        hand, outlook, total = sheet.hand, view(sheet.scores), self.rules.total(sheet.scores)
        options = [
            Option((Choose(box), Pass()), total + outlook.entry(box, self.rules.points(box, hand)))
            for box in self.rules.open_boxes(sheet.scores)
        ]
        if hand.rolls < ROLLS:
            options += (
                Option((Keep(slots), Roll()), total + value)
                for slots, value in _keeps(hand, outlook)
            )
        return ranked(options, TOLERANCE)

    def _sheet_value(self, sheet: Sheet) -> float:
        if sheet.hand.rolls:
            return self._choices(sheet, self._best_view)[0].value
        to_come = self.to_come(sheet.scores) if sheet.boxes_left else 0.0
        return self.rules.total(sheet.scores) + to_come

    def is_set(self, position: SheetPosition, move: Move) -> bool:
        hand = _sheet_in_play(position).hand
        return move.box == hand.pencil if isinstance(move, Choose) else move == Keep(hand.kept)

    def expected(self) -> float:
        return self.value(self.rules.start(1), 0)

    def value(self, position: SheetPosition, seat: int) -> float:
        return self._sheet_value(position.sheets[seat])

    def options(self, position: SheetPosition) -> list[Option]:
        sheet = _sheet_in_play(position)
        if sheet.hand.rolls:
            return self._choices(sheet, self._best_view)
        return [Option((Roll(),), self._sheet_value(sheet))]

    def commitment(self, position: SheetPosition, move: Move) -> Commitment | None:
        sheet = _sheet_in_play(position)
        hand, total = sheet.hand, self.rules.total(sheet.scores)
        match move:
            case Roll() if not hand.rolls:
                (played,) = self.options(position)
            case Roll():
                value = self._best_view(sheet.scores).keep(hand, hand.kept)
                played = Option((Keep(hand.kept), Roll()), total + value)
            case Pass() if box := hand.pencil:
                value = self._best_view(sheet.scores).entry(box, self.rules.points(box, hand))
                played = Option((Choose(box), Pass()), total + value)
            case _:
                return None
        return Commitment(sheet.round, hand.dice, played)
