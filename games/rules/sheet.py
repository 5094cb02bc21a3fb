"""The turn that Yams and Lemon Dice share: up to three rolls, then one box."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace

from games.rules import moves
from games.rules.errors import IllegalMove, gettext_noop
from games.rules.game import Rules, no_such_move, put, require_seat
from games.rules.moves import Choose, Keep, Move, Pass, Roll
from games.rules.tape import SLOTS, UNROLLED, Dice, Slots, Tape, Throw

ROLLS = 3
BONUS_TARGET = 63
BONUS = 50
RECENT_TURNS = 6

# One entry for each box, in the game's order: its points, or None while it is open.
Scores = tuple[int | None, ...]


@dataclass(frozen=True, slots=True)
class Hand:
    """A seat's turn in progress. It stays with the seat while the turn is parked."""

    dice: Dice = UNROLLED
    kept: Slots = ()
    rolls: int = 0
    first_hand: Slots = ()  # the dice still showing the turn's first throw
    pencil: str | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    scores: Scores
    hand: Hand = field(default_factory=Hand)

    @property
    def boxes_left(self) -> int:
        return self.scores.count(None)

    @property
    def round(self) -> int:
        return len(self.scores) - self.boxes_left + 1


@dataclass(frozen=True, slots=True)
class Inked:
    seat: int
    box: str
    points: int


@dataclass(frozen=True, slots=True)
class SheetPosition:
    sheets: tuple[Sheet, ...]
    out: tuple[bool, ...]
    turn: int | None = 0
    throw: Throw | None = None
    inked: Inked | None = None  # the latest box filled
    # For people to follow the game. It decides nothing, and release 1.0 does not keep it.
    recent: tuple[Inked, ...] = field(default=(), compare=False)

    @property
    def latest_turns(self) -> tuple[Inked, ...]:
        """The last few boxes filled, and each seat's own last, oldest first."""
        if self.inked is None or self.recent[-1:] == (self.inked,):
            return self.recent
        return (self.inked,)

    def can_take_dice(self, seat: int) -> bool:
        return not self.out[seat] and self.sheets[seat].boxes_left > 0

    def next_seat(self, after: int) -> int | None:
        """The next seat with a box left, coming round to `after` itself last."""
        seats = range(len(self.sheets))
        order = (*seats[after + 1 :], *seats[: after + 1])
        return next(filter(self.can_take_dice, order), None)


def upper_bonus(upper_sum: int) -> int:
    return BONUS if upper_sum >= BONUS_TARGET else 0


def add_up(scores: Scores) -> int:
    return sum(filter(None, scores))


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
    boxes: tuple[str, ...]

    @property
    def turns(self) -> int:
        return len(self.boxes)

    @abstractmethod
    def points(self, box: str, hand: Hand) -> int:
        """What the hand pays in a box."""

    @abstractmethod
    def total(self, scores: Scores) -> int: ...

    def open_boxes(self, scores: Scores) -> tuple[str, ...]:
        """The boxes that may be chosen now."""
        return tuple([box for index, box in enumerate(self.boxes) if scores[index] is None])

    def start(self, seats: int) -> SheetPosition:
        return SheetPosition((Sheet((None,) * len(self.boxes)),) * seats, (False,) * seats)

    def totals(self, position: SheetPosition) -> tuple[int, ...]:
        return tuple(self.total(sheet.scores) for sheet in position.sheets)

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
                return _roll(position, seat, tape)
            case Keep(slots):
                return _with_hand(position, seat, _keep(sheet.hand, slots))
            case Choose(box):
                return _with_hand(position, seat, self._choose(sheet, box))
            case Pass(to):
                return self._pass(position, seat, to)
        raise no_such_move()

    def _choose(self, sheet: Sheet, box: str) -> Hand:
        if box not in self.boxes:
            raise IllegalMove(gettext_noop("There is no such box."))
        _require_dice(sheet.hand)
        if box not in self.open_boxes(sheet.scores):
            raise IllegalMove(gettext_noop("That box is not open."))
        return replace(sheet.hand, pencil=box)

    def _pass(self, position: SheetPosition, seat: int, to: int | None) -> SheetPosition:
        sheet = position.sheets[seat]
        box = sheet.hand.pencil
        if box is not None:
            points = self.points(box, sheet.hand)
            filled = Sheet(put(sheet.scores, self.boxes.index(box), points))
            sheets, inked = put(position.sheets, seat, filled), Inked(seat, box, points)
            recent = _worth_keeping((*position.latest_turns, inked))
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


def _worth_keeping(turns: tuple[Inked, ...]) -> tuple[Inked, ...]:
    last_of = {inked.seat: inked for inked in turns}
    older = (inked for inked in turns[:-RECENT_TURNS] if last_of[inked.seat] is inked)
    return (*older, *turns[-RECENT_TURNS:])


def _with_hand(position: SheetPosition, seat: int, hand: Hand) -> SheetPosition:
    sheet = Sheet(position.sheets[seat].scores, hand)
    return replace(position, sheets=put(position.sheets, seat, sheet))


def _require_dice(hand: Hand) -> None:
    if not hand.rolls:
        raise IllegalMove(gettext_noop("Roll the dice first."))


def _require_roll_left(hand: Hand) -> None:
    if hand.rolls == ROLLS:
        raise IllegalMove(gettext_noop("All three rolls are used. Choose a box."))


def _keep(hand: Hand, slots: Slots) -> Hand:
    _require_dice(hand)
    _require_roll_left(hand)
    return replace(hand, kept=slots)


def _roll(position: SheetPosition, seat: int, tape: Tape) -> SheetPosition:
    sheet = position.sheets[seat]
    hand = sheet.hand
    _require_roll_left(hand)
    loose = [slot for slot in SLOTS if slot not in hand.kept]
    if not loose:
        raise IllegalMove(gettext_noop("All five dice are kept. Release one, or choose a box."))
    throw = tape.throw(seat, sheet.round, hand.rolls + 1, loose)
    first_hand = tuple(s for s in hand.first_hand if s in hand.kept) if hand.rolls else SLOTS
    rolled = Hand(throw.onto(hand.dice), hand.kept, throw.roll, first_hand)
    return replace(_with_hand(position, seat, rolled), throw=throw)
