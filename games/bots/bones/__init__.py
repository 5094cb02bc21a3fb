"""Bones: three rules of thumb, a bot that plays for the lead, and best play for the win."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np

from games.bots import arrays
from games.bots.arrays import Floats
from games.bots.bones import pace, simple, solver
from games.bots.bones.choices import Outlook, choices, rolling, standings
from games.bots.bones.round import roll_values
from games.bots.playbook import BEGINNER, Commitment, Option, Plan, Playbook, Progress, ranked
from games.rules.bones import BONES, BonesPosition, Standing
from games.rules.moves import Bank, Keep, Move, Roll

ROUNDS_CACHED = 1024
TOLERANCE = 1e-9


@cache
def _table() -> Floats:
    chances: Floats = arrays.load("bones")["chances"].astype(float)
    return chances


_guesses = cache(simple.chances_by_lead)


@lru_cache(ROUNDS_CACHED)
def _solve_round(table: Callable[[], Floats], mine: int, theirs: int) -> Outlook:
    bank, bust = solver.round_endings(table(), np.array([mine]), np.array([theirs]))
    return Outlook(bank[:, 0], roll_values(bank[:, 0], bust[0]))


def _outlook(position: BonesPosition, table: Callable[[], Floats] = _table) -> Outlook:
    return _solve_round(table, *map(solver.encode, standings(position)))


def _chance(mine: Standing, theirs: Standing) -> float:
    return float(_table()[solver.encode(mine), solver.encode(theirs)])


def _plan(table: Callable[[], Floats], position: BonesPosition) -> Plan:
    if not position.round.thrown:
        return (Roll(),)
    return ranked(choices(position, _outlook(position, table)), TOLERANCE)[0].moves


class BonesPlaybook(Playbook[BonesPosition]):
    in_points = False
    exact = True
    tolerance = TOLERANCE
    bots = {
        BEGINNER: simple.beginner,
        "easy": simple.easy,
        "medium": simple.medium,
        "normal": partial(_plan, _guesses),
        "perfect": partial(_plan, _table),
    }
    averages = {BEGINNER: 39, "easy": 50, "medium": 60, "normal": 72, "perfect": 74}

    def pause_ms(self, position: BonesPosition) -> int:
        return pace.pause_ms(position)

    def is_set(self, position: BonesPosition, move: Move) -> bool:
        return move == Keep(position.round.kept, position.round.singles)

    def expected(self) -> float:
        return _chance(Standing(), Standing())

    def value(self, position: BonesPosition, seat: int) -> float:
        if position.turn is None:
            return float(seat in BONES.winners(position))
        chance = self.options(position)[0].value
        return chance if seat == position.turn else 1 - chance

    def options(self, position: BonesPosition) -> list[Option]:
        if position.round.thrown:
            return ranked(choices(position, _outlook(position)), TOLERANCE)
        chance = 0.5 if position.starter is None else _chance(*standings(position))
        return [Option((Roll(),), chance)]

    def commitment(self, position: BonesPosition, move: Move) -> Commitment | None:
        if position.starter is None or not isinstance(move, Roll | Bank):
            return None
        round_ = position.round
        keep = Keep(round_.kept, round_.singles)
        if not round_.thrown:
            (played,) = self.options(position)
        elif isinstance(move, Roll):
            played = rolling(round_, keep, round_.selection, _outlook(position))
        else:
            chance = _outlook(position).of_bank(round_.stake + round_.selection)
            played = Option((keep, move), chance)
        return Commitment(standings(position)[0].rounds + 1, round_.dice, played)

    def solve(self, folder: Path, progress: Progress) -> str:
        table, error = solver.solve(progress, solver.SWEEPS)
        arrays.save("bones", folder, {"chances": table})
        starter = table[solver.UNOPENED, solver.UNOPENED]
        return f"The starter wins {starter:.4%}. No chance is wrong by more than {error:.1e}."


PLAYBOOK = BonesPlaybook()
