"""What every game offers to the rest of the site."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from games.rules.errors import IllegalMove, MalformedMove, gettext_noop
from games.rules.moves import Fields, Move, Resign
from games.rules.options import IN_TURNS, Options
from games.rules.tape import Tape, Throw


class Position(Protocol):
    """All that the players can know. It never holds the seed."""

    @property
    def turn(self) -> int | None:
        """The seat that has the dice, or None once the game is over."""

    @property
    def out(self) -> tuple[bool, ...]:
        """For each seat, whether it has resigned."""

    @property
    def throw(self) -> Throw | None:
        """The latest throw of the game."""


P = TypeVar("P", bound=Position)


class Rules(ABC, Generic[P]):
    name: str
    # What its results are kept under: the same for any two games that play alike.
    kind: str
    # The options that it can be played with.
    ways: tuple[str, ...] = ()
    seat_counts: range
    position_type: type[P]
    readers: Mapping[str, Callable[[Fields], Move]]
    # Games of one family throw their dice in the same order, which is all that a dice check needs.
    family: str
    # Whether a turn ends by someone giving the dice on.
    hands_out_turns = False
    # The total that ends a game which has no set number of turns.
    goal: int | None = None
    # Whether one seat has the dice. If not, a position's `turn` only tells that the game goes on.
    has_turns = True
    # Whether the record's format has a place for it.
    has_record = True

    def __init__(self, options: Options = IN_TURNS) -> None:
        self.options = options

    @property
    def in_turns(self) -> "Rules[P]":
        """The same game with no option."""
        return self

    @property
    def turns(self) -> int | None:
        """How many turns each seat has, unless the play decides that."""
        return None

    @abstractmethod
    def start(self, seats: int) -> P: ...

    @abstractmethod
    def totals(self, position: P) -> tuple[int, ...]: ...

    @abstractmethod
    def winners(self, position: P) -> tuple[int, ...]:
        """The winning seats; none while the game goes on."""

    @abstractmethod
    def _resign(self, position: P, seat: int) -> P: ...

    @abstractmethod
    def _take(self, position: P, seat: int, move: Move, tape: Tape) -> P:
        """Play a move of the seat that has the dice."""

    def movers(self, position: P) -> tuple[int, ...]:
        """The seats that can play now."""
        return () if position.turn is None else (position.turn,)

    def facing(self, position: P, seat: int | None) -> P:
        """The position as a seat meets it: where nobody has the turn, as if it had."""
        return position

    def read_move(self, fields: object) -> Move:
        """Turn parsed JSON into one of this game's moves."""
        if isinstance(fields, dict):
            name = fields.get("move")
            if isinstance(name, str) and name in self.readers:
                return self.readers[name](fields)
        raise no_such_move()

    def play(self, position: P, move: Move, tape: Tape) -> P:
        if position.turn is None:
            raise IllegalMove(gettext_noop("The game is over."))
        if not isinstance(move, Resign):
            return self._take(position, position.turn, move, tape)
        require_seat(position, move.seat)
        return self._resign(position, move.seat)


def no_such_move() -> MalformedMove:
    return MalformedMove(gettext_noop("This game has no such move."))


def require_seat(position: Position, seat: int) -> None:
    """Refuse a number that names no seat still in the game."""
    if seat not in range(len(position.out)):
        raise IllegalMove(gettext_noop("There is no such seat."))
    if position.out[seat]:
        raise IllegalMove(gettext_noop("That player has resigned."))


T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


@dataclass(frozen=True, slots=True)
class State:
    """A position together with the tape that deals its dice."""

    rules: Rules[Any]
    tape: Tape
    position: Position


def start(rules: Rules[Any], seed: bytes, seats: int) -> State:
    return State(rules, Tape(seed), rules.start(seats))


def play(state: State, move: Move) -> State:
    """The state after a move. Raises a Refusal that a player can read."""
    return State(state.rules, state.tape, state.rules.play(state.position, move, state.tape))
