"""Games played all at once, and with a clock, in a circle."""

import pytest

from tests.circles.steps import standings
from tests.games.playing import load, new_game
from tests.games.test_clocks import time  # noqa: F401
from tests.games.test_together import take_turn


@pytest.mark.slow
@pytest.mark.parametrize(("own_turns", "rated"), [(12, {"ANA", "BOB"}), (1, set())])
def test_a_game_is_rated_unless_the_stand_in_played_most_of_a_seat(
    family,
    ana,
    bob,
    time,  # noqa: F811
    own_turns,
    rated,
):
    game = new_game(ana, bob, kind="quick", together=1, clock=30)
    for turn in range(13):
        take_turn(game, ana, 0)
        if turn < own_turns:
            take_turn(game, bob, 1)
        while not load(game).over and load(game).position.sheets[1].round == turn + 1:
            time.run(2)
    assert load(game).over
    assert {name for name, row in standings(ana, family).items() if row[-1] != "–"} == rated
