"""The best level of a sheet game plays its last turns to win."""

from collections import Counter
from dataclasses import replace
from functools import cache
from importlib import import_module
from itertools import combinations

import numpy as np
import pytest

from games.bots import levels, next_move, playbook
from games.bots.sheet import endgame
from games.bots.sheet.endgame.chances import best_chances, points_to_come
from games.bots.sheet.endgame.tree import Tree
from games.rules import GAMES, Options, rules_for
from games.rules.game import put
from games.rules.moves import Choose, Keep, Roll
from games.rules.sheet_position import Hand, SheetPosition
from games.rules.tape import SLOTS
from tests.bots.support import bot_game, seed, sheet_table, throws
from tests.rules.support import faces
from tests.support import solo_play

SHEET_GAMES = ["yams", "quick", "lemon"]
# For each game: a box that pays any dice a little, one that pays a lot, and one to hold a lead.
SURE, LONG_SHOT, SPARE = (
    {"yams": "any:N6", "quick": "any:N6", "lemon": "chance"},
    {"yams": "any:YM", "quick": "any:YM", "lemon": "five-kind"},
    {"yams": "any:K4", "quick": "any:K4", "lemon": "pair"},
)


def sheet(game, only=(), filled=None, dice=None, rolls=1):
    return sheet_table(game, only, filled, dice, rolls).position.sheets[0]


def finished(game, total):
    return sheet(game, filled={SPARE[game]: total})


def table(*sheets, out=(), turn=0):
    return SheetPosition(sheets, tuple(seat in out for seat in range(len(sheets))), turn)


def best_move(game, position):
    return next_move(game, levels(game)[-1], position)


def tree_of(game, scores):
    return Tree(GAMES[game], import_module(f"games.bots.{game}").ENDGAME.groups, scores, 9999)


@pytest.mark.parametrize("game", SHEET_GAMES)
def test_behind_it_keeps_open_the_box_that_is_its_only_chance(game):
    # Sixes or Chance alone can never make 45, whatever the last turn brings.
    poor = sheet(game, [SURE[game], LONG_SHOT[game]], dice="11234", rolls=3)
    assert next_move(game, "solo", table(poor, finished(game, 45))) == Choose(LONG_SHOT[game])
    assert best_move(game, table(poor, finished(game, 45))) == Choose(SURE[game])


def last_chance(dice="66554"):
    """One throw is left, and the dice pay 26 as they lie."""
    return sheet("lemon", ["chance"], dice=dice, rolls=2)


def test_behind_on_the_last_throw_it_rethrows_good_dice():
    assert best_move("lemon", table(last_chance())) == Choose("chance")
    assert best_move("lemon", table(last_chance(), finished("lemon", 27))) == Keep((0, 1, 2, 3))
    assert best_move("lemon", table(last_chance(), finished("lemon", 29))) == Keep((0, 1, 2))


def test_ahead_it_takes_a_sure_win_over_a_better_average():
    mine = last_chance("66653")
    assert best_move("lemon", table(mine)) == Keep((0, 1, 2, 3))
    assert best_move("lemon", table(mine, finished("lemon", 25))) == Choose("chance")


def test_a_tie_is_half_a_win():
    # Rethrowing a 4 wins twice and ties once in six; rethrowing a 2 wins four times.
    assert best_move("lemon", table(last_chance(), finished("lemon", 26))) == Choose("chance")
    assert best_move("lemon", table(last_chance("66662"), finished("lemon", 26))) != Choose(
        "chance"
    )


@pytest.mark.parametrize("rival", [0, 300])
def test_once_the_game_is_decided_it_plays_for_its_total(rival):
    assert best_move("lemon", table(last_chance("66653"), finished("lemon", rival))) == Keep(
        (0, 1, 2, 3)
    )


def test_it_must_beat_every_seat_that_is_still_in():
    low, high = finished("lemon", 10), finished("lemon", 29)
    assert best_move("lemon", table(low, high, last_chance(), low, turn=2)) == Keep((0, 1, 2))
    assert best_move("lemon", table(low, high, last_chance(), out=[1], turn=2)) == Choose("chance")


def test_it_reckons_with_the_turn_that_a_rival_has_left():
    rival = sheet("lemon", ["five-kind"], {"pair": 25})
    assert best_move("lemon", table(last_chance("66653"), rival)) == Choose("chance")
    # This one will nearly always pass 26, so a 4 is not worth keeping.
    rival = sheet("lemon", ["chance"], {"pair": 12})
    assert best_move("lemon", table(last_chance(), rival)) == Keep((0, 1, 2, 3))


