"""What a glance at the table tells, and that nobody is left guessing."""

from dataclasses import replace

import pytest

from accounts.models import User
from games import display
from games.models import Game
from games.rules.sheet_position import Sheet
from games.rules.sheets import YAMS
from games.seats import seating
from games.table import Mode, Viewer, write_position
from games.table.authority import Wait
from tests.games.playing import PASS, ROLL, choose, load, new_game, pass_to, play, resign
from tests.games.test_yams_display import FOUR_FOURS
from tests.table.seeing import drawn, seen


@pytest.fixture
def game(game):
    Game.objects.update(seed=FOUR_FOURS)
    return game


def sheet_with(written):
    return Sheet(tuple(written.get(box) for box in YAMS.boxes))


def with_sheets(game, *written):
    position = replace(load(game).position, sheets=tuple(map(sheet_with, written)))
    Game.objects.filter(pk=game).update(state=write_position(position))


def test_the_cards_tell_the_lead_the_turn_who_is_next_and_the_last_score(game, ana):
    play(game, ana, ROLL, choose("any:K4"), PASS)
    parts = seen(game)
    cards = [parts[f"player-{seat}"] for seat in range(3)]
    assert [card.text for card in cards] == [
        "Ana away 66 +66 Four of a Kind",
        "Bob away 0",
        "Zoë 0 next",
    ]
    assert [card.values("aria-label") for card in cards] == [["leads"], ["has the dice"], []]
    assert parts["round-0"].text == "Round 1 of 39"
    assert parts["feed"].text == "Last turns Ana Four of a Kind, Any Order +66"


def test_a_player_who_has_chosen_waits_for_the_owner_who_cannot_miss_it(game, ana, bob):
    play(game, ana, pass_to(1))
    play(game, bob, ROLL, choose("any:HV"))
    his, hers = seen(game, 1), seen(game, 0)
    assert his["status"].text.startswith("Waiting for Ana")
    assert "data-your-turn" not in his["status"].root
    assert hers["status"].text.startswith("Bob waits for you")
    assert hers["status"].having("alert")
    assert "data-your-turn" in hers["status"].root
    assert "disabled" not in hers["passes"].having("go")[0]
    assert "Stop waiting" not in his["passes"].text
    assert "Stop waiting" in seen(game, 1, wait=Wait.DAYS)["passes"].text
    seating.set_auto_turns(game, ana, True)
    assert seen(game, 1)["status"].text.startswith("Your turn")
    assert not seen(game, 0)["status"].having("alert")


def test_a_turn_that_was_given_away_says_that_it_can_be_taken_back(game, ana):
    play(game, ana, ROLL, pass_to(2))
    assert "It goes on when you get the dice back" in seen(game)["status"].text
    assert "Ana’s turn is put aside, and can be given back" in seen(game, 1)["status"].text
    assert "turn put aside" in seen(game)["player-0"].text


def test_a_deactivated_seat_does_not_look_as_if_it_could_come_back(game, bob):
    User.objects.filter(pk=bob.pk).update(is_active=False)
    card = seen(game)["player-1"]
    assert card.text.endswith("deactivated")
    assert card.values("data-presence") == []


@pytest.mark.parametrize(
    ("upper", "shown"),
    [
        ((None, 6, 12, 12, 15, 18), "+50"),
        ((None, 4, 9, 12, 15, 18), "58 /63"),
        ((None, 4, 6, 12, 15, 18), "55 /63 out of reach"),
        ((2, 6, 9, 12, 15, 18), "62 /63 out of reach"),
    ],
)
def test_each_column_shows_its_way_to_the_bonus(game, upper, shown):
    with_sheets(game, {f"first:N{face}": score for face, score in enumerate(upper, 1)}, {}, {})
    parts = seen(game)
    assert (parts["b0-first:bonus"].text, parts["b0-any:bonus"].text) == (shown, "0 /63")


@pytest.mark.parametrize(
    ("hers", "his", "cheer"),
    [
        ({"any:N5": 25, "any:N6": 30}, {}, "Bonus for Ana! +50"),
        ({"any:N5": 5}, {"any:N5": 5}, "Ana takes the lead!"),
        ({"any:N5": 5}, {"any:YM": 105}, ""),
        ({"any:N5": 10}, {"any:N5": 5}, ""),
    ],
)
def test_a_bonus_and_a_new_leader_are_cheered_until_the_next_roll(game, ana, bob, hers, his, cheer):
    play(game, ana, ROLL, choose("any:N4"))
    position = load(game).position
    own = replace(sheet_with(hers), hand=position.sheets[0].hand)
    position = replace(position, sheets=(own, sheet_with(his), sheet_with({})))
    Game.objects.update(state=write_position(position))
    play(game, ana, PASS)
    assert seen(game, 1)["moment"].text == cheer
    play(game, bob, ROLL)
    assert seen(game, 1)["moment"].text == ""


def test_a_move_changes_only_its_own_cells(game, ana):
    def changed_by(move):
        before = drawn(game, 1)
        play(game, ana, move)
        changed = display.changed_parts(before, drawn(game, 1))
        return {name for name in changed if ":" in name}

    play(game, ana, ROLL)
    assert changed_by(choose("any:N4")) == {"b0-any:N4"}
    assert changed_by(choose("any:K4")) == {"b0-any:N4", "b0-any:K4"}
    assert not any(name.startswith("b2-") for name in changed_by(PASS))


def test_every_part_is_on_the_page_once_from_the_start_to_the_end(ana):
    for kind in ("yams", "bones"):
        game = new_game(ana, "Zoë", kind=kind)
        names = drawn(game).keys()
        for move in (ROLL, resign(1)):
            table = play(game, ana, move)
            regions = display.draw_regions(display.View(table, Viewer(Mode.LIVE, 0), "en"))
            page = "".join([*regions["page"].values(), *regions["frame"].values()])
            assert drawn(game).keys() == names
            assert {page.count(f' id="{name}"') for name in names} == {1}
