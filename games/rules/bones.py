"""Bones: two seats push their luck in a race to 1,000."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from games.rules import moves
from games.rules.errors import IllegalMove, gettext_noop
from games.rules.game import Rules, no_such_move, put
from games.rules.moves import Bank, Keep, Move, Roll
from games.rules.tape import SLOTS, UNROLLED, Dice, Slots, Tape, Throw

GOAL = 1000
LOW_STRAIGHT, HIGH_STRAIGHT = [1, 2, 3, 4, 5], [2, 3, 4, 5, 6]
TANK = 930
TANK_ROUNDS = 3
TRAP = 555
OPENING = 70
HISTORY_LENGTH = 8
SINGLE_POINTS = {1: 10, 5: 5}
ALIKE_FACTOR = {3: 10, 4: 20, 5: 40}


class Event(StrEnum):
    TIE = "tie"
    BEGINS = "begins"
    TROUSERS = "trousers"
    ALL_FIVE = "all-five"
    BUST = "bust"
    BANK = "bank"
    TRAP = "555"
    KICK = "kick"
    TANK = "tank"
    FALL = "fall"
    WIN = "win"


@dataclass(frozen=True, slots=True)
class Standing:
    total: int = 0
    opened: bool = False
    tank_rounds: int = 0  # rounds left on the tank; 0 when not on it
    rounds: int = 0  # rounds played

    @property
    def least_bank(self) -> int:
        return OPENING if self.tank_rounds or not self.opened else 0


@dataclass(frozen=True, slots=True)
class Round:
    dice: Dice = UNROLLED
    thrown: Slots = ()  # the latest throw; the other dice are set aside
    kept: Slots = ()
    singles: bool = False
    stake: int = 0  # the points of earlier throws
    rolls: int = 0

    def faces(self, slots: Slots) -> Dice:
        return tuple(self.dice[slot] for slot in slots)

    @property
    def selection(self) -> int:
        """What the kept dice are worth; 0 unless they all score."""
        return points(self.faces(self.kept), self.singles)

    @property
    def trousers(self) -> bool:
        return is_trousers(self.faces(self.thrown))


@dataclass(frozen=True, slots=True)
class PastRound:
    seat: int
    points: int  # banked, or lost in the bust
    total: int
    events: tuple[Event, ...]
    last_throw: Dice


@dataclass(frozen=True, slots=True)
class BonesPosition:
    standings: tuple[Standing, ...] = (Standing(), Standing())
    out: tuple[bool, ...] = (False, False)
    turn: int | None = 0
    starter: int | None = None  # None during the throw for the start
    start_faces: Dice = (0, 0)
    start_attempt: int = 1
    round: Round = field(default_factory=Round)
    throw: Throw | None = None
    events: tuple[Event, ...] = ()  # what the latest roll or bank brought about
    history: tuple[PastRound, ...] = ()  # the latest rounds, oldest first


def points(dice: Dice, singles: bool = False) -> int:
    """The best value of dice from one throw, or 0 unless every one of them scores."""
    if not singles and sorted(dice) == LOW_STRAIGHT:
        return 100
    if not singles and sorted(dice) == HIGH_STRAIGHT:
        return 200
    total = 0
    for face in set(dice):
        count = dice.count(face)
        if count in ALIKE_FACTOR and not singles:
            total += (10 if face == 1 else face) * ALIKE_FACTOR[count]
        elif face in SINGLE_POINTS:
            total += count * SINGLE_POINTS[face]
        else:
            return 0
    return total


def scoring_faces(dice: Dice) -> set[int]:
    """The faces of a throw that can be part of a selection that scores."""
    if points(dice):
        return set(dice)
    return {face for face in dice if face in SINGLE_POINTS or dice.count(face) in ALIKE_FACTOR}


def is_trousers(dice: Dice) -> bool:
    return len(dice) == 2 and dice[0] == dice[1]


def after_bank(
    mine: Standing, theirs: Standing, banked: int
) -> tuple[Standing, Standing, tuple[Event, ...]]:
    """Both standings after a bank that is allowed, and what it brought about."""
    mine = replace(mine, total=mine.total + banked, opened=True)
    if mine.tank_rounds:
        return mine, theirs, (Event.BANK, Event.WIN)
    if mine.total >= TANK:
        return replace(mine, total=TANK, tank_rounds=TANK_ROUNDS), theirs, (Event.BANK, Event.TANK)
    if mine.total == TRAP:
        return replace(mine, total=0), theirs, (Event.BANK, Event.TRAP)
    if mine.total == theirs.total:
        return mine, replace(theirs, total=0), (Event.BANK, Event.KICK)
    return mine, theirs, (Event.BANK,)


def after_bust(mine: Standing) -> tuple[Standing, tuple[Event, ...]]:
    if mine.tank_rounds == 1:
        return Standing(rounds=mine.rounds), (Event.BUST, Event.FALL)
    return replace(mine, tank_rounds=max(mine.tank_rounds - 1, 0)), (Event.BUST,)


class Bones(Rules[BonesPosition]):
    name = kind = "bones"
    family = "bones"
    seat_counts = range(2, 3)
    goal = GOAL
    position_type = BonesPosition
    readers = {
        "roll": moves.read_roll,
        "keep": moves.read_keep_with_singles,
        "bank": moves.read_bank,
        "resign": moves.read_resign,
    }

    def start(self, seats: int) -> BonesPosition:
        return BonesPosition()

    def totals(self, position: BonesPosition) -> tuple[int, ...]:
        return tuple(standing.total for standing in position.standings)

    def winners(self, position: BonesPosition) -> tuple[int, ...]:
        return tuple(
            seat
            for seat, standing in enumerate(position.standings)
            if standing.total >= GOAL or position.out[1 - seat]
        )

    def _resign(self, position: BonesPosition, seat: int) -> BonesPosition:
        return replace(position, out=put(position.out, seat, True), turn=None)

    def _take(self, position: BonesPosition, seat: int, move: Move, tape: Tape) -> BonesPosition:
        match move:
            case Roll() if position.starter is None:
                return _throw_for_start(position, seat, tape)
            case Roll():
                return _roll(position, seat, tape)
            case Keep(slots, singles):
                return replace(position, round=_keep(position.round, slots, singles))
            case Bank():
                return _bank(position, seat)
        raise no_such_move()


def _throw_for_start(position: BonesPosition, seat: int, tape: Tape) -> BonesPosition:
    throw = tape.throw(seat, 0, position.start_attempt, [0])
    (face,) = throw.faces
    if seat == 0:
        return replace(position, throw=throw, start_faces=(face, 0), turn=1, events=())
    faces = (position.start_faces[0], face)
    position = replace(position, throw=throw, start_faces=faces)
    if faces[0] == faces[1]:
        return replace(position, turn=0, start_attempt=throw.roll + 1, events=(Event.TIE,))
    starter = faces.index(max(faces))
    return replace(position, turn=starter, starter=starter, events=(Event.BEGINS,))


def _require_throw(round_: Round) -> None:
    if not round_.thrown:
        raise IllegalMove(gettext_noop("Roll the dice first."))


def _require_selection(round_: Round) -> None:
    if not round_.kept:
        raise IllegalMove(gettext_noop("Keep at least one die that scores."))
    if not round_.selection:
        raise IllegalMove(gettext_noop("Every kept die must score."))


def _keep(round_: Round, slots: Slots, singles: bool) -> Round:
    _require_throw(round_)
    if not set(slots) <= set(round_.thrown):
        raise IllegalMove(gettext_noop("That die is already set aside."))
    return replace(round_, kept=slots, singles=singles)


def _roll(position: BonesPosition, seat: int, tape: Tape) -> BonesPosition:
    before = position.round
    if before.kept or (before.thrown and not before.trousers):
        _require_selection(before)
    loose = tuple(slot for slot in before.thrown if slot not in before.kept)
    events = (Event.ALL_FIVE,) if before.thrown and not loose else ()
    mine = position.standings[seat]
    throw = tape.throw(seat, mine.rounds + 1, before.rolls + 1, loose or SLOTS)
    stake = before.stake + before.selection
    round_ = Round(throw.onto(before.dice), throw.slots, stake=stake, rolls=throw.roll)
    position = replace(position, round=round_, throw=throw, events=events)
    if round_.trousers:
        return replace(position, events=(Event.TROUSERS,))
    if scoring_faces(throw.faces):
        return position
    mine, ending = after_bust(mine)
    return _end_round(position, seat, mine, position.standings[1 - seat], stake, ending)


def _bank(position: BonesPosition, seat: int) -> BonesPosition:
    _require_throw(position.round)
    _require_selection(position.round)
    banked = position.round.stake + position.round.selection
    mine = position.standings[seat]
    if banked < mine.least_bank:
        raise IllegalMove(
            gettext_noop("70 to win from the tank: %(missing)d to go.")
            if mine.tank_rounds
            else gettext_noop("70 to open: %(missing)d to go."),
            missing=OPENING - banked,
        )
    mine, theirs, events = after_bank(mine, position.standings[1 - seat], banked)
    return _end_round(position, seat, mine, theirs, banked, events)


def _end_round(
    position: BonesPosition,
    seat: int,
    mine: Standing,
    theirs: Standing,
    round_points: int,
    events: tuple[Event, ...],
) -> BonesPosition:
    mine = replace(mine, rounds=mine.rounds + 1)
    last_throw = position.round.faces(position.round.thrown)
    past = PastRound(seat, round_points, mine.total, events, last_throw)
    return replace(
        position,
        standings=(mine, theirs) if seat == 0 else (theirs, mine),
        turn=None if Event.WIN in events else 1 - seat,
        round=Round(),
        events=events,
        history=(*position.history, past)[-HISTORY_LENGTH:],
    )


BONES = Bones()
