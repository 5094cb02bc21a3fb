"""From what a turn's endings are worth to the options, bots and coach of a sheet game."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache

from games.bots.playbook import BEGINNER, Bot, Commitment, Option, Plan, Playbook, ranked
from games.bots.sheet.beginner import beginner
from games.bots.sheet.endgame import Endgame
from games.bots.sheet.holds import KEEPS
from games.bots.sheet.outlook import TURNS_CACHED, Outlook, View
from games.bots.sheet.plans import roll_on, sheet_in_play
from games.rules.moves import Choose, Keep, Move, Pass, Roll
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheet_position import ROLLS, Hand, Sheet, SheetPosition
from games.rules.tape import SLOTS, Dice, Slots

TOLERANCE = 5e-4
# The best level as it plays alone on a sheet: for its total, whatever the others have.
SOLO = "solo"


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
        self,
        rules: SheetRules,
        views: Mapping[str, View],
        to_come: Callable[[Scores], float],
        endgame: Endgame | None = None,
        coach: View | None = None,
    ) -> None:
        """The last view is the strongest, and by default the coach's.

        With an endgame its bot plays to win. `to_come` gives the points that best play still adds
        to a sheet with a box left, between turns.
        """
        self.rules, self.to_come = rules, to_come
        self._plan = lru_cache(ROLLS * TURNS_CACHED)(self._find_plan)
        bots = {level: self._bot(view) for level, view in views.items()}
        *_, (best, strongest) = views.items()
        self.best_view = coach or strongest
        self.yardsticks = {SOLO: bots[best]}
        if endgame:
            self.plays_to_win = best
            bots[best] = self._winning_bot(endgame)
        self.bots = {BEGINNER: lambda position: beginner(rules, sheet_in_play(position)), **bots}

    def _bot(self, view: View) -> Bot[SheetPosition]:
        return lambda position: self._plan(sheet_in_play(position), view)

    def _winning_bot(self, endgame: Endgame) -> Bot[SheetPosition]:
        def plan(position: SheetPosition) -> Plan:
            sheet = sheet_in_play(position)
            if outlook := endgame.outlook(position):
                return self._choices(sheet, outlook)[0].moves
            return self._plan(sheet, self.best_view)

        return plan

    def _find_plan(self, sheet: Sheet, view: View) -> Plan:
        if not sheet.hand.rolls:
            return (Roll(),)
        outlook, pencil = view(sheet.scores), sheet.hand.pencil
        if pencil is not None and self.rules.needs_call(pencil):
            # A bot stands by a call, its own or that of the player whom it covers for.
            options = [self._inking(sheet, outlook, pencil), *self._rolling(sheet, outlook, pencil)]
            return ranked(options, TOLERANCE)[0].moves
        return self._choices(sheet, outlook)[0].moves

    def _total(self, sheet: Sheet) -> int:
        return self.rules.total(sheet.scores, sheet.extra)

    def _inking(self, sheet: Sheet, outlook: Outlook, box: str) -> Option:
        """Like `_rolling`, its value leaves out the total so far."""
        worth = outlook.entry(box, self.rules.points_on(sheet, box))
        return Option((Choose(box), Pass()), worth + self.rules.extra_for(sheet))

    def _rolling(self, sheet: Sheet, outlook: Outlook, call: str | None = None) -> list[Option]:
        """Each way to roll on, with that box called or with none."""
        if sheet.hand.rolls == ROLLS:
            return []
        keeps = _keeps(sheet.hand, outlook.calls[call] if call else outlook)
        return [Option(roll_on(sheet.hand, slots, call), value) for slots, value in keeps]

    def _choices(self, sheet: Sheet, outlook: Outlook) -> list[Option]:
        rules, hand, boxes = self.rules, sheet.hand, self.rules.choices(sheet)
        options = [self._inking(sheet, outlook, box) for box in boxes]
        if free := next((box for box in boxes if not rules.needs_call(box)), None):
            # Only another pencil rubs out one that would become a call.
            rubbing = (Choose(free),) if rules.needs_call(hand.pencil) else ()
            rolling = self._rolling(sheet, outlook)
            options += (Option(rubbing + each.moves, each.value) for each in rolling)
        for box in filter(rules.needs_call, boxes):
            rolling = self._rolling(sheet, outlook, box)
            # Every keep for every call would be hundreds of options, nearly all of them absurd.
            options += ranked(rolling, TOLERANCE)[:1] if len(boxes) > 1 else rolling
        total = self._total(sheet)
        return ranked((Option(each.moves, total + each.value) for each in options), TOLERANCE)

    def _sheet_value(self, sheet: Sheet) -> float:
        if sheet.hand.rolls:
            return self._choices(sheet, self.best_view(sheet.scores))[0].value
        return self._total(sheet) + (self.to_come(sheet.scores) if sheet.boxes_left else 0.0)

    def obvious(self, position: SheetPosition) -> Iterator[Plan]:
        sheet = sheet_in_play(position)
        dice = sheet.hand.dice
        face = max(dice, key=lambda face: (dice.count(face), face))
        alike = tuple(slot for slot, die in enumerate(dice) if die == face)
        if sheet.hand.rolls < ROLLS and alike != SLOTS and not self.rules.must_call(sheet):
            yield roll_on(sheet.hand, alike)
        yield from super().obvious(position)

    def is_set(self, position: SheetPosition, move: Move) -> bool:
        hand = sheet_in_play(position).hand
        return move.box == hand.pencil if isinstance(move, Choose) else move == Keep(hand.kept)

    def expected(self) -> float:
        return self.value(self.rules.start(1), 0)

    def value(self, position: SheetPosition, seat: int) -> float:
        return self._sheet_value(position.sheets[seat])

    def options(self, position: SheetPosition) -> list[Option]:
        sheet = sheet_in_play(position)
        if sheet.hand.rolls:
            return self._choices(sheet, self.best_view(sheet.scores))
        return [Option((Roll(),), self._sheet_value(sheet))]

    def commitment(self, position: SheetPosition, move: Move) -> Commitment | None:
        sheet = sheet_in_play(position)
        hand, total = sheet.hand, self._total(sheet)
        match move:
            case Roll() if not hand.rolls:
                (played,) = self.options(position)
            case Roll():
                outlook = self.best_view(sheet.scores)
                call = hand.pencil if self.rules.needs_call(hand.pencil) else None
                value = (outlook.calls[call] if call else outlook).keep(hand, hand.kept)
                played = Option(roll_on(hand, hand.kept, call), total + value)
            case Pass() if box := hand.pencil:
                inking = self._inking(sheet, self.best_view(sheet.scores), box)
                played = Option(inking.moves, total + inking.value)
            case _:
                return None
        return Commitment(sheet.round, hand.dice, played)
