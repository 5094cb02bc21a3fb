import pytest

from games.bots import levels, playbook
from games.bots.coach import hints, review
from games.rules import GAMES
from games.rules.bones import BONES
from games.rules.moves import Bank, Choose, Keep, Pass, Resign, Roll
from tests.bots.support import (
    bones_table,
    bot_game,
    bot_review,
    erratic_steps,
    mean_and_error,
    opened,
    sheet_table,
    steps_of,
)
from tests.rules.support import Table


def scripted(game, *script, seats=1):
    """The review of a game from its start, where digits stand for a roll that shows them."""
    table, steps = Table(GAMES[game], GAMES[game].start(seats)), []
    for step in script:
        before = table.position
        steps.append((before, Roll() if isinstance(step, str) else step, table.play(step).position))
    return review(game, steps)


def test_hints_are_the_best_few_choices_with_the_totals_to_expect():
    table = sheet_table("lemon", ["chance"], {"pair": 12}, dice="66531", rolls=2)
    assert [(hint.moves, round(hint.value, 3)) for hint in hints("lemon", table.position)] == [
        ((Keep((0, 1, 2)), Roll()), 36),
        ((Keep((0, 1, 2, 3)), Roll()), 35.5),
        ((Keep((0, 1)), Roll()), 34.5),
    ]


@pytest.mark.parametrize("game", ["lemon", "quick", "yams"])
def test_keeping_one_or_another_of_equal_dice_is_one_hint(game):
    table = sheet_table(game, dice="44442")
    keeps = [hint for hint in hints(game, table.position, 99) if isinstance(hint.moves[0], Keep)]
    assert len(keeps) == 5 * 2 - 1


def test_hints_in_bones_are_chances_to_win():
    found = hints("bones", bones_table(opened(200), opened(300), "55234").position, 99)
    assert {hint.moves for hint in found} == {
        (Keep(slots), move) for slots in [(0,), (0, 1)] for move in (Roll(), Bank())
    }
    assert 1 > found[0].value > found[1].value > found[2].value > found[3].value > 0


@pytest.mark.parametrize("game", GAMES)
def test_the_hint_is_to_roll_at_first_and_there_is_none_at_the_end(game):
    record, end = bot_game(game, ("easy", "easy"), 0)
    assert [hint.moves for hint in hints(game, record.opening().position)] == [(Roll(),)]
    assert hints(game, end.position) == []


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_best_bot_loses_nothing_where_it_plays_for_what_the_coach_counts(game):
    level = next(iter(playbook(game).yardsticks), levels(game)[-1])
    for number in range(5):
        verdict = bot_review(game, (level,) * 2, number)
        assert verdict.lost == (0, 0)
        assert all(decision.played == decision.best for decision in verdict.decisions)
    assert (verdict.in_points, verdict.exact) == (game != "bones", game != "yams")


@pytest.mark.slow
def test_playing_to_win_counts_as_points_given_away_in_the_last_turns_alone():
    reviews = [bot_review("lemon", ("perfect", "perfect"), number) for number in range(5)]
    rounds = [d.round for verdict in reviews for d in verdict.decisions if d.lost]
    assert min(rounds) > 11


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "seats", "games"),
    [("lemon", ("easy",), 100), ("yams", ("easy",), 20), ("bones", ("normal", "easy"), 50)],
)
def test_luck_averages_zero_within_its_error(game, seats, games):
    mean, error = mean_and_error(bot_review(game, seats, n).luck[0] for n in range(games))
    assert abs(mean) < 3 * error


@pytest.mark.slow
@pytest.mark.parametrize("game", ["lemon", "quick", "yams"])
@pytest.mark.parametrize("number", range(4))
def test_a_full_sheets_total_is_expected_plus_luck_less_lost(game, number):
    steps = erratic_steps(game, number)
    verdict = review(game, steps)
    sums = [verdict.expected + a - b for a, b in zip(verdict.luck, verdict.lost, strict=True)]
    assert sums == pytest.approx(GAMES[game].totals(steps[-1][2]), abs=1e-6)
    assert verdict.outlook == GAMES[game].totals(steps[-1][2])
    assert min(verdict.lost) > 50


