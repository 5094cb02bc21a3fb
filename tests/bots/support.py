import random
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import product
from math import sqrt
from statistics import fmean, stdev

from games.bots import levels, rules_of
from games.bots.coach import review
from games.bots.simulation import play_out
from games.rules import GAMES, play, start
from games.rules.bones import BONES, BonesPosition, Round, Standing
from games.rules.errors import Refusal
from games.rules.moves import Bank, Choose, Keep, Pass, Resign, Roll
from games.rules.sheet_position import Hand, Sheet, SheetPosition
from games.rules.tape import SLOTS
from tests.rules.support import Table, faces

BOTS = [(game, level) for game in GAMES for level in levels(game)]


def seed(number):
    return number.to_bytes(32)


def mean_and_error(values):
    values = list(values)
    return fmean(values), stdev(values) / sqrt(len(values))


@cache
def throws(count):
    """Each throw of so many dice, as sorted digits, with its probability."""
    ways = Counter("".join(sorted(dice)) for dice in product("123456", repeat=count))
    return [(dice, number / 6**count) for dice, number in ways.items()]


@cache
def bot_game(game, seats, number):
    return play_out(game, seats, seed(number))


def steps_of(record):
    return [(step.before.position, step.move, step.after.position) for step in record.steps()]


@cache
def bot_review(game, seats, number):
    return review(game, steps_of(bot_game(game, seats, number)[0]))


def sheet_table(game, only=None, filled=None, dice=None, rolls=1):
    """One seat with `only` these boxes open, or all but the `filled`; other boxes hold 0."""
    rules, filled = rules_of(game), filled or {}
    scores = tuple(
        filled.get(box, None if only is None or box in only else 0) for box in rules.boxes
    )
    hand = Hand(faces(dice), rolls=rolls, first_hand=SLOTS) if dice else Hand()
    return Table(rules, SheetPosition((Sheet(scores, hand),), (False,)))


def opened(total):
    return Standing(total, opened=True)


def on_tank(rounds):
    return Standing(930, opened=True, tank_rounds=rounds)


def bones_table(mine, theirs, thrown="", stake=0):
    """Seat 0 has just thrown these dice; the others are set aside."""
    dice = faces(thrown.ljust(5, "1"))
    round_ = Round(dice, SLOTS[: len(thrown)], stake=stake, rolls=1) if thrown else Round()
    return Table(BONES, BonesPosition((mine, theirs), starter=0, round=round_))


def erratic_steps(game, number, length=5000, resign=0.0):
    """A game of random legal moves: keeps and pencils that change, parked turns, resignations."""
    rng, rules = random.Random(number), rules_of(game)
    seats = rng.choice(rules.seat_counts[:3])
    state, steps = start(rules, seed(number), seats), []
    while state.position.turn is not None and len(steps) < length:
        slots = tuple(slot for slot in SLOTS if rng.random() < 0.4)
        if game == "bones":
            moves = [Roll(), Bank(), Keep(slots, singles=rng.random() < 0.3)]
        else:
            box = Choose(rng.choice(rules.boxes))
            moves = [Roll(), Keep(slots), box, box, Pass(rng.choice([None, *range(seats)]))]
        move = Resign(rng.randrange(seats)) if rng.random() < resign else rng.choice(moves)
        with suppress(Refusal):
            after = play(state, move)
            steps.append((state.position, move, after.position))
            state = after
    return steps
