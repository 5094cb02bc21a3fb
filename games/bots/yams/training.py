"""Learn the value of a Yams sheet by self-play.

Dice only choose which sheets are visited. What is learned from each is the exact expectation
of its turn, so the targets carry almost none of the luck that final scores would.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from games.bots.arrays import Floats, Ints
from games.bots.playbook import Progress
from games.bots.sheet.holds import Turn, plain, with_first_hand
from games.bots.yams import parts
from games.bots.yams.entries import entries
from games.bots.yams.network import Network, NetworkAppraiser
from games.bots.yams.soap import Soap
from games.rules.sheets import YAMS

ROUNDS = 180
# A round plays one batch of games for each whim: the noise, in points, on its choices.
# Whims visit the sheets that best play turns down and that people reach.
WHIMS = (0, 3, 8, 24)
GAMES_PER_BATCH = 64
ROUNDS_REMEMBERED = 8
STEPS_PER_ROUND = 24
SHEETS_PER_STEP = 1024
RATE = 2e-3
# How much of the next turn's error is passed back to this one.
TRACE = 0.7


@dataclass(frozen=True)
class Lesson:
    sheets: Ints
    points: Floats  # a better estimate of the points to come on each sheet
    strength: float  # the games' mean total with the luck of the dice taken out


def _habits(rng: np.random.Generator) -> Floats:
    """Each game's liking for each box. People err one way all game, as by shunning a column."""
    columns = rng.normal(size=(len(parts.COLUMNS), GAMES_PER_BATCH)).repeat(len(parts.ROWS), axis=0)
    habits: Floats = columns + rng.normal(0, 0.5, columns.shape)
    return habits


def _play_turn(
    sheets: Ints, appraiser: NetworkAppraiser, whim: float, habits: Floats, rng: np.random.Generator
) -> tuple[Floats, Ints]:
    """What each sheet's turn is worth, and the sheets after playing it."""
    holds, games = with_first_hand(), np.arange(len(sheets))
    worth = entries().worth(sheets, appraiser)
    turn = Turn(holds, entries().best_for_hands(worth))

    def pick(rows: Ints, values: Floats, noise: float, liking: Floats | int = 0) -> Ints:
        seen = values[rows, games] + noise * (rng.gumbel(size=rows.shape) + 2 * liking)
        picked: Ints = rows[seen.argmax(axis=0), games]
        return picked

    rows = holds.opening[plain().throw(np.zeros_like(games), rng)]
    # Stopping at once is the only way to a Lowest or Highest Value in First Hand.
    hasty = rng.random(len(games)) < whim / 100
    for rolls in (1, 2):
        keeps = holds.keeps[rows - holds.first_hand_row].T
        rows = np.where(hasty, rows, holds.throw(pick(keeps, turn.held[rolls], whim / 8), rng))
    entry = pick(entries().offered(rows - holds.first_hand_row), worth, whim / 2, habits)
    return turn.value(), entries().enter(sheets, entry)


def play_batch(appraiser: NetworkAppraiser, whim: float, rng: np.random.Generator) -> Lesson:
    sheets = np.tile(parts.START, (GAMES_PER_BATCH, 1))
    habits = _habits(rng)
    visited, guesses, errors = [], [], []
    for _ in YAMS.boxes:
        visited.append(sheets)
        guesses.append(appraiser.value(sheets))
        worth, sheets = _play_turn(sheets, appraiser, whim, habits, rng)
        errors.append(worth - guesses[-1])
    strength = float((guesses[0] + sum(errors)).mean())
    for turn in reversed(range(len(errors) - 1)):
        errors[turn] += TRACE * errors[turn + 1]
    points = np.concatenate(guesses) + np.concatenate(errors)
    return Lesson(np.concatenate(visited), points, strength)


def train(progress: Progress, rounds: int) -> tuple[Network, Floats]:
    """The network, and the plain prices that come closest to it."""
    rng = np.random.default_rng(0)
    network = Network.random(rng)
    optimisers = [Soap(matrix) for matrix in network.parameters]
    lessons: deque[Lesson] = deque(maxlen=ROUNDS_REMEMBERED * len(WHIMS))
    for round_ in progress(range(rounds)):
        appraiser = NetworkAppraiser(network)
        lessons.extend(play_batch(appraiser, whim, rng) for whim in WHIMS)
        sheets = np.concatenate([lesson.sheets for lesson in lessons])
        points = np.concatenate([lesson.points for lesson in lessons])
        rate = RATE * (1 - round_ / rounds)
        for chosen in rng.integers(len(points), size=(STEPS_PER_ROUND, SHEETS_PER_STEP)):
            gradients = network.gradients(parts.describe(sheets[chosen]), points[chosen])
            for optimiser, gradient in zip(optimisers, gradients, strict=True):
                optimiser.step(gradient, rate)
    features = np.column_stack([parts.describe(sheets), np.ones(len(points))])
    prices = np.linalg.lstsq(features, points, rcond=1e-4)[0][:-1]
    return network, prices.astype(np.float32)


def estimate_strength(network: Network, batches: int = 10) -> float:
    appraiser, rng = NetworkAppraiser(network), np.random.default_rng(1)
    return float(np.mean([play_batch(appraiser, 0, rng).strength for _ in range(batches)]))
