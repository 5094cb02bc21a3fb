"""What any sheet is still worth, estimated without solving it.

Each open box is taken to end up as the best of a few turns played for that box alone. How many
depends on the turns that are left, on how its column is filled and on what is at stake there. With
the boxes as independent chances, a column's bonus and difference follow from the rules.
"""

from typing import NamedTuple

import numpy as np

from games.bots.arrays import Floats
from games.bots.sheet.entries import Entries
from games.bots.sheet.holds import Turn, plain
from games.rules.design import EXTREMES, Fill, Needs, Row
from games.rules.scoring import Scores


class Tries(NamedTuple):
    """A box gets 1 + share × spare turns ** growth turns of its own."""

    number: float  # the share of a number's box
    formation: float
    extreme: float
    growth: float

    def share(self, row: Row) -> float:
        return (
            self.number if row.face else self.extreme if row.needs in EXTREMES else self.formation
        )


# These serve for every sheet. They were fitted once, to the best bots of the site's own games,
# and those of a called column by self-play on the Balkan sheet.
TRIES = {
    Fill.ANY: Tries(0.11, 0.22, 0.08, 0.57),
    Fill.DOWN: Tries(0.24, 0.35, 0.68, 1.2),
    Fill.UP: Tries(0.24, 0.35, 0.68, 1.2),
    Fill.FIRST: Tries(0.13, 0.5, 0.01, 0.95),  # of one roll each
    Fill.CALLED: Tries(0.04, 0.08, 0.04, 0.57),
}
# How a box's share grows with the spread of what it can add to the total.
STAKE_POWER = 0.69
# Players steer for the bonus, so it is won far more often than by chance with so few tries.
STEERING = 4

