"""Line charts, as the coordinates that templates/study/_chart.html draws.

Coordinates are percentages of the plot, so the picture stretches and its text does not. They are
strings, because a template would write a float with the language's decimal comma.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]

MOST_TICKS = 6


class Series(NamedTuple):
    name: str
    points: Sequence[Point]


class Tick(NamedTuple):
    at: str
    value: int


class Spot(NamedTuple):
    x: str
    y: str


class Line(NamedTuple):
    name: str
    path: str
    spots: tuple[Spot, ...]
    badge: Spot  # where the line can wear its number, clear of the others'


class Chart(NamedTuple):
    across: tuple[Tick, ...]
    up: tuple[Tick, ...]
    lines: tuple[Line, ...]


def percent(value: float, low: float, high: float) -> str:
    return f"{100 * (value - low) / (high - low) if high != low else 50:z.2f}"


def _round_step(span: float) -> int:
    """The least of 1, 2, 5, 10, 20… that needs no more than MOST_TICKS steps."""
    power: int = 10 ** math.floor(math.log10(max(span / MOST_TICKS, 1)))
    return next(power * n for n in (1, 2, 5, 10) if power * n * MOST_TICKS >= span)


def line_chart(
    series: Sequence[Series], covering: Sequence[float] = (), from_zero: bool = True
) -> Chart:
    """The upright axis takes in `covering`, which lets several charts share a scale."""
    xs = [x for one in series for x, _ in one.points]
    ys = [*([0] if from_zero else []), *covering, *(y for one in series for _, y in one.points)]
    left, right = min(xs), max(xs)
    rise, run = _round_step(max(ys) - min(ys)), _round_step(right - left)
    bottom = math.floor(min(ys) / rise) * rise
    top = max(math.ceil(max(ys) / rise) * rise, bottom + rise)
    lines = []
    for number, one in enumerate(series, 1):
        spots = tuple(Spot(percent(x, left, right), percent(y, top, bottom)) for x, y in one.points)
        wanted = 100 - 60 * number / (len(series) + 1)
        badge = min(spots, key=lambda spot: abs(float(spot.x) - wanted))
        lines.append(Line(one.name, " ".join(map(",".join, spots)), spots, badge))
    across = range(math.ceil(left / run) * run, math.floor(right) + 1, run)
    return Chart(
        tuple(Tick(percent(x, left, right), x) for x in across),
        tuple(Tick(percent(y, top, bottom), y) for y in range(bottom, top + 1, rise)),
        tuple(lines),
    )
