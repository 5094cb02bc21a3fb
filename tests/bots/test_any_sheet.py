"""What holds for the bots and the coach on every sheet that the rules allow."""

import random

import pytest

from games.bots import levels, next_move, playbook
from games.bots.coach import review
from games.bots.house.estimate import Estimate
from games.bots.sheet.entries import Entries, before_the_first_roll
from games.bots.sheet.holds import plain
from games.rules import play, start
from games.rules.game import put
from games.rules.moves import Choose, Keep, Pass, Roll
from games.rules.sheets import READY_MADE
from games.rules.tape import Tape
from games.table.catalogue import CATALOGUE, house_listing
from tests.bots.sheets import altered_yams, in_disguise, random_rules, rules_from
from tests.bots.support import (
    bot_game,
    bot_review,
    erratic_steps,
    mean_and_error,
    seed,
    sheet_table,
    steps_of,
)


@pytest.mark.parametrize("number", range(25))
def test_bots_of_every_level_finish_a_game_one_step_at_a_time(number):
    rules = random_rules(number, most_columns=3, most_rows=6)
    seats = levels(rules)
    state, steps = start(rules, seed(number), len(seats)), 0
    while (seat := state.position.turn) is not None:
        state = play(state, next_move(rules, seats[seat], state.position))
        steps += 1
        assert steps <= 8 * rules.turns * len(seats)


@pytest.mark.parametrize("number", range(25, 40))
def test_from_wherever_a_person_left_it_a_bot_commits_within_three_legal_steps(number):
    rules, tape = random_rules(number, most_columns=3, most_rows=4), Tape(seed(0))
    for start_at, _, _ in erratic_steps(rules, number, 600)[::7]:
        for level in levels(rules):
            position, moves = start_at, []
            while not moves or isinstance(moves[-1], Keep | Choose):
                moves.append(next_move(rules, level, position))
                position = rules.play(position, moves[-1], tape)
                assert len(moves) <= 3


@pytest.mark.parametrize("number", range(40, 52))
def test_a_total_is_what_was_expected_plus_luck_less_what_was_given_away(number):
    rules = random_rules(number, most_columns=2, most_rows=4)
    steps = erratic_steps(rules, number)
    verdict = review(rules, steps)
    sums = [verdict.expected + a - b for a, b in zip(verdict.luck, verdict.lost, strict=True)]
    assert sums == pytest.approx(rules.totals(steps[-1][2]), abs=1e-6)
    assert min(decision.lost for decision in verdict.decisions) == 0 < min(verdict.lost)


@pytest.mark.parametrize("number", range(6))
def test_every_entry_is_what_the_rules_pay(number):
    rules = random_rules(number)
    entries, chance = Entries(rules), random.Random(number)
    listed = list(entries.index)
    for box in rules.box.values():
        for row in chance.sample(range(len(plain().handfuls)), 60):
            for roll in (1, 2, 3):
                paid = rules.pays(box.name, plain().handfuls[row], roll)
                assert listed[entries.offers[box.place, roll - 1, row]] == (box.name, paid)


@pytest.mark.parametrize("number", range(12))
def test_the_estimate_of_an_entry_is_its_gain_plus_that_of_the_sheet_that_it_leaves(number):
    rules, chance = random_rules(number, most_columns=3), random.Random(number)
    entries = Entries(rules)
    estimate = Estimate(entries)
    for scores in dict.fromkeys(step[0].sheets[0].scores for step in erratic_steps(rules, number)):
        offered = [entry for entry in entries.index if entry[0] in rules.open_boxes(scores)]
        for box, points in chance.sample(offered, min(len(offered), 3)):
            after = put(scores, rules.box[box].place, points)
            worth = rules.total(after) - rules.total(scores) + estimate.to_come(after)
            assert estimate.worth(scores)[entries.index[box, points]] == pytest.approx(
                worth, abs=1e-6
            )
            assert None in after or estimate.to_come(after) == pytest.approx(0, abs=1e-6)


@pytest.mark.slow
def test_on_a_sheet_much_like_yams_strong_averages_over_780_and_the_coach_expects_as_much():
    rules = rules_from(altered_yams())
    assert rules.kind != "yams"
    book = playbook(rules)

    def without_luck(number):
        """What the coach expects, plus its error in each turn: a sixth of a total's noise."""
        steps = steps_of(bot_game(rules, ("strong",), number)[0])
        sheets = {before.sheets[0].scores for before, _, _ in steps}
        errors = (before_the_first_roll(book.best_view(s)) - book.to_come(s) for s in sheets)
        return book.expected() + sum(errors)

    mean, error = mean_and_error(map(without_luck, range(30)))
    assert mean - 3 * error > 780
    assert book.expected() == pytest.approx(mean, abs=25)


