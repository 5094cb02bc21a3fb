"""Each event reaches both players and screen readers, and stays."""

import pytest

from games.bots.playbook import PAUSE_MS
from games.rules.moves import Bank
from games.table import Seat, SeatKind
from tests.bones.tables import (
    ANA,
    OPPONENT,
    PLAYER,
    SPECTATOR,
    after,
    from_start,
    keep,
    on_tank,
    opened,
    seen,
)

BOT = Seat("Robo", SeatKind.BOT, level="normal")
BUST = "23466"
HUNDRED = ("11123", keep(0, 1, 2), Bank())
ALL_FIVE = ("12345", keep(0, 1, 2, 3, 4))
everyone = pytest.mark.parametrize("viewer", [PLAYER, OPPONENT, SPECTATOR])
ENDINGS = [
    (opened(50), (BUST,), "Bust!", "Nothing scored."),
    (opened(50), ("11123", keep(0, 1, 2), "34"), "Bust!", "100 lost."),
    (opened(50), (*ALL_FIVE, BUST), "Bust!", "All five scored, then 100 lost."),
    (opened(200), HUNDRED, "Kick!", "Level at 300: BOB drops to 0."),
    (opened(455), HUNDRED, "555!", "Banked 100 onto 555: back to 0."),
    (opened(900), HUNDRED, "On the tank!", "From 930, a round of 70 wins."),
    (on_tank(1), (BUST,), "Fell off the tank!", "A third bust: back to 0."),
]
each_ending = pytest.mark.parametrize(("ana", "steps", "title", "text"), ENDINGS)


@everyone
@each_ending
def test_the_end_of_a_round_is_shown_and_announced(viewer, ana, steps, title, text):
    parts = seen(after(*steps, ana=ana, bob=opened(300)), viewer)
    if viewer == OPPONENT:
        text = text.replace("BOB drops", "you drop")
    assert f"ANA {title} {text}" in parts["latest-0"].text
    assert f"ANA: {title} {text}" in parts["announcer"].text


@each_ending
def test_it_stays_through_the_opponents_whole_round_and_the_next_throw(ana, steps, title, text):
    parts = seen(after(*steps, BUST, "12346", ana=ana, bob=opened(300)))
    assert f"{title} {text}" in parts["latest-0"].text


@each_ending
def test_a_bot_waits_for_it_to_be_read(ana, steps, title, text):
    status = seen(after(*steps, ana=ana, bob=opened(300)), seats=(ANA, BOT))["status"]
    assert int(*status.values("data-step")) >= 2 * PAUSE_MS


@everyone
def test_a_bust_shows_the_throw_that_caused_it(viewer):
    parts = seen(after("11123", keep(0, 1), "346"), viewer)
    assert parts["latest-0"].values("aria-label") == ["3, 4, 6"]
    assert parts["announcer"].text.startswith(
        f"{'You' if viewer == PLAYER else 'ANA'} threw 3, 4, 6."
    )
    assert parts["dice"].values("aria-label")[2:] == ["3, bust", "4, bust", "6, bust"]
    assert parts["dice"].values("data-face") == ["0"] * 5


@everyone
def test_all_five_scoring_is_announced_when_kept_and_goes_with_those_dice(viewer):
    parts = seen(after(*ALL_FIVE), viewer)
    assert parts["flash"].text == "All five score!"
    assert "All five score" in parts["announcer"].text
    for steps in (
        ("12345", keep(0, 4)),
        (*ALL_FIVE, "12346"),
        (*ALL_FIVE, BUST),
        (*ALL_FIVE, Bank()),
    ):
        parts = seen(after(*steps), viewer)
        assert "hidden" in parts["flash"].root
        assert not any("All five score!" in part.text for part in parts.values())


@everyone
def test_trousers_are_announced_and_explained(viewer):
    assert "hidden" in seen(after("11123", keep(0, 1, 2), "13"), viewer)["flash"].root
    parts = seen(after("11123", keep(0, 1, 2), "33"), viewer)
    assert parts["flash"].text == "Trousers!"
    for name in ("status", "announcer"):
        assert "Trousers! The pair may be thrown again." in parts[name].text


@pytest.mark.parametrize(
    ("position", "left", "shown"),
    [
        (after(*HUNDRED, ana=opened(900)), 3, "Tank: 3 rounds left"),
        (after(BUST, ana=on_tank(2)), 1, "Tank: 1 round left"),
    ],
)
def test_the_rounds_left_on_the_tank_are_shown_and_announced(position, left, shown):
    parts = seen(position, OPPONENT)
    assert shown in parts["latest-0"].text
    assert f"Rounds left on the tank: {left}." in parts["announcer"].text


def test_a_kicked_seat_says_what_became_of_its_total():
    parts = seen(after(*HUNDRED, *HUNDRED))
    assert parts["latest-0"].text == "ANA Banked 100 That made 100. Kicked back to 0"
    assert "Kicked" not in parts["latest-1"].text


def test_a_seat_that_fell_is_told_to_open_again():
    assert "Needs 70 to open" in seen(after(BUST, ana=on_tank(1)))["latest-0"].text


@everyone
def test_the_throw_for_the_start_shows_both_dice_and_who_begins(viewer):
    parts = seen(from_start("2", "5"), viewer)
    cards = [parts["latest-0"], parts["latest-1"]]
    assert [card.text for card in cards] == ["ANA Goes second", "BOB Goes first"]
    assert [card.values("aria-label") for card in cards] == [["2"], ["5"]]
    assert [len(card.having("thrown")) for card in cards] == [0, 1]
    told = "You threw 5. You begin." if viewer == OPPONENT else "BOB threw 5. BOB begins."
    assert parts["announcer"].text.startswith(told)


def test_a_tie_for_the_start_is_announced_and_stays_while_both_throw_again():
    assert "A tie. Both throw again." in seen(from_start("4", "4"))["announcer"].text
    assert "A tie" in seen(from_start("4", "4", "1"))["latest-1"].text
