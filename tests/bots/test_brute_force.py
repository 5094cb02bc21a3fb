"""The solvers against plain recursion that knows only the rules."""

from functools import cache
from itertools import combinations

import pytest

from games.bots import playbook, yams
from games.bots.coach import hints
from games.bots.yams import parts
from games.bots.yams.entries import entries
from games.rules.bones import BONES, Standing
from games.rules.errors import IllegalMove
from games.rules.game import put
from games.rules.moves import Bank, Keep
from games.rules.sheet_position import Hand
from games.rules.sheets import YAMS
from tests.bots.support import (
    bones_table,
    erratic_steps,
    on_tank,
    opened,
    sheet_table,
    throws,
)
from tests.rules.support import Table


def subsets(items):
    return {chosen for size in range(len(items) + 1) for chosen in combinations(items, size)}


def turn_by_brute_force(rules, scores, after, first_hand_counts):
    """The worth of throwing with some dice held; a die is its face and whether it came first."""
    after = cache(after)

    @cache
    def stop(dice):
        first = tuple(slot for slot, die in enumerate(dice) if die[1])
        hand = Hand(tuple(face for face, _ in dice), first_hand=first)
        return max(after(box, rules.points(box, hand)) for box in rules.open_boxes(scores))

    @cache
    def decide(dice, rolls):
        holds = subsets(dice) - {dice} if rolls < 3 else ()
        return max([stop(dice), *(throw(held, rolls) for held in holds)])

    @cache
    def throw(held, rolls):
        first = first_hand_counts and rolls == 0
        return sum(
            chance * decide(tuple(sorted([*held, *((int(f), first) for f in new)])), rolls + 1)
            for new, chance in throws(5 - len(held))
        )

    return throw


@cache
def total_by_brute_force(rules, scores):
    if None not in scores:
        return rules.total(scores)

    def after(box, points):
        return total_by_brute_force(rules, put(scores, rules.boxes.index(box), points))

    first_hand_counts = any(box.startswith("first:") for box in rules.open_boxes(scores))
    return turn_by_brute_force(rules, scores, after, first_hand_counts)((), 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("only", "filled"),
    [
        (["chance"], {}),
        (["small-straight", "five-kind"], {}),
        (["large-straight", "twos"], {"sixes": 24, "fives": 20, "fours": 12}),
        (["ones", "threes"], {"sixes": 24, "fives": 15, "fours": 12}),
        (["ones", "large-straight"], {"sixes": 30, "fives": 25, "fours": 12}),
    ],
)
def test_lemon_endgames_agree_with_brute_force(only, filled):
    table = sheet_table("lemon", only, filled)
    exact = total_by_brute_force(table.rules, table.position.sheets[0].scores)
    assert hints("lemon", table.position)[0].value == pytest.approx(exact, abs=0.004)
    searched = sum(
        chance * hints("lemon", Table(table.rules, table.position).play(dice).position)[0].value
        for dice, chance in throws(5)
    )
    assert searched == pytest.approx(exact, abs=0.004)


@pytest.mark.parametrize(
    ("box", "filled"),
    [
        ("first:K4", {}),
        ("any:LV", {"any:HV": 22}),
        ("ordered:HV", {"ordered:LV": 0}),
        ("any:N4", {"any:N6": 30, "any:N5": 20}),
    ],
)
def test_the_last_turn_of_yams_agrees_with_brute_force(box, filled):
    table = sheet_table("yams", [box], filled)
    searched = sum(
        chance * hints("yams", Table(YAMS, table.position).play(dice).position)[0].value
        for dice, chance in throws(5)
    )
    exact = total_by_brute_force(YAMS, table.position.sheets[0].scores)
    assert searched == pytest.approx(exact, abs=0.001)


def test_the_learned_value_of_a_yams_endgame_is_close_to_brute_force():
    table = sheet_table("yams", ["any:YM", "any:SH"])
    exact = total_by_brute_force(YAMS, table.position.sheets[0].scores)
    assert hints("yams", table.position)[0].value == pytest.approx(exact, abs=2)