@pytest.mark.parametrize("game", ["yams", "quick"])
def test_all_at_once_it_plays_its_own_sheet_against_what_the_others_have_inked(game):
    rules = rules_for(game, Options(together=39))
    mine = sheet(game, [SURE[game], LONG_SHOT[game]], dice="11234", rolls=3)
    rival = sheet(game, ["any:N1"], {SPARE[game]: 45})
    rolled = replace(rival, hand=Hand(faces("11111"), rolls=1, pencil="any:N1"))
    barely_begun = sheet(game, only=None)
    for other, box in [(rival, SURE), (rolled, SURE), (barely_begun, LONG_SHOT)]:
        assert best_move(game, rules.facing(table(other, mine), 1)) == Choose(box[game])


@pytest.mark.parametrize("game", SHEET_GAMES)
def test_alone_it_plays_for_its_total(game):
    best, solo = (bot_game(game, (level,), 0)[0] for level in (levels(game)[-1], "solo"))
    assert best.moves == solo.moves


def test_a_rival_with_many_turns_left_is_a_bell_curve_around_its_expected_total():
    game, empty = import_module("games.bots.lemon").ENDGAME, sheet("lemon", only=None).scores
    wins = endgame.win_chances(game, (empty,), 0, 500)
    assert wins[[219, 258, 297]] == pytest.approx([0.16, 0.5, 0.84], abs=0.01)


def test_where_the_endings_are_too_many_it_plays_for_its_total():
    mine = sheet("quick", ["any:N6", "any:N5", "any:LV", "any:HV"], dice="12356")
    position, game = table(mine, finished("quick", 40)), import_module("games.bots.quick").ENDGAME
    assert game.outlook(position) is None
    assert best_move("quick", position) == next_move("quick", "solo", position) != Roll()


ENDINGS = [
    ("lemon", ["fours", "chance", "full-house"], {"sixes": 24, "fives": 20, "threes": 6}),
    ("quick", ["any:N3", "any:LV", "any:K4"], {"any:N6": 30, "any:N5": 25, "any:HV": 22}),
    ("quick", ["any:SH", "any:LV", "any:HV"], {}),
    ("yams", ["ordered:YM", "ordered:LV", "ordered:HV", "first:FH"], {}),
]


@pytest.mark.parametrize(("game", "only", "filled"), ENDINGS)
def test_a_rivals_points_to_come_average_what_the_coach_expects(game, only, filled):
    scores = sheet(game, only, filled).scores
    odds = points_to_come(tree_of(game, scores))
    assert odds.sum() == pytest.approx(1)
    error = 0.01 if playbook(game).exact else 3
    assert odds @ np.arange(len(odds)) == pytest.approx(playbook(game).to_come(scores), abs=error)


def test_the_chance_of_five_of_a_kind_is_the_known_one():
    odds = points_to_come(tree_of("lemon", sheet("lemon", ["five-kind"]).scores))
    assert (odds[0], odds[50]) == pytest.approx((1 - 0.046029, 0.046029), abs=1e-5)


def brute_force(rules, target):
    """The best chance that a sheet reaches the target, by plain recursion over the rules."""

    @cache
    def of_sheet(scores):
        return thrown(scores, "", 1) if None in scores else float(rules.total(scores) >= target)

    @cache
    def thrown(scores, kept, roll):
        hands = Counter()
        for dice, chance in throws(5 - len(kept)):
            hands["".join(sorted(kept + dice))] += chance
        return sum(chance * of_hand(scores, dice, roll) for dice, chance in hands.items())

    @cache
    def of_hand(scores, dice, roll):
        hand = Hand(faces(dice), first_hand=SLOTS if roll == 1 else ())
        best = max(
            of_sheet(put(scores, rules.boxes.index(box), rules.points(box, hand)))
            for box in rules.open_boxes(scores)
        )
        keeps = {"".join(kept) for size in range(5) for kept in combinations(dice, size)}
        return max([best, *(thrown(scores, kept, roll + 1) for kept in keeps if roll < 3)])

    return of_sheet


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "only", "filled", "needed"),
    [
        ("lemon", ["twos", "large-straight", "five-kind"], {"sixes": 30, "fives": 25}, 60),
        ("yams", ["ordered:YM", "ordered:LV", "first:SH"], {"ordered:HV": 20}, 9),
    ],
)
def test_the_chances_are_those_of_a_plain_recursion(game, only, filled, needed):
    rules, scores = GAMES[game], sheet(game, only, filled).scores
    tree, truth = tree_of(game, scores), brute_force(rules, rules.total(scores) + needed)
    found = best_chances(tree, np.arange(tree.span) >= needed, 9999)
    checked = [
        (chance, truth(put(scores, rules.boxes.index(box), points)))
        for (box, points), chance in zip(tree.entries, found, strict=True)
        if box in rules.open_boxes(scores) and points in (0, 6)
    ]
    assert any(0.01 < chance < 0.99 for chance, _ in checked)
    assert [chance for chance, _ in checked] == pytest.approx([x for _, x in checked], abs=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("game", SHEET_GAMES)
def test_the_benchmark_plays_the_games_that_the_bots_play(game):
    seeds = [seed(number) for number in range(2)]
    assert solo_play.play_pairs(game, seeds) == [solo_play.play_in_full(game, s) for s in seeds]
