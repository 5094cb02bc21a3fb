"""What Normal knows beyond the turn: a price for each open box, and one for the bonus."""

import json
from pathlib import Path

import numpy as np

from games.bots.arrays import TABLES, Floats, Ints
from games.bots.sheet.solver import ToCome
from games.bots.sheet.upper import CLASSIC, binomial
from games.rules.sheets import LEMON

UPPER, LOWER = LEMON.boxes[:6], LEMON.boxes[6:]
FILE = "lemon_prices.json"
NAMES = (*LEMON.boxes, "bonus")
# Sheets fitted: one in this many, a prime so that the sample follows no pattern in the bits.
SAMPLE = 13
# The chance of the bonus is reckoned as if each die fell right this often.
AIM = 0.6

_LOWER_OPEN = np.arange(1 << len(LOWER))[:, None] >> np.arange(len(LOWER)) & 1


def _bonus_chance() -> Floats:
    return CLASSIC.bonus_chance(binomial(AIM))


def reachable_sheets() -> tuple[Ints, Ints]:
    tops = CLASSIC.reachable
    return np.arange(len(_LOWER_OPEN)).repeat(len(tops)), np.tile(tops, len(_LOWER_OPEN))


def derive(exact: ToCome) -> dict[str, float]:
    """The prices whose sums come closest, by least squares, to the exact worth of the sheets."""
    lower, top = (states[::SAMPLE] for states in reachable_sheets())
    features = np.column_stack(
        [CLASSIC.is_open[top], _LOWER_OPEN[lower], _bonus_chance()[top], np.ones(len(top))]
    )
    fitted = np.linalg.lstsq(features, exact(lower, top))[0]
    return {name: round(float(price), 2) for name, price in zip(NAMES, fitted[:-1], strict=True)}


def save(prices: dict[str, float], folder: Path) -> None:
    (folder / FILE).write_text(json.dumps(prices, indent=2) + "\n")


def load() -> ToCome:
    prices = json.loads((TABLES / FILE).read_text())
    of_lower = _LOWER_OPEN @ [prices[box] for box in LOWER]
    of_upper = CLASSIC.is_open @ [prices[box] for box in UPPER] + prices["bonus"] * _bonus_chance()

    def to_come(lower: Ints, top: Ints) -> Floats:
        total: Floats = of_lower[lower] + of_upper[top]
        return total

    return to_come
