import pytest

from games.display import View, draw_parts
from games.table import Mode, Viewer
from tests.games.playing import PASS, ROLL, choose, new_game, play


@pytest.mark.parametrize(("box", "verb"), [("any:LV", "wrote"), ("any:N6", "scored")])
def test_only_points_that_reach_the_total_are_called_scored(make_user, box, verb):
    ana, bob = make_user("ANA"), make_user("BOB")
    table = play(new_game(ana, bob), ana, ROLL, choose(box), PASS)
    shown = "".join(draw_parts(View(table, Viewer(Mode.LIVE, 0), "en")).values())
    assert f"You {verb} {table.position.inked.points} in" in shown
