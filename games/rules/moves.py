"""The moves of every game, and their JSON form."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeGuard

from games.rules.errors import MalformedMove, gettext_noop
from games.rules.tape import SLOTS, Slots

NO_SEAT = -1

Fields = Mapping[str, object]


@dataclass(frozen=True, slots=True)
class TurnMove:
    """A part of a turn. It names its seat only where nobody has the dice."""

    seat: int | None = field(default=None, kw_only=True, repr=False)


@dataclass(frozen=True, slots=True)
class Roll(TurnMove):
    pass


@dataclass(frozen=True, slots=True)
class Keep(TurnMove):
    slots: Slots
    singles: bool = False


@dataclass(frozen=True, slots=True)
class Choose(TurnMove):
    box: str


@dataclass(frozen=True, slots=True)
class Pass(TurnMove):
    to: int | None = None


@dataclass(frozen=True, slots=True)
class Bank(TurnMove):
    pass


@dataclass(frozen=True, slots=True)
class Resign:
    seat: int


@dataclass(frozen=True, slots=True)
class Write:
    seat: int
    box: str
    points: int | None  # None rubs the box out


Move = Roll | Keep | Choose | Pass | Bank | Resign | Write


def by_seat(move: Move, seat: int | None) -> Move:
    return replace(move, seat=seat) if isinstance(move, TurnMove) else move


def is_whole_number(value: object) -> TypeGuard[int]:
    # isinstance would let true and false through.
    return type(value) is int


def read_roll(fields: Fields) -> Roll:
    return Roll()


def read_bank(fields: Fields) -> Bank:
    return Bank()


def read_keep(fields: Fields) -> Keep:
    slots = fields.get("slots")
    if not isinstance(slots, list):
        raise MalformedMove(gettext_noop("Say which dice to keep, as a list of slots."))
    if not all(is_whole_number(slot) and slot in SLOTS for slot in slots):
        raise MalformedMove(gettext_noop("There is no such die: the slots are 0 to 4."))
    if len(set(slots)) < len(slots):
        raise MalformedMove(gettext_noop("A die is named twice."))
    return Keep(tuple(sorted(slots)))


def read_keep_with_singles(fields: Fields) -> Keep:
    singles = fields.get("singles", False)
    if not isinstance(singles, bool):
        raise MalformedMove(gettext_noop("“singles” must be true or false."))
    return Keep(read_keep(fields).slots, singles)


def read_choose(fields: Fields) -> Choose:
    box = fields.get("box")
    if not isinstance(box, str):
        raise MalformedMove(gettext_noop("Say which box to choose."))
    return Choose(box)


def read_pass(fields: Fields) -> Pass:
    to = fields.get("to")
    # A game's last pass ignores its target, so a senseless one is for the position to judge.
    return Pass(to if to is None or is_whole_number(to) else NO_SEAT)


def read_resign(fields: Fields) -> Resign:
    seat = fields.get("seat")
    if not is_whole_number(seat):
        raise MalformedMove(gettext_noop("Say which seat resigns, by its number."))
    return Resign(seat)


def read_write(fields: Fields) -> Write:
    seat, points = fields.get("seat"), fields.get("points", "")
    if not is_whole_number(seat):
        raise MalformedMove(gettext_noop("Say which seat moves, by its number."))
    if points is not None and not is_whole_number(points):
        raise MalformedMove(gettext_noop("Give the points as a whole number, or null to rub out."))
    return Write(seat, read_choose(fields).box, points)


def write_move(move: Move) -> dict[str, object]:
    """The move as it stands in a record."""
    fields: dict[str, object] = {"move": type(move).__name__.lower()}
    match move:
        case Keep(slots, singles):
            fields["slots"] = list(slots)
            if singles:
                fields["singles"] = True
        case Choose(box):
            fields["box"] = box
        case Pass(to) if to is not None:
            fields["to"] = to
        case Write(_, box, points):
            fields |= {"box": box, "points": points}
    if move.seat is not None:
        fields["seat"] = move.seat
    return fields
