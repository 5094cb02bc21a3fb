import re

import pytest

from games import display
from games.models import Game
from games.seats import seating
from games.table import Mode, Viewer
from tests.games.playing import PASS, ROLL, choose, keep, load, new_game, pass_to, play

# The first roll is 4-4-4-4-2, and the 2 is rethrown to a 4.
FOUR_FOURS = f"{0x4A2E:064x}"


@pytest.fixture
def game(game):
    Game.objects.update(seed=FOUR_FOURS)
    return game


def parts(game, seat=0, mode=Mode.LIVE):
    return display.draw_parts(display.View(load(game), Viewer(mode, seat), "en"))


def buttons(html):
    """The text of each enabled button."""
    found = re.findall(r"<button([^>]*)>(.*?)</button>", html)
    return [re.sub("<.*?>", "", text).strip() for tag, text in found if " disabled" not in tag]


def offers(html):
    return dict(re.findall(r'data-box="(.*?)"[^>]*>(\d*)<', html))


def test_every_open_box_shows_what_it_would_pay(game, ana):
    play(game, ana, ROLL, keep(0, 1, 2, 3), ROLL)
    shown = offers("".join(parts(game).values()))
    assert len(shown) == 27
    assert [shown[box] for box in ("any:YM", "first:YM", "first:K4", "ordered:N1")] == [
        "120",
        "0",
        "116",
        "0",
    ]


def test_only_dice_that_still_count_wear_the_first_hand_badge(game, ana):
    play(game, ana, ROLL, keep(0, 1, 2, 3), ROLL)
    drawn = parts(game)
    assert buttons(drawn["dice"]) == ["1st"] * 4 + [""]
    assert "Only dice marked 1st" in drawn["status"]


def test_name_buttons_start_with_the_next_player_and_spell_out_the_effect(game, ana):
    drawn = parts(game)
    assert (buttons(drawn["passes"]), buttons(drawn["handover"])) == ([], ["Bob", "Zoë"])
    assert "Next: Bob" in drawn["passes"]
    assert "<span>This turn is put aside, not lost" in drawn["handover"]
    play(game, ana, ROLL, choose("any:N4"))
    drawn = parts(game)
    assert buttons(drawn["passes"]) == ["Confirm: 16 in Fours, then Bob"]
    assert buttons(drawn["handover"]) == ["Zoë", "Ana"]
    assert "<span>This also inks the pencilled box" in drawn["handover"]


@pytest.mark.parametrize("viewer", [{"seat": 1}, {"seat": None, "mode": Mode.WATCH}])
def test_controls_are_disabled_for_whoever_may_not_use_them(game, ana, viewer):
    play(game, ana, ROLL, choose("any:N4"))
    drawn = parts(game, **viewer)
    assert buttons("".join(html for html in drawn.values() if 'name="move"' in html)) == []


def test_with_automatic_turns_the_player_gets_a_confirm_button(game, ana, bob):
    play(game, ana, pass_to(1))
    points = play(game, bob, ROLL, choose("any:LV")).position.sheets[1].hand.dice
    assert "Ana hands out the turns" in parts(game, 1)["status"]
    seating.set_auto_turns(game, ana, True)
    assert buttons(parts(game, 1)["passes"]) == [
        f"Confirm: {sum(points)} in Lowest Value, then Zoë"
    ]


def test_a_zero_is_written_and_totals_count_only_ink(game, ana):
    play(game, ana, ROLL, choose("any:N1"), pass_to(0), ROLL, choose("any:LV"))
    drawn = parts(game)
    assert 'class="ink latest">0</td>' in drawn["b0-any:N1"]
    assert 'data-total="0">0<' in drawn["player-0"]


def test_rolls_scores_and_turns_are_announced(game, ana):
    play(game, ana, ROLL)
    assert "Ana, roll 1 of 3: 4, 4, 4, 4, 2." in parts(game, 1)["announcer"]
    play(game, ana, choose("first:K4"), PASS)
    assert "Ana: 116 in Four of a Kind, First Hand. Your turn" in parts(game, 1)["announcer"]


def test_five_alike_is_celebrated(game, ana):
    play(game, ana, ROLL)
    assert "data-celebrate" not in parts(game)["dice"]
    play(game, ana, keep(0, 1, 2, 3), ROLL)
    assert "data-celebrate" in parts(game, 1)["dice"]


def test_each_part_is_named_after_its_root_element(ana):
    drawn = parts(new_game(ana, "@open", "@bot:easy"))
    assert all(re.match(f'<[a-z0-9]+ id="{name}"', html) for name, html in drawn.items())
