"""The one engine of every game with a sheet: up to three rolls, then one box."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from games.rules import moves
from games.rules.design import EXTREMES, FACES, Column, Design, Fill, Needs, Row
from games.rules.errors import IllegalMove, gettext_noop
from games.rules.game import Rules, no_such_move, put, require_seat
from games.rules.moves import Choose, Keep, Move, Pass, Roll
from games.rules.options import IN_TURNS, Options
from games.rules.scoring import Scores, Subtotals, row_points, subtotals
from games.rules.sheet_position import ROLLS, Hand, Inked, Sheet, SheetPosition, worth_keeping
from games.rules.tape import SLOTS, Dice, Slots, Tape, Throw


class Box(NamedTuple):
    name: str
    place: int  # in a seat's scores
    column: Column
    row: Row


class SheetRules(Rules[SheetPosition]):
    position_type = SheetPosition
    readers = {
        "roll": moves.read_roll,
        "keep": moves.read_keep,
        "choose": moves.read_choose,
        "pass": moves.read_pass,
        "resign": moves.read_resign,
    }
    family = "sheet"
    hands_out_turns = True

    def __init__(
        self,
        name: str,
        design: Design,
        kind: str = "",
        seat_counts: range = range(1, 9),
        ways: tuple[str, ...] = ("together", "real_dice"),
        box_names: tuple[str, ...] = (),
    ) -> None:
        super().__init__(IN_TURNS)
        self.name, self.kind, self.design = name, kind or name, design
        self.seat_counts, self.ways, self._in_turns = seat_counts, ways, self
        cells = [(column, row) for column in design.columns for row in design.all_rows]
        # Column by column, each from the top down.
        self.boxes = box_names or tuple(f"{column.id}:{row.id}" for column, row in cells)
        self.box = {name: Box(name, n, *cells[n]) for n, name in enumerate(self.boxes)}

    @classmethod
    def of(cls, plain: "SheetRules", options: Options) -> Self:
        """The same sheet, played in another way."""
        rules = cls(
            plain.name, plain.design, plain.kind, plain.seat_counts, plain.ways, plain.boxes
        )
        rules.options, rules._in_turns = options, plain
        return rules

    @property
    def in_turns(self) -> "SheetRules":
        return self._in_turns

    @property
    def turns(self) -> int:
        return len(self.boxes)

    @cached_property
    def columns(self) -> dict[Column, tuple[Box, ...]]:
        boxes = self.box.values()
        return {c: tuple(box for box in boxes if box.column == c) for c in self.design.columns}

    def column_scores(self, scores: Scores, column: Column) -> Scores:
        boxes = self.columns[column]
        return tuple(scores[boxes[0].place : boxes[-1].place + 1])

    def subtotals(self, scores: Scores, column: Column) -> Subtotals:
        return subtotals(self.design, column, self.column_scores(scores, column))

    def total(self, scores: Scores, extra: int = 0) -> int:
        return extra + _total(self, tuple(scores))

    def pays(self, name: str, counted: Dice, roll: int = 1, joker: bool = False) -> int:
        """What a box pays for the dice that count there."""
        _, _, column, row = self.box[name]
        return row_points(
            row, counted, 1 if column.fill == Fill.FIRST else roll, column.doubles, joker
        )

    def points(self, name: str, hand: Hand, joker: bool = False) -> int:
        counted = hand.dice
        if self.box[name].column.fill == Fill.FIRST:
            counted = tuple([hand.dice[slot] for slot in hand.first_hand])
        return self.pays(name, counted, hand.rolls or 1, joker)

    def points_on(self, sheet: Sheet, name: str) -> int:
        """What a seat's dice would write in one of its boxes."""
        return self.points(name, sheet.hand, self.has_joker(sheet))

    def open_boxes(self, scores: Scores) -> tuple[str, ...]:
        """The boxes that a turn may fill, as far as the order of each column goes."""
        return _open_boxes(self, tuple(scores))

    def choices(self, sheet: Sheet) -> tuple[str, ...]:
        """The open boxes that can be chosen now, which a call or a joker may narrow."""
        if called := self.called(sheet.hand):
            return (called,)
        boxes = self.open_boxes(sheet.scores)
        if self.has_joker(sheet):
            own = tuple(name for name in boxes if self.box[name].row.face == sheet.hand.dice[0])
            return own or tuple(name for name in boxes if not self.box[name].row.face) or boxes
        if sheet.hand.rolls > 1 and self.has_calls:
            return tuple(name for name in boxes if not self.needs_call(name))
        return boxes

    def needs_call(self, name: str | None) -> bool:
        return name is not None and self.box[name].column.fill == Fill.CALLED

    def called(self, hand: Hand) -> str | None:
        """The box that this turn is bound to fill."""
        return hand.pencil if hand.rolls > 1 and self.needs_call(hand.pencil) else None

    def must_call(self, sheet: Sheet) -> bool:
        """Whether another roll would leave the seat with no box to fill."""
        if not self.has_calls or sheet.hand.rolls != 1 or sheet.hand.pencil:
            return False
        return all(map(self.needs_call, self.open_boxes(sheet.scores)))

    def rolls_for_call(self, sheet: Sheet) -> bool:
        """Whether the pencil is on a box still to be rolled for, and so does not end the turn."""
        hand = sheet.hand
        if not hand.pencil or not self.needs_call(hand.pencil):
            return False
        row = self.box[hand.pencil].row
        may_improve = row.face or row.needs in EXTREMES or not self.points(hand.pencil, hand)
        return bool(may_improve) and hand.rolls < ROLLS and len(hand.kept) < len(SLOTS)

    def has_joker(self, sheet: Sheet) -> bool:
        if not self.design.extra_five or not sheet.hand.rolls or len(set(sheet.hand.dice)) > 1:
            return False
        return sheet.scores[self._five] is not None

    def extra_for(self, sheet: Sheet) -> int:
        """What inking these dice earns beside the box."""
        return self.design.extra_five if self.has_joker(sheet) and sheet.scores[self._five] else 0

    @cached_property
    def has_calls(self) -> bool:
        return any(column.fill == Fill.CALLED for column in self.columns)

    @cached_property
    def has_first_hand(self) -> bool:
        return any(column.fill == Fill.FIRST for column in self.columns)

    @cached_property
    def _five(self) -> int:
        return len(FACES) + [row.needs for row in self.design.rows].index(Needs.FIVE)

    def start(self, seats: int) -> SheetPosition:
        return SheetPosition((Sheet((None,) * len(self.boxes)),) * seats, (False,) * seats)

    def totals(self, position: SheetPosition) -> tuple[int, ...]:
        return tuple(self.total(sheet.scores, sheet.extra) for sheet in position.sheets)

    def winners(self, position: SheetPosition) -> tuple[int, ...]:
        if position.turn is not None:
            return ()
        totals = self.totals(position)
        still_in = [seat for seat, out in enumerate(position.out) if not out]
        return tuple(
            seat for seat in still_in if all(totals[seat] >= totals[other] for other in still_in)
        )

    def _take(self, position: SheetPosition, seat: int, move: Move, tape: Tape) -> SheetPosition:
        sheet = position.sheets[seat]
        match move:
            case Roll():
                return self._roll(position, seat, tape)
            case Keep(slots):
                return _with_hand(position, seat, _keep(sheet.hand, slots))
            case Choose(box):
                return _with_hand(position, seat, self._choose(sheet, box))
            case Pass(to):
                return self._pass(position, seat, to)
        raise no_such_move()

    def _choose(self, sheet: Sheet, box: str) -> Hand:
        if box not in self.box:
            raise IllegalMove(gettext_noop("There is no such box."))
        _require_dice(sheet.hand)
        if box not in self.open_boxes(sheet.scores):
            raise IllegalMove(gettext_noop("That box is not open."))
        if box not in self.choices(sheet):
            raise IllegalMove(self._why_not_there(sheet))
        return replace(sheet.hand, pencil=box)

    def _why_not_there(self, sheet: Sheet) -> str:
        if self.has_joker(sheet):
            return gettext_noop(
                "A joker goes in its own number’s box if that is open, and otherwise below the "
                "numbers if it can."
            )
        if self.called(sheet.hand):
            return gettext_noop("You have called another box, and must fill that one.")
        return gettext_noop("That box can be chosen only after the first roll.")

    def _roll(self, position: SheetPosition, seat: int, tape: Tape) -> SheetPosition:
        sheet = position.sheets[seat]
        hand = sheet.hand
        _require_roll_left(hand)
        loose = [slot for slot in SLOTS if slot not in hand.kept]
        if not loose:
            raise IllegalMove(gettext_noop("All five dice are kept. Release one, or choose a box."))
        if self.must_call(sheet):
            raise IllegalMove(gettext_noop("Call a box before you roll again."))
        throw = tape.throw(seat, sheet.round, hand.rolls + 1, loose)
        first_hand = tuple(s for s in hand.first_hand if s in hand.kept) if hand.rolls else SLOTS
        pencil = hand.pencil if self.needs_call(hand.pencil) else None
        rolled = Hand(throw.onto(hand.dice), hand.kept, throw.roll, first_hand, pencil)
        return _with_hand(position, seat, rolled, throw)

    def _pass(self, position: SheetPosition, seat: int, to: int | None) -> SheetPosition:
        sheet = position.sheets[seat]
        box = sheet.hand.pencil
        if box is not None:
            inked = Inked(seat, box, self.points_on(sheet, box), self.extra_for(sheet))
            scores = put(sheet.scores, self.box[box].place, inked.points)
            sheets = put(position.sheets, seat, Sheet(scores, extra=sheet.extra + inked.extra))
            recent = worth_keeping((*position.latest_turns, inked))
            position = replace(position, sheets=sheets, inked=inked, recent=recent)
        following = position.next_seat(seat)
        if following is None:
            return replace(position, turn=None)
        if to is None:
            to = following
        require_seat(position, to)
        if not position.can_take_dice(to):
            raise IllegalMove(gettext_noop("That player has no box left."))
        if to == seat and box is None:
            raise IllegalMove(gettext_noop("Choose a box first."))
        return replace(position, turn=to)

    def _resign(self, position: SheetPosition, seat: int) -> SheetPosition:
        position = replace(position, out=put(position.out, seat, True))
        if position.out.count(False) <= 1:
            return replace(position, turn=None)
        if position.turn == seat:
            return replace(position, turn=position.next_seat(seat))
        return position


