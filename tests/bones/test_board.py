"""The totals, the track and the history."""

from games.rules.moves import Bank, Resign
from games.table import Seat, SeatKind
from tests.bones.tables import (
    ANA,
    after,
    from_start,
    keep,
    on_tank,
    opened,
    parts_at,
    seen,
)

HUNDRED = ("11123", keep(0, 1, 2), Bank())


def test_the_track_shows_both_totals_the_stake_555_and_the_tank():
    parts = seen(after("11123", keep(0, 1, 2), "12", ana=opened(345), bob=on_tank(3)))
    cards = parts["player-0"], parts["player-1"]
    assert [card.values("data-total") for card in cards] == [["0"], ["1"]]
    assert [card.text for card in cards] == ["ANA away 345", "BOB away 930"]
    track = parts["track"]
    assert [token["x"] for token in track.having("token")] == ["34.5%", "93.0%"]
    assert [reach["width"] for reach in track.having("reach")] == ["44.5%", "93.0%"]
    assert [track.having(mark)[0]["x1"] for mark in ("trap-mark", "tank-mark")] == ["55.5%", "93%"]


def test_a_stake_reaches_no_further_than_the_tank():
    track = seen(after("11123", keep(0, 1, 2), "12", ana=opened(900)))["track"]
    assert track.having("reach")[0]["width"] == "93.0%"


def test_the_history_lists_the_rounds_newest_first():
    assert "hidden" in seen(after())["history"].root
    history = seen(after(*HUNDRED, "12346", keep(0), "2346"))["history"]
    assert history.text.endswith("Total BOB Bust! 10 lost 0 ANA +100 100")
    assert history.values("aria-label") == ["2, 3, 4, 6"]


def test_a_won_game_shows_the_win_and_keeps_the_token_on_the_track():
    parts = seen(after(*HUNDRED, ana=on_tank(2)))
    assert parts["latest-0"].text == "ANA Won! Banked 100 from the tank."
    assert parts["track"].having("token")[0]["x"] == "100.0%"
    assert "You won!" in parts["result"].text


def test_a_game_resigned_in_mid_round_is_drawn_with_nothing_to_press():
    parts = seen(after("11123", keep(0, 1, 2), Resign(0)))
    assert "BOB won! You resigned." in parts["result"].text
    assert not any(parts[name].enabled for name in ("roll", "bank", "take"))


def test_a_table_with_an_open_seat_waits():
    parts = seen(from_start(), seats=(ANA, Seat("", SeatKind.OPEN)))
    assert parts["latest-1"].text == "Open seat Throw for the start"
    assert "Waiting for players" in parts["status"].text
    assert not parts["roll"].enabled


def test_a_name_stays_text_everywhere():
    seats = (Seat("<i>%(x)s"), Seat("<i>&"))
    for position in (from_start("6", "1"), after(*HUNDRED, *HUNDRED)):
        html = "".join(parts_at(position, seats=seats).values())
        assert "<i>" not in html
        assert "&lt;i&gt;%(x)s" in html
        assert "&amp;lt;" not in html