@pytest.mark.parametrize("game", ["lemon", "quick", "yams"])
@pytest.mark.parametrize("number", range(8))
def test_for_a_sheet_cut_short_that_sum_is_the_total_still_to_be_expected(game, number):
    steps = erratic_steps(game, number, length=40 + 9 * number, resign=0.005)
    verdict = review(game, steps)
    for seat, (luck, lost) in enumerate(zip(verdict.luck, verdict.lost, strict=True)):
        still = playbook(game).value(steps[-1][2], seat)
        assert verdict.expected + luck - lost == pytest.approx(still, abs=1e-6)
        assert verdict.outlook[seat] == pytest.approx(still, abs=0.001)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(6))
def test_in_bones_both_seats_luck_and_losses_lead_from_the_start_to_the_result(number):
    steps = erratic_steps("bones", number, length=100 if number % 2 else 20_000)
    verdict, end = review("bones", steps), steps[-1][2]
    gained = [luck - lost for luck, lost in zip(verdict.luck, verdict.lost, strict=True)]
    assert 0.5 < verdict.expected == verdict.opening[end.starter] < 0.55
    for seat in (0, 1):
        chance = verdict.opening[seat] + gained[seat] - gained[1 - seat]
        assert chance == pytest.approx(verdict.outlook[seat], abs=1e-9)
        if number % 2 == 0:
            assert verdict.outlook[seat] == (seat in BONES.winners(end))


def test_resigning_at_bones_leaves_the_chances_as_they_stood():
    script = ("6", "1", "11123", Keep((0, 1, 2)), Bank())
    assert scripted("bones", *script, Resign(0), seats=2) == scripted("bones", *script, seats=2)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_without_moves_has_nothing_to_its_name(game):
    verdict = review(game, [], seats=2)
    assert (verdict.lost, verdict.luck, verdict.decisions) == ((0, 0), (0, 0), ())


def test_a_decision_says_what_lay_there_what_was_played_and_what_was_best():
    verdict = scripted("lemon", "23456", Choose("ones"), Pass(), "11111", seats=2)
    roll, blunder, reply = verdict.decisions
    assert [(d.version, d.seat, d.round) for d in verdict.decisions] == [
        (0, 0, 1),
        (2, 0, 1),
        (3, 1, 1),
    ]
    assert (roll.lost, roll.dice, blunder.dice) == (0, (0, 0, 0, 0, 0), (2, 3, 4, 5, 6))
    assert blunder.played.moves == (Choose("ones"), Pass())
    assert blunder.best.moves == (Choose("large-straight"), Pass())
    assert blunder.lost == blunder.best.value - blunder.played.value > 15
    assert blunder.luck == pytest.approx(0, abs=0.001)
    assert verdict.luck[1] == reply.luck > 20


def test_a_move_is_judged_on_what_could_be_known_not_on_how_the_dice_fell():
    lucky, unlucky = (scripted("lemon", "23456", dice).decisions[1] for dice in ("66666", "12246"))
    assert lucky.lost == unlucky.lost > 5
    assert lucky.luck > 0 > unlucky.luck


def test_second_thoughts_and_parked_turns_cost_nothing():
    direct = scripted("yams", "66612", Keep((0, 1, 2)), "63", Choose("any:K4"), Pass(), seats=2)
    dithering = scripted(
        "yams",
        *("66612", Keep((3,)), Pass(1), Pass(0), Choose("first:YM"), Keep((0, 1, 2)), "63"),
        *(Choose("any:N1"), Choose("any:K4"), Pass()),
        seats=2,
    )
    assert (dithering.lost, dithering.luck) == (direct.lost, direct.luck)
    assert len(dithering.decisions) == 3


def test_every_decision_points_at_its_move():
    steps = steps_of(bot_game("bones", ("easy", "normal"), 0)[0])
    for decision in review("bones", steps).decisions:
        before, move, _ = steps[decision.version]
        assert (decision.seat, decision.played.moves[-1]) == (before.turn, move)