@lru_cache(maxsize=4096)  # a table asks this, and the next, many times in each turn
def _total(rules: SheetRules, scores: Scores) -> int:
    return sum(rules.subtotals(scores, column).total for column in rules.columns)


@lru_cache(maxsize=4096)
def _open_boxes(rules: SheetRules, scores: Scores) -> tuple[str, ...]:
    found: list[str] = []
    for column, boxes in rules.columns.items():
        empty = [box.name for box in boxes if scores[box.place] is None]
        found += {Fill.DOWN: empty[:1], Fill.UP: empty[-1:]}.get(column.fill, empty)
    return tuple(found)


def _with_hand(
    at: SheetPosition, seat: int, hand: Hand, throw: Throw | None = None
) -> SheetPosition:
    """Most moves end here, and `replace` would take three times as long."""
    sheets = put(at.sheets, seat, Sheet(at.sheets[seat].scores, hand, at.sheets[seat].extra))
    return SheetPosition(sheets, at.out, at.turn, throw or at.throw, at.inked, at.recent)


def _require_dice(hand: Hand) -> None:
    if not hand.rolls:
        raise IllegalMove(gettext_noop("Roll the dice first."))


def _require_roll_left(hand: Hand) -> None:
    if hand.rolls == ROLLS:
        raise IllegalMove(gettext_noop("All three rolls are used. Choose a box."))


def _keep(hand: Hand, slots: Slots) -> Hand:
    _require_dice(hand)
    _require_roll_left(hand)
    return Hand(hand.dice, slots, hand.rolls, hand.first_hand, hand.pencil)
