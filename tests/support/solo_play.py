"""Pairs of games between the best bot and `solo`, played many at a time.

Playing for its total, a seat fills the same sheet whatever the other does. So those sheets are
played first, in arrays. Only the last turns of the bot that plays to win go through the bot and
the rules.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from games.bots import levels, playbook  # isort: skip  (before NumPy, for its one BLAS thread)

import numpy as np

from games.bots import lemon, quick, yams
from games.bots.arrays import Floats
from games.bots.quick.endings import encode, endings
from games.bots.sheet.endgame import LAST_TURNS
from games.bots.sheet.holds import KEEPS, Turn, plain, with_first_hand
from games.bots.sheet.playbook import SOLO, TOLERANCE, alike_keeps
from games.bots.simulation import play_out
from games.bots.yams import parts
from games.bots.yams.entries import entries
from games.rules import GAMES
from games.rules.game import put
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheet_position import ROLLS, Hand, Sheet, SheetPosition
from games.rules.sheets import LEMON, QUICK
from games.rules.tape import SLOTS, UNROLLED, Slots, Tape

PAIRS_PER_BATCH = 32
# For several sheets: the row of each entry, the worth of each row, and that of each five dice.
Appraisal = tuple[Mapping[tuple[str, int], int], Floats, Floats]


def _yams(sheets: list[Scores]) -> Appraisal:
    worth = entries().worth(np.array([*map(parts.encode, sheets)]), yams._network())
    return entries().index, worth, entries().best_for_hands(worth)


def _quick(sheets: list[Scores]) -> Appraisal:
    lower, top = np.array([*map(encode, sheets)]).T
    worth = endings().worth(lower, top, quick._table())
    return endings().index, worth, endings().stop(worth, range(QUICK.turns), ROLLS)


def _lemon(sheets: list[Scores]) -> Appraisal:
    solver = lemon.solver()
    worth = np.column_stack([solver.worth_on(scores, lemon.table()) for scores in sheets])
    stop = solver.entries.stop(worth, range(LEMON.turns), ROLLS)
    return solver.entries.index, worth, stop.astype(np.float32)


APPRAISERS: dict[str, Callable[[list[Scores]], Appraisal]] = {
    "yams": _yams,
    "quick": _quick,
    "lemon": _lemon,
}


class SoloPlay:
    """Best play for the total on many sheets at once, with ties falling as the bot's do."""

    def __init__(self, rules: SheetRules) -> None:
        self.rules, self.appraise = rules, APPRAISERS[rules.name]
        index, _, stop = self.appraise([(None,) * rules.turns])
        self.holds = holds = plain() if len(stop) == len(plain().hands) else with_first_hand()
        self.entries = sorted(index, key=index.__getitem__)
        hands = [
            Hand(
                tuple((die - 1) % 6 + 1 for die in dice),
                first_hand=tuple(slot for slot in SLOTS if dice[slot] > 6),
            )
            for dice in holds.hands
        ]
        self.offers = np.array(
            [[index[box, rules.points(box, hand)] for box in rules.boxes] for hand in hands]
        )
        # A handful's code has a digit for each kind of die, which counts them.
        self.codes = np.array([sum(6**die for die in dice) for dice in holds.handfuls])
        self.by_code = self.codes.argsort()
        self.codes.sort()
        self.in_keep = np.array([[slot in slots for slots in KEEPS] for slot in SLOTS])

    def sheets(self, seats: Sequence[tuple[Tape, int]]) -> list[list[Scores]]:
        """For each of these seats, its sheet after no turn, one turn, two…"""
        rounds: list[list[Scores]] = [[(None,) * self.rules.turns] * len(seats)]
        for round_ in range(1, self.rules.turns + 1):
            rounds.append(self._turn(seats, rounds[-1], round_))
        return [list(history) for history in zip(*rounds, strict=True)]

    def _turn(
        self, seats: Sequence[tuple[Tape, int]], sheets: list[Scores], round_: int
    ) -> list[Scores]:
        _, worth, stop = self.appraise(sheets)
        held, columns = Turn(self.holds, stop).held, np.arange(len(sheets))[:, None]
        dice = [list(UNROLLED) for _ in sheets]
        kept: dict[int, Slots] = dict.fromkeys(range(len(sheets)), ())
        after = list(sheets)
        for roll in range(1, ROLLS + 1):
            mark = self.holds.first * (roll == 1)
            for n, slots in kept.items():
                tape, seat = seats[n]
                for slot in set(SLOTS).difference(slots):
                    dice[n][slot] = tape.face(seat, round_, roll, slot) + mark
            rows = self.by_code[self.codes.searchsorted(6 ** np.array(dice) @ self.in_keep)]
            offers = self.offers[rows[:, -1] - self.holds.first_hand_row]
            boxes = worth[offers, columns]
            keeps = held[roll][rows[:, :-1], columns] if roll < ROLLS else boxes[:, :1]
            enough = np.maximum(boxes.max(axis=1), keeps.max(axis=1))[:, None] - TOLERANCE
            good_boxes, good_keeps = boxes >= enough, keeps >= enough
            stops, places = good_boxes.any(axis=1).tolist(), good_boxes.argmax(axis=1).tolist()
            for n in list(kept):
                if stops[n]:
                    after[n] = put(sheets[n], places[n], self.entries[offers[n, places[n]]][1])
                    del kept[n]
                else:
                    kept[n] = _keep(dice[n], kept[n], good_keeps[n].nonzero()[0].tolist())
        return after


def _keep(marked: list[int], kept: Slots, good: list[int]) -> Slots:
    if len(good) == 1:
        return KEEPS[good[0]]
    faces, best = [die % 6 for die in marked], {KEEPS[number] for number in good}
    ways = next(filter(best.intersection, alike_keeps(tuple(map(faces.index, faces)))))
    return max(filter(best.__contains__, ways), key=lambda slots: len(set(slots) & set(kept)))


def _totals(rules: SheetRules, tape: Tape, solo: list[list[Scores]], seat: int) -> tuple[int, ...]:
    """With the best level in this seat, and `solo` in the other."""
    book, level = playbook(rules.name), levels(rules.name)[-1]
    own, rival = Sheet(solo[seat][-1 - LAST_TURNS]), solo[1 - seat]
    while left := own.boxes_left:
        sheets = put((Sheet(rival[rules.turns - left + seat]),) * 2, seat, own)
        position = SheetPosition(sheets, (False, False), seat)
        while position.inked is None:
            for move in book.plan(level, position):
                position = rules.play(position, move, tape)
        own = position.sheets[seat]
    return put((rules.total(rival[-1]),) * 2, seat, rules.total(own.scores))


def play_pairs(game: str, seeds: Sequence[bytes]) -> list[list[tuple[int, ...]]]:
    """For each seed, the totals with the best level in the first seat, and in the second."""
    rules: Any = GAMES[game]
    solo_play, pairs = SoloPlay(rules), []
    for start in range(0, len(seeds), PAIRS_PER_BATCH):
        tapes = [Tape(seed) for seed in seeds[start : start + PAIRS_PER_BATCH]]
        sheets = solo_play.sheets([(tape, seat) for tape in tapes for seat in (0, 1)])
        for n, tape in enumerate(tapes):
            pairs.append([_totals(rules, tape, sheets[2 * n : 2 * n + 2], s) for s in (0, 1)])
    return pairs


def play_in_full(game: str, seed: bytes) -> list[tuple[int, ...]]:
    seats = [levels(game)[-1], SOLO]
    ends = (play_out(game, order, seed)[1] for order in (seats, seats[::-1]))
    return [end.rules.totals(end.position) for end in ends]
