"""Positions drawn at random, from empty sheets to the last box."""

import random

from games.rules.bones import BonesPosition, Round, Standing, is_trousers, scoring_faces
from games.rules.game import put
from games.rules.sheet_position import Hand, Sheet, SheetPosition

SLOTS = (0, 1, 2, 3, 4)


def some_dice(chance, count=5):
    """With more dice alike than one throw gives, as later rolls have."""
    dice = []
    alike = chance.choice([0, 0, 0.3, 0.6])
    for _ in range(count):
        dice.append(
            chance.choice(dice) if dice and chance.random() < alike else chance.randint(1, 6)
        )
    return tuple(dice)


def sheet_position(rules, chance: random.Random):
    scores = (None,) * rules.turns
    for _ in range(chance.randrange(rules.turns)):
        box = rules.box[chance.choice(rules.open_boxes(scores))]
        tries = [rules.pays(box.name, some_dice(chance)) for _ in range(chance.choice([1, 12]))]
        scores = put(scores, box.place, max(tries))
    roll, boxes = chance.randint(1, 3), rules.open_boxes(scores)
    first, call = SLOTS, None
    if roll > 1:
        first = tuple(sorted(chance.sample(SLOTS, chance.randint(0, 4))))
        call = next(filter(rules.needs_call, [chance.choice(boxes)]), None)
    return SheetPosition((Sheet(scores, Hand(some_dice(chance), (), roll, first, call)),), (False,))


def bones_position(chance: random.Random):
    totals = [total for total in range(5, 930, 5) if total != 555]
    standings = tuple(
        chance.choice([Standing(), Standing(0, True), Standing(930, True, chance.randint(1, 3))])
        if chance.random() < 0.3
        else Standing(total, True)
        for total in chance.sample(totals, 2)
    )
    dice = ()
    while not scoring_faces(dice) and not is_trousers(dice):
        dice = some_dice(chance, chance.choice([1, 2, 3, 4, 5, 5]))
    stake = 5 * (5 - len(dice)) * chance.randint(1, 5)
    round_ = Round((*dice, 0, 0, 0, 0)[:5], SLOTS[: len(dice)], stake=stake, rolls=1)
    return BonesPosition(standings, starter=0, round=round_)


def position_of(rules, chance):
    return bones_position(chance) if rules.family == "bones" else sheet_position(rules, chance)