_SUMS = 128  # more than six numbers can add up to
_NUMBERS_PAY = np.arange(1, 7)[:, None] * np.arange(6)  # by face and count
# Adding independent chances is multiplying their Fourier transforms.
_WAVES = np.exp(-2j * np.pi * _NUMBERS_PAY[..., None] * np.arange(_SUMS // 2 + 1) / _SUMS)
_OTHER_FACES = np.array([np.delete(range(6), face) for face in range(6)])


def _chances_alone(entries: Entries, liking: Floats) -> Floats:
    """How often a turn that is played for one box ends in each of that box's entries."""
    holds, places = plain(), np.arange(len(entries.boxes))
    offers = entries.offers[:, :, holds.first_hand_row :].T  # by five dice, roll and box
    first, second, third = liking[offers].swapaxes(0, 1)
    held = Turn(holds, third, (first, second)).held
    stops_at_once = np.array([box.column.fill == Fill.FIRST for box in entries.boxes])
    hands: Floats = holds.odds[0][:, None] * np.ones(len(places))
    chances = np.zeros(len(liking))
    for roll in (1, 2):
        kept = np.take_along_axis(holds.keeps, held[roll][holds.keeps].argmax(axis=1), axis=1)
        stopping = hands * ((kept >= holds.first_hand_row) | stops_at_once)
        np.add.at(chances, offers[:, roll - 1], stopping)
        throwing = np.zeros_like(held[roll])
        np.add.at(throwing, (kept, places), hands - stopping)
        hands = holds.odds.T @ throwing
    np.add.at(chances, offers[:, 2], hands)
    chances /= np.bincount(entries.place, chances)[entries.place]  # the odds are rounded
    return chances


def _stakes(entries: Entries, chances: Floats) -> Floats:
    """Roughly how much hangs on each box, where the middling one has 1."""
    design, place, points = entries.rules.design, entries.place, entries.points
    mean = np.bincount(place, chances * points)
    spread = np.sqrt(np.bincount(place, chances * (points - mean[place]) ** 2))
    for box in entries.boxes:
        if box.row.face and design.bonus:
            spread[box.place] *= 1 + design.bonus.points / 60
        if design.times_ones and design.has_difference:
            # A usual difference is 12, and usual Ones are 3.
            spread[box.place] += 12 * (box.row.face == 1)
            spread[box.place] *= 3 if box.row.needs in EXTREMES else 1
    stakes: Floats = 0.5 + spread * [box.column.times for box in entries.boxes]
    return stakes / float(np.exp(np.log(stakes).mean()))


class Estimate:
    def __init__(self, entries: Entries) -> None:
        self._entries, self._rules, self._design = entries, entries.rules, entries.rules.design
        boxes, place, points = entries.boxes, entries.place, entries.points
        needs = np.array([box.row.needs for box in boxes])
        is_lowest = needs[place] == Needs.LOWEST
        chances = _chances_alone(entries, np.where(is_lowest, -points, points).astype(float))
        up_to = chances.cumsum() - place
        # The chances that one such turn ends worse than in each entry, and no better.
        self._worse = np.where(is_lowest, 1 - up_to, up_to - chances).clip(0, 1)
        self._no_better = (self._worse + chances).clip(0, 1)

        shares = [TRIES[box.column.fill].share(box.row) for box in boxes]
        self._share = _stakes(entries, chances) ** STAKE_POWER * shares
        self._growth = np.array([TRIES[box.column.fill].growth for box in boxes])
        self._column = np.arange(len(boxes)) // len(self._design.all_rows)
        self._is_ordered = np.array([box.column.fill in (Fill.DOWN, Fill.UP) for box in boxes])
        self._times = np.array([box.column.times for box in boxes])
        self._adds_up = ~np.isin(needs, EXTREMES)
        # For each column, the entries of these boxes.
        self._numbers, self._low, self._high = (
            np.flatnonzero(needs[place] == each).reshape(len(self._design.columns), -1)
            for each in (Needs.NUMBER, *EXTREMES)
        )
        sums = points[self._low[0]]
        self._gap = np.maximum(sums - sums[:, None], 0) * (sums[:, None] > 0)  # by low and high

    def to_come(self, scores: Scores) -> float:
        totals, _change = self._reckon(scores, scores.count(None))
        return float(totals.sum()) - self._rules.total(scores)

    def worth(self, scores: Scores) -> Floats:
        """For each entry of an open box: its gain, plus the points to come after it."""
        turns = scores.count(None) - 1
        totals, worth = self._reckon(scores, turns)
        if self._is_ordered.any():
            shortened, worth = self._reckon(scores, turns, taken=1)
            worth += (shortened - totals)[self._column[self._entries.place]]
        worth += totals.sum() - self._rules.total(scores)
        return worth

    def _reckon(self, scores: Scores, turns: int, taken: int = 0) -> tuple[Floats, Floats]:
        """Each column's total after so many turns, and how being sure of an entry changes it.

        `taken` is 1 where the turn under way fills a box of that column.
        """
        place, points, design = self._entries.place, self._entries.points, self._design
        written = np.array([-1 if score is None else score for score in scores])
        # The boxes of an ordered column take turns at waiting, while any other waits all along.
        in_line = (np.bincount(self._column, written < 0) - taken).clip(1)[self._column]
        in_line[~self._is_ordered] = 1
        spare_tries = self._share * (turns / in_line - 1).clip(0) ** self._growth

        def chances_after(tries: Floats) -> Floats:
            best: Floats = self._no_better ** tries[place] - self._worse ** tries[place]
            np.copyto(best, points == written[place], where=written[place] >= 0)
            return best

        chances = chances_after(1 + spare_tries)
        mean = np.where(written < 0, np.bincount(place, chances * points), written)
        change = (points - mean[place]) * self._adds_up[place]
        height = len(design.all_rows)
        totals = (mean * self._adds_up).reshape(-1, height).sum(axis=1)
        if design.bonus:
            counts = chances_after(1 + STEERING * spare_tries)[self._numbers].reshape(-1, 6, 6)
            given = design.bonus.points * _bonus_chances(counts, design.bonus.at)
            bonus = (given[:, 0] * counts[:, 0]).sum(axis=1)
            totals += bonus
            change[self._numbers] += given.reshape(-1, 36) - bonus[:, None]
        if design.has_difference:
            by_low, by_high = chances[self._high] @ self._gap.T, chances[self._low] @ self._gap
            gap = (by_low * chances[self._low]).sum(axis=1, keepdims=True)
            ones = mean[::height, None] if design.times_ones else 1
            totals += (gap * ones)[:, 0]
            change[self._low] += (by_low - gap) * ones
            change[self._high] += (by_high - gap) * ones
            if design.times_ones:
                change[self._numbers[:, :6]] += (np.arange(6) - ones) * gap
        return totals * self._times[::height], change * self._times[place]


def _bonus_chances(counts: Floats, target: int) -> Floats:
    """From the chance of each count, by column and face: that of the bonus, given that count."""
    waves = np.einsum("cfk,fkw->cfw", counts, _WAVES)
    others = np.fft.irfft(waves[:, _OTHER_FACES].prod(axis=2), _SUMS)
    at_least = others[..., ::-1].cumsum(axis=2)[..., ::-1]
    chances: Floats = at_least[:, np.arange(6)[:, None], (target - _NUMBERS_PAY).clip(0)]
    return chances