def test_the_search_of_a_yams_turn_tells_first_hand_dice_from_their_twins():
    table = sheet_table("yams", ["first:N4", "first:K4", "any:YM", "any:FH", "ordered:HV"])
    scores = table.position.sheets[0].scores
    throw = turn_by_brute_force(YAMS, scores, yams.strong(scores).entry, True)
    for steps in (["44412"], ["44412", Keep((0, 1)), "433"], ["44442", Keep((0, 1, 2, 3)), "5"]):
        position = Table(YAMS, table.position).play(*steps).position
        hand = position.sheets[0].hand
        keeps = [o for o in hints("yams", position, 99) if isinstance(o.moves[0], Keep)]
        assert len(keeps) > 8
        for option in keeps:
            held = sorted((hand.dice[s], s in hand.first_hand) for s in option.moves[0].slots)
            assert option.value == pytest.approx(throw(tuple(held), hand.rolls), abs=0.001)


@pytest.mark.slow
def test_each_yams_entry_is_worth_what_the_rules_add_plus_the_sheet_that_it_leaves():
    book = playbook("yams")
    sheets = {step[0].sheets[0].scores for n in range(3) for step in erratic_steps("yams", n)}
    near_bonus = {"any:N6": 30, "any:N5": 20, "any:LV": 9, "first:HV": 25}
    sheets.add(sheet_table("yams", filled=near_bonus).position.sheets[0].scores)
    past_bonus = {"any:N6": 30, "any:N5": 25, "any:N4": 12}
    sheets.add(sheet_table("yams", filled=past_bonus).position.sheets[0].scores)
    for scores in (scores for scores in sheets if scores.count(None) > 1):
        outlook, boxes = yams.strong(scores), YAMS.open_boxes(scores)
        for (box, points), entry in list(entries().index.items())[scores.count(None) % 3 :: 3]:
            if box not in boxes:
                assert outlook.entry(box, points) < -1000
                continue
            after = put(scores, YAMS.boxes.index(box), points)
            worth = YAMS.total(after) - YAMS.total(scores) + book.to_come(after)
            assert outlook.entry(box, points) == pytest.approx(worth, abs=0.002)
            assert (entries().enter(parts.encode(scores)[None], entry) == parts.encode(after)).all()


def best_by_the_rules(position):
    """Seat 0's chance after the best legal keep and move, with every throw that may follow."""
    book, thrown, chances = playbook("bones"), position.round.thrown, []

    def after(*steps):
        return book.value(Table(BONES, position).play(*steps).position, 0)

    keeps = [[Keep(slots, singles)] for slots in subsets(thrown) for singles in (False, True)]
    for keep in keeps if thrown else [[]]:
        loose = (len(thrown) - len(keep[0].slots) if keep else 0) or 5
        for outcomes in (throws(loose), [(Bank(), 1)]):
            try:
                chances.append(sum(p * after(*keep, outcome) for outcome, p in outcomes))
            except IllegalMove:
                continue
    return max(chances)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        (Standing(), Standing()),
        (Standing(), opened(70)),
        (opened(0), on_tank(1)),
        (opened(300), opened(360)),
        (opened(495), opened(900)),
        (opened(870), on_tank(3)),
        (opened(925), opened(925)),
        (on_tank(1), opened(400)),
        (on_tank(3), on_tank(2)),
    ],
)
def test_each_chance_in_bones_is_the_best_that_one_more_move_by_the_rules_gives(mine, theirs):
    throws_and_stakes = [("", 0), ("11155", 0), ("4444", 20), ("55", 50), ("11", 40), ("33", 65)]
    for thrown, stake in [*throws_and_stakes, ("1", 50), ("125", 1000)]:
        position = bones_table(mine, theirs, thrown, stake).position
        chance = hints("bones", position)[0].value
        assert chance == pytest.approx(best_by_the_rules(position), abs=1e-5), (thrown, stake)
