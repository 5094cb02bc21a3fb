"""From what a turn's endings are worth to the options, bots and coach of a sheet game."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from games.bots.playbook import Bot, Commitment, Option, Plan, Playbook, ranked
from games.bots.sheet.endgame import Endgame
from games.bots.sheet.holds import KEEPS
from games.bots.sheet.outlook import TURNS_CACHED, Outlook, View
from games.rules.moves import Choose, Keep, Move, Pass, Roll
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheet_position import ROLLS, Hand, Sheet, SheetPosition
from games.rules.tape import Dice, Slots

TOLERANCE = 5e-4
# The best level as it plays alone on a sheet: for its total, whatever the others have.
SOLO = "solo"


def _sheet_in_play(position: SheetPosition) -> Sheet:
    assert position.turn is not None
    return position.sheets[position.turn]


@cache
def alike_keeps(twins: Dice) -> list[list[Slots]]:
    """The ways to keep each set of faces, most dice first. `twins` numbers equal dice alike."""
    alike: dict[Dice, list[Slots]] = {}
    for slots in KEEPS[:-1]:
        alike.setdefault(tuple(sorted(twins[slot] for slot in slots)), []).append(slots)
    return [*reversed(alike.values())]


def _keeps(hand: Hand, outlook: Outlook) -> Iterator[tuple[Slots, float]]:
    """The best way to keep each set of faces, most dice first."""
    values = outlook.keeps(hand)
    for ways in alike_keeps(tuple(map(hand.dice.index, hand.dice))):
        if len(ways) == 1:
            yield ways[0], values[ways[0]]
            continue
        top = max(values[slots] for slots in ways)
        equal = (slots for slots in ways if values[slots] >= top - TOLERANCE)
        # Swapping a kept die for its twin would only puzzle whoever watches.
        yield max(equal, key=lambda slots: len(set(slots) & set(hand.kept))), top


class SheetPlaybook(Playbook[SheetPosition]):
    in_points = True
    tolerance = TOLERANCE

    def __init__(
        self, rules: SheetRules, views: Mapping[str, View], endgame: Endgame | None = None
    ) -> None:
        """The last view is the strongest, and the coach's. With an endgame its bot plays to win."""
        self.rules = rules
        self._plan = lru_cache(ROLLS * TURNS_CACHED)(self._find_plan)
        self.bots = bots = {level: self._bot(view) for level, view in views.items()}
        *_, (best, self._best_view) = views.items()
        if endgame:
            self.yardsticks = {SOLO: bots[best]}
            self.plays_to_win = best
            bots[best] = self._winning_bot(endgame)

    @abstractmethod
    def to_come(self, scores: Scores) -> float:
        """The points that best play still adds to a sheet with a box left, between turns."""

    def _bot(self, view: View) -> Bot[SheetPosition]:
        return lambda position: self._plan(_sheet_in_play(position), view)

    def _winning_bot(self, endgame: Endgame) -> Bot[SheetPosition]:
        def plan(position: SheetPosition) -> Plan:
            sheet = _sheet_in_play(position)
            if outlook := endgame.outlook(position):
                return self._choices(sheet, outlook)[0].moves
            return self._plan(sheet, self._best_view)

        return plan

    def _find_plan(self, sheet: Sheet, view: View) -> Plan:
        return self._choices(sheet, view(sheet.scores))[0].moves if sheet.hand.rolls else (Roll(),)

    def _choices(self, sheet: Sheet, outlook: Outlook) -> list[Option]:
        hand, total = sheet.hand, self.rules.total(sheet.scores)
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
            return self._choices(sheet, self._best_view(sheet.scores))[0].value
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
            return self._choices(sheet, self._best_view(sheet.scores))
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
