"""A game as its seed, its seats and its moves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from games.rules import GAMES, Rules, State, play, rules_for, start
from games.rules.design_json import BadDesign, read_design, write_design
from games.rules.errors import Refusal
from games.rules.moves import Move, is_whole_number, write_move
from games.rules.options import IN_TURNS, BadOptions, Options
from games.rules.real_dice import RealDice
from games.rules.sheet import SheetRules
from games.rules.sheets import HOUSE

FORMAT = 1
# So that a reader of the first format refuses such a game, and does not misread it.
FORMAT_WITH_OPTIONS = 2
FORMAT_WITH_SHEET = 3
MAX_MOVES = 20_000


class NotARecord(Exception):
    pass


class RefusedMove(Exception):
    """A record's first forbidden move, counted from 1."""

    def __init__(self, number: int, reason: str) -> None:
        super().__init__(f"move {number}: {reason}")
        self.number = number
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Step:
    before: State  # as the seat that moves met it
    move: Move
    after: State


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules[Any]
    seed: bytes = field(repr=False)
    names: tuple[str, ...]
    moves: tuple[object, ...]  # as parsed from JSON; judged only when replayed

    @classmethod
    def from_json(cls, fields: object) -> "Record":
        if not isinstance(fields, dict):
            raise NotARecord("a record is a JSON object")
        rules = _rules_in(fields)
        game, seed, seats, moves = map(fields.get, ("game", "seed", "seats", "moves"))
        if rules.options.real_dice:
            seed = ""
        elif not isinstance(seed, str) or not re.fullmatch("[0-9a-fA-F]{64}", seed):
            raise NotARecord('bad "seed": expected 64 hex digits')
        if not isinstance(seats, list) or not all(isinstance(seat, dict) for seat in seats):
            raise NotARecord('"seats" must be a list of objects')
        allowed = rules.seat_counts
        if len(seats) not in allowed:
            fault = "few" if len(seats) < allowed[0] else "many"
            raise NotARecord(f"too {fault} seats for {game}: {len(seats)}")
        if not isinstance(moves, list):
            raise NotARecord('"moves" must be a list')
        if len(moves) > MAX_MOVES:
            raise NotARecord(f"too many moves: the limit is {MAX_MOVES}")
        names = tuple(str(seat.get("name", "")) for seat in seats)
        return cls(rules, bytes.fromhex(seed), names, tuple(moves))

    def to_json(self) -> dict[str, object]:
        options = self.rules.options
        format_ = FORMAT if options == IN_TURNS else FORMAT_WITH_OPTIONS
        head: dict[str, object] = {"format": format_, "game": self.rules.name}
        if isinstance(self.rules, SheetRules) and self.rules.name not in GAMES:
            sheet = write_design(self.rules.design)
            head = {"format": FORMAT_WITH_SHEET, "game": HOUSE, "sheet": sheet}
        return {
            **head,
            **({} if options == IN_TURNS else {"options": options.to_json()}),
            **({} if options.real_dice else {"seed": self.seed.hex()}),
            "seats": [{"name": name} for name in self.names],
            "moves": list(self.moves),
        }

    def opening(self) -> State:
        return start(self.rules, self.seed, len(self.names))

    def steps(self) -> Iterator[Step]:
        """Play the moves one by one. Raises RefusedMove at the first forbidden one."""
        before = self.opening()
        for number, fields in enumerate(self.moves, 1):
            try:
                move = self.rules.read_move(fields)
                after = play(before, move)
            except Refusal as refusal:
                raise RefusedMove(number, str(refusal)) from refusal
            faced = self.rules.facing(before.position, move.seat)
            yield Step(State(self.rules, before.tape, faced), move, after)
            before = after

    def ending_at(self, position: Any) -> "Record":
        """A record allows no move after the end, so a pad corrected then is written out afresh."""
        if isinstance(self.rules, RealDice):
            try:
                self.replay()
            except RefusedMove:
                return replace(self, moves=tuple(map(write_move, self.rules.moves_to(position))))
        return self

    def replay(self) -> State:
        state = self.opening()
        for step in self.steps():
            state = step.after
        return state


def _rules_in(fields: dict[str, object]) -> Rules[Any]:
    format_, game = fields.get("format"), fields.get("game")
    if not is_whole_number(format_) or not FORMAT <= format_ <= FORMAT_WITH_SHEET:
        raise NotARecord('unknown "format": expected the whole number 1, 2 or 3')
    games = [HOUSE] if format_ == FORMAT_WITH_SHEET else list(GAMES)
    if not isinstance(game, str) or game not in games:
        raise NotARecord(f'unknown "game" in format {format_}: expected one of {", ".join(games)}')
    has_options = format_ == FORMAT_WITH_OPTIONS or (game == HOUSE and "options" in fields)
    try:
        options = Options.from_json(fields.get("options")) if has_options else IN_TURNS
        sheet = read_design(fields.get("sheet")) if game == HOUSE else None
        rules = rules_for(game, options, sheet)
    except BadOptions as error:
        raise NotARecord(str(error)) from None
    except BadDesign as error:
        raise NotARecord(f"bad {error}") from None
    if not rules.has_record:
        raise NotARecord(f'the option "real_dice" is not for {game}')
    return rules
