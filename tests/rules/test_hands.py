"""What dice pay: the worked examples, then every hand against a second reading of the rules."""

from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest

from games.rules import GAMES, bones
from games.rules.scoring import alike
from games.rules.sheets import LEMON, YAMS
from tests.rules.support import cases


def hands(*sizes):
    # Highest first, so that code which forgets to sort is caught.
    return [hand for n in sizes for hand in combinations_with_replacement(range(6, 0, -1), n)]


@pytest.mark.parametrize("case", cases("points.jsonl"))
def test_dice_pay_as_in_the_worked_examples(case):
    dice = tuple(case["dice"])
    if case["game"] == "bones":
        paid = bones.points(dice, case["singles"])
    else:
        paid = GAMES[case["game"]].pays(case["box"], dice)
    assert paid == (case["points"] or 0)


def test_faces_alike_come_highest_first():
    assert alike((2, 2, 5, 5, 5), 2) == [5, 2]


@pytest.mark.parametrize(("column", "factor"), [("any", 1), ("ordered", 1), ("first", 2)])
def test_every_hand_pays_in_every_yams_row(column, factor):
    for dice in hands(0, 1, 2, 3, 4, 5):
        groups = Counter(dice).most_common()
        shape = [count for _, count in groups]
        expected = {f"N{n}": sum(face for face in dice if face == n) for n in range(1, 7)} | {
            "FH": sum(dice) + 20 * factor if shape == [3, 2] else 0,
            "SL": 15 + 25 * factor if dice == (5, 4, 3, 2, 1) else 0,
            "SH": 20 + 30 * factor if dice == (6, 5, 4, 3, 2) else 0,
            "K4": 4 * groups[0][0] + 50 * factor if shape in ([4], [4, 1], [5]) else 0,
            "YM": sum(dice) + 100 * factor if shape == [5] else 0,
            "LV": sum(dice) if len(dice) == 5 else 0,
            "HV": sum(dice) if len(dice) == 5 else 0,
        }
        paid = [(row.id, YAMS.pays(f"{column}:{row.id}", dice)) for row in YAMS.design.all_rows]
        assert paid == list(expected.items()), dice


def test_every_hand_pays_in_every_lemon_box():
    def best(dice, size, fits):
        return max((sum(some) for some in combinations(dice, size) if fits(*some)), default=0)

    def same(*some):
        return len(set(some)) == 1

    numbers = ["ones", "twos", "threes", "fours", "fives", "sixes"]
    for dice in hands(5):
        run = best(dice, 4, lambda a, b, c, d: a - 3 == b - 2 == c - 1 == d)
        expected = {name: n * dice.count(n) for n, name in enumerate(numbers, 1)} | {
            "pair": best(dice, 2, same),
            "two-pairs": best(dice, 4, lambda a, b, c, d: a == b != c == d),
            "three-kind": best(dice, 3, same),
            "four-kind": best(dice, 4, same),
            "small-straight": 15 if run else 0,
            "large-straight": 20 if dice == (6, 5, 4, 3, 2) else 0,
            "full-house": best(dice, 5, lambda a, b, c, d, e: a == b != d == e and c in (a, e)),
            "chance": sum(dice),
            "five-kind": 50 if same(*dice) else 0,
        }
        paid = [(box, LEMON.pays(box, dice)) for box in LEMON.boxes]
        assert paid == list(expected.items()), dice


def test_sixteen_of_the_252_hands_are_a_small_straight():
    assert Counter(LEMON.pays("small-straight", h) for h in hands(5)) == {15: 16, 0: 236}


BONES_SINGLES = {(1,): 10, (5,): 5}
BONES_GROUPS = {(5, 4, 3, 2, 1): 100, (6, 5, 4, 3, 2): 200, **BONES_SINGLES} | {
    (face,) * count: worth * factor
    for face, worth in enumerate([10, 2, 3, 4, 5, 6], 1)
    for count, factor in [(3, 10), (4, 20), (5, 40)]
}


def splits(dice, groups):
    """The worth of each way to cut sorted dice wholly into scoring groups."""
    if not dice:
        yield 0
    for size in range(1, len(dice) + 1):
        if dice[:size] in groups:
            yield from (groups[dice[:size]] + rest for rest in splits(dice[size:], groups))


def test_every_bones_selection_pays_its_best_split_or_its_singles():
    for dice in hands(0, 1, 2, 3, 4, 5):
        assert bones.points(dice) == max(splits(dice, BONES_GROUPS), default=0), dice
        assert bones.points(dice, singles=True) == max(splits(dice, BONES_SINGLES), default=0)


def test_a_bones_face_stands_out_when_some_selection_with_it_scores():
    for dice in hands(1, 2, 3, 4, 5):
        selections = (some for size in range(1, 6) for some in combinations(dice, size))
        usable = {face for some in selections if some in BONES_GROUPS for face in some}
        assert bones.scoring_faces(dice) == usable, dice
