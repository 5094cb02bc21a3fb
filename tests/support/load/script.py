"""The moves of a whole game of Yams, as people tap them. They are legal whatever the dice show."""

import random
from functools import cache
from typing import Any, NamedTuple

from games.rules.sheets import YAMS
from games.rules.tape import SLOTS

ROLL = {"move": "roll"}
# How often a turn has one, two or three rolls.
ROLL_WEIGHTS = (1, 2, 7)
SECOND_THOUGHTS = 0.1


class Step(NamedTuple):
    seat: int
    move: dict[str, Any]


@cache
def whole_game(seats: int, seed: int) -> list[Step]:
    """With automatic turns, so that each seat makes all its own moves: about eight a turn."""
    chance = random.Random(seed)
    sheets: list[list[int | None]] = [[None] * len(YAMS.boxes) for _ in range(seats)]
    return [
        Step(seat, move)
        for _ in YAMS.boxes
        for seat in range(seats)
        for move in _turn(sheets[seat], chance)
    ]


def own_game(seat: int, seed: int) -> list[dict[str, Any]]:
    """One seat's moves, where everyone plays at once."""
    return [step.move | {"seat": seat} for step in whole_game(1, seed * 8 + seat)]


def _turn(sheet: list[int | None], chance: random.Random) -> list[dict[str, Any]]:
    moves: list[dict[str, Any]] = [ROLL]
    order, kept = chance.sample(SLOTS, len(SLOTS)), 0
    for _ in range(chance.choices(range(3), ROLL_WEIGHTS)[0]):
        for _ in range(min(chance.randint(1, 3), len(SLOTS) - 1 - kept)):
            kept += 1
            moves.append({"move": "keep", "slots": sorted(order[:kept])})
        moves.append(ROLL)
    boxes = YAMS.open_boxes(tuple(sheet))
    picks = chance.sample(boxes, min(len(boxes), 1 + (chance.random() < SECOND_THOUGHTS)))
    sheet[YAMS.boxes.index(picks[-1])] = 0
    return [*moves, *({"move": "choose", "box": box} for box in picks), {"move": "pass"}]
