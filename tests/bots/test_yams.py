import numpy as np
import pytest

from games.bots import levels, next_move, playbook
from games.bots.sheet.holds import plain
from games.bots.yams import parts, strong, training
from games.bots.yams.network import SCALE, Network, NetworkAppraiser
from games.rules.moves import Choose, Keep
from games.rules.sheets import YAMS
from tests.bots.support import bot_game, bot_review, mean_and_error, sheet_table, steps_of


@pytest.mark.slow
def test_strong_averages_well_over_730():
    ends = [bot_game("yams", ("strong",), n)[1].position for n in range(40)]
    mean, error = mean_and_error(YAMS.totals(end)[0] for end in ends)
    assert mean - 3 * error > 730


@pytest.mark.slow
def test_each_level_gives_away_less_than_the_one_below():
    easy, medium, normal, strong = (
        sum(bot_review("yams", (level,), n).lost[0] for n in range(5))
        for level in levels("yams")[1:]
    )
    assert easy > medium > 2 * normal > strong == 0


def test_the_network_values_a_beginners_sheets_at_what_their_turns_turn_out_to_be_worth():
    def errors(number):
        steps = steps_of(bot_game("yams", ("easy",), number)[0])
        for scores in {before.sheets[0].scores for before, _, _ in steps}:
            outlook = strong(scores)
            turn = plain().best(outlook.held[1][outlook.holds.opening])
            yield plain().expect(turn)[0] - playbook("yams").to_come(scores)

    assert abs(mean_and_error(sum(errors(number)) for number in range(20))[0]) < 10


@pytest.mark.parametrize("level", levels("yams"))
def test_a_yams_thrown_at_once_goes_into_first_hand(level):
    table = sheet_table("yams", dice="55555")
    assert next_move("yams", level, table.position) == Choose("first:YM")


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_a_bot_rolls_on_for_a_yams_while_first_hand_keeps_its_fours(level):
    table = sheet_table("yams", only=["first:N4", "any:YM"], dice="44442")
    assert next_move("yams", level, table.position) == Keep((0, 1, 2, 3))
    table.play(Keep((0, 1, 2, 3)), "1", "2")
    assert next_move("yams", level, table.position) == Choose("first:N4")


def test_the_networks_gradients_match_its_slopes():
    rng = np.random.default_rng(0)
    network = Network.from_parameters(
        [m + rng.normal(0, 0.05, m.shape) for m in Network.random(rng).parameters]
    )
    sheets = parts.OFFSETS + rng.integers(parts.SIZES, size=(8, len(parts.SIZES)))
    points = rng.uniform(0, 800, 8)

    def loss():
        return (((NetworkAppraiser(network).value(sheets) - points) / SCALE) ** 2).mean() / 2

    gradients = network.gradients(parts.describe(sheets), points)
    for matrix, gradient in zip(network.parameters, gradients, strict=True):
        nudge, before = rng.normal(0, 1e-8, matrix.shape), loss()
        matrix += nudge
        assert loss() - before == pytest.approx((gradient * nudge).sum(), rel=1e-3)


@pytest.mark.slow
def test_a_little_self_play_teaches_the_network(monkeypatch):
    hurried = {"WHIMS": (4,), "ROUNDS_REMEMBERED": 2, "SHEETS_PER_STEP": 256, "RATE": 0.02}
    for name, value in hurried.items():
        monkeypatch.setattr(training, name, value)
    untrained = training.estimate_strength(Network.random(np.random.default_rng(0)), 1)
    network, _ = training.train(iter, 12)
    assert training.estimate_strength(network, 1) > untrained + 30