@pytest.mark.parametrize("name", ["yams", "quick", "american"])
def test_one_of_our_sheets_under_other_names_has_our_best_bot_and_coach(name):
    rules = rules_from(in_disguise(name))
    ours, theirs = (bot_review(game, ("solo",), 3) for game in (name, rules))
    assert (theirs.exact, theirs.lost) == (ours.exact, (0,))
    assert (theirs.expected, *theirs.outlook) == pytest.approx((ours.expected, *ours.outlook))


def test_perfect_is_a_level_only_where_the_sheet_can_be_solved():
    assert {name for name in READY_MADE if "perfect" not in levels(name)} == {"balkan"}
    assert levels("balkan") == levels(rules_from(in_disguise("quick"))) == levels("yams")
    assert levels("junior") == (*levels("yams"), "perfect")


def test_a_form_lists_the_levels_of_a_new_sheet_without_working_anything_out(monkeypatch):
    monkeypatch.setattr(Entries, "__init__", None)
    opponents = house_listing(rules_from(altered_yams() | {"name": "New"}).design).opponents
    assert [(each.level, each.strength) for each in opponents] == [(n, "") for n in levels("yams")]


@pytest.mark.parametrize("name", READY_MADE)
def test_a_form_says_what_each_level_averages_on_a_ready_made_sheet(name):
    averages = playbook(name).averages
    assert tuple(averages) == levels(name)
    assert list(averages.values()) == sorted(averages.values())
    assert CATALOGUE[name].opponents[0].strength == f"averages {averages['beginner']}"


def steps_of_a_turn(table, level, *throws):
    moves, dice = [], iter(throws)
    while table.position.inked is None:
        moves.append(next_move(table.rules, level, table.position))
        table.play(next(dice) if moves[-1] == Roll() else moves[-1])
    return moves


@pytest.mark.parametrize("level", levels("balkan")[1:])
def test_a_bot_calls_a_box_and_keeps_to_it(level):
    table = sheet_table("balkan", only=["called:N6", "called:N2"], dice="66613")
    assert steps_of_a_turn(table, level, "22", "21") == [
        *(Choose("called:N6"), Keep((0, 1, 2)), Roll(), Roll(), Pass())
    ]


def test_a_hint_to_roll_with_no_call_first_moves_the_pencil_off_a_called_box():
    table = sheet_table("balkan", only=["called:K5", "any:N6"], dice="66123")
    best = playbook("balkan").options(table.play(Choose("called:K5")).position)
    assert (Choose("any:N6"), Keep((0, 1)), Roll()) in [option.moves for option in best]
    assert (Keep((0, 1)), Roll()) not in [option.moves for option in best]


def test_a_straight_that_pays_more_at_once_is_valued_by_its_roll():
    values = [
        playbook("balkan").value(
            sheet_table("balkan", ["any:ST"], dice="12345", rolls=n).position, 0
        )
        for n in (1, 2, 3)
    ]
    assert values == pytest.approx([66, 56, 46])


@pytest.mark.slow
def test_the_beginner_averages_160_to_215_at_quick_yams():
    ends = (bot_game("quick", ("beginner",), number)[1] for number in range(150))
    mean, error = mean_and_error(end.rules.totals(end.position)[0] for end in ends)
    assert 160 + 3 * error < mean < 215 - 3 * error


@pytest.mark.parametrize(
    ("only", "dice", "rolls", "move"),
    [
        (["any:SH", "any:N2"], "23455", 1, Keep((3, 4))),  # it breaks up a straight for a pair
        (
            ["any:LV", "any:N6", "any:N5"],
            "66641",
            3,
            Choose("any:LV"),
        ),  # it likes the bigger number
        (["any:YM", "any:N3"], "33331", 1, Choose("any:N3")),  # it forgets its two rolls
        (["any:N1", "any:YM"], "22346", 3, Choose("any:YM")),  # it crosses out the wrong box
    ],
)
def test_the_beginner_makes_a_childs_mistakes(only, dice, rolls, move):
    position = sheet_table("quick", only, {"any:HV": 25}, dice, rolls).position
    assert next_move("quick", "beginner", position) == move != next_move("quick", "solo", position)
