"""The dice, what they are worth, and Roll and Bank."""

import pytest

from games.rules.moves import Bank
from tests.bones.tables import OPPONENT, after, from_start, keep, on_tank, opened, seen


def slots_of(dice, name):
    return [int(die["data-slot"]) for die in dice.having(name)]


@pytest.mark.parametrize(
    ("throw", "scoring"), [("12356", [0, 3]), ("44241", [0, 1, 3, 4]), ("62345", [0, 1, 2, 3, 4])]
)
def test_dice_that_can_score_are_marked_and_say_so(throw, scoring):
    dice = seen(after(throw))["dice"]
    assert slots_of(dice, "pays") == scoring
    assert [n for n, label in enumerate(dice.values("aria-label")) if "scores" in label] == scoring
    assert dice.values("data-face") == list(throw)


def test_dice_set_aside_stay_in_view_but_are_neither_kept_nor_thrown():
    parts = seen(after("15236", keep(0, 1), "134"))
    aside = parts["dice"].having("aside")
    assert [die["aria-label"] for die in aside] == ["1, set aside", "5, set aside"]
    assert all("disabled" in die and die["aria-pressed"] == "false" for die in aside)
    assert slots_of(parts["dice"], "thrown") == [2, 3, 4]
    assert parts["dice"].root["data-throw"] == "0:1:2"


def test_both_players_see_the_stake_and_what_the_selection_is_worth():
    position = after("15236", keep(0, 1), "444", keep(2, 3, 4))
    for parts in (seen(position), seen(position, OPPONENT)):
        assert (parts["stake"].text, parts["worth"].text) == ("At stake 15", "Selected +40")


def test_one_button_takes_all_that_scores():
    take = seen(after("44241"))["take"]
    assert (take.text, take.move) == ("Take all: 50", {"move": "keep", "slots": [0, 1, 3, 4]})


def test_a_kept_combination_can_be_counted_as_single_dice_and_whole_again():
    whole = seen(after("11123", keep(0, 1, 2)))
    assert (whole["worth"].text, whole["take"].text) == ("Selected +100", "As single dice: 30")
    assert whole["take"].move == {"move": "keep", "slots": [0, 1, 2], "singles": True}
    singles = seen(after("11123", keep(0, 1, 2, singles=True)))
    assert (singles["worth"].text, singles["take"].text) == ("Selected +30", "As a whole: 100")
    assert singles["take"].move == {"move": "keep", "slots": [0, 1, 2]}


def test_a_combination_whose_dice_do_not_score_singly_has_no_other_reading():
    assert not seen(after("44423", keep(0, 1, 2)))["take"].enabled


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        (after("44452", keep(0, 1, 2, 3)), "70 to open: 25 to go"),
        (after("44452", keep(3), ana=on_tank(2)), "70 to win: 65 to go"),
        (after(ana=opened(100)), "Roll the dice first."),
        (after("44452", ana=opened(100)), "Keep a die that scores."),
        (after("44452", keep(3, 4), ana=opened(100)), "Every kept die must score."),
        (after("11123", keep(0, 1, 2), "33"), "This pair scores nothing."),
    ],
)
def test_a_bank_that_is_not_allowed_says_why(position, reason):
    bank = seen(position)["bank"]
    assert (bank.enabled, bank.text) == (False, f"Bank {reason}")


@pytest.mark.parametrize(
    ("position", "enabled", "note"),
    [
        (from_start(), True, "1 die"),
        (after(), True, "5 dice"),
        (after("44452"), False, "Keep a die that scores."),
        (after("44452", keep(0, 1)), False, "Every kept die must score."),
        (after("44452", keep(3)), True, "4 dice"),
        (after("44451", keep(0, 1, 2, 3, 4)), True, "5 dice"),
        (after("11123", keep(0, 1, 2), "33"), True, "2 dice"),
    ],
)
def test_roll_says_how_many_dice_it_throws_or_why_it_cannot(position, enabled, note):
    roll = seen(position)["roll"]
    assert (roll.enabled, roll.text) == (enabled, f"Roll {note}")


@pytest.mark.parametrize(
    ("ana", "note"),
    [
        (opened(100), "New total: 200"),
        (opened(200), "A kick at 300!"),
        (opened(900), "Onto the tank!"),
        (on_tank(1), "Wins the game!"),
    ],
)
def test_bank_says_what_it_would_do(ana, note):
    bank = seen(after("11123", keep(0, 1, 2), ana=ana, bob=opened(300)))["bank"]
    assert (bank.enabled, bank.text, bank.move) == (True, f"Bank 100 {note}", {"move": "bank"})


def test_a_bank_onto_555_is_warned_of_and_takes_a_second_button():
    parts = seen(after("11523", keep(0, 1), ana=opened(535)))
    assert parts["announcer"].text == "Banking now makes 555: back to 0!"
    assert parts["announcer"].text in parts["status"].text
    assert parts["bank"].text == "Bank 20… 555: back to 0!"
    assert (parts["bank"].root["type"], parts["bank"].root["data-ask"]) == ("button", "trap")
    assert parts["trap"].values("value") == ['{"move":"bank"}']


def test_the_player_who_waits_is_not_warned_about_555():
    parts = seen(after("11523", keep(0, 1), ana=opened(535)), OPPONENT)
    assert not [name for name in ("status", "announcer", "bank") if "555" in parts[name].text]


def test_555_is_asked_about_when_only_single_dice_reach_it():
    parts = seen(after("11123", keep(0, 1, 2, singles=True), ana=opened(525)))
    assert "data-ask" in parts["bank"].root
    assert "Bank onto 555?" in parts["trap"].text
    assert "012" not in parts["ahead"].root["data-bank"].split()


def test_the_page_learns_which_selections_may_roll_and_which_may_safely_bank():
    lists = seen(after("15236", ana=opened(545)))["ahead"].root
    assert (lists["data-roll"], lists["data-bank"]) == ("0 1 01", "1 01")


def test_the_waiting_player_can_use_no_control():
    parts = seen(after("11523", keep(0, 1), ana=opened(535)), OPPONENT)
    controls = [e for part in parts.values() for e in part.elements if "data-move" in e]
    assert [e["data-move"] for e in controls if "disabled" not in e] == ["resign"]


def test_dice_are_blank_again_after_a_bank():
    dice = seen(after("11123", keep(0, 1, 2), Bank()), OPPONENT)["dice"]
    assert slots_of(dice, "f0") == [0, 1, 2, 3, 4]
