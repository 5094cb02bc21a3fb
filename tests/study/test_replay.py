import re

import pytest

from games.models import SeatRow
from games.study import history as histories
from games.study import replay
from games.study.chart import Series, line_chart
from games.study.history import History
from tests.games.playing import PASS, ROLL, choose, keep, pass_to, resign
from tests.study.finishing import begin, finish, make

JSON = {"headers": {"Accept": "application/json"}}


@pytest.fixture
def short_game(ana):
    """On this seed Ana opens with 6, 1, 2, 5, 4."""
    store = begin("yams", ana, "Bob")
    make(store, ROLL, keep(0, 3), keep(), choose("any:HV"), PASS, ROLL, pass_to(0), resign(1))
    return store


def captions(store):
    table, history = store.load(), History.of(store.record())
    return [replay.caption(table, history, number) for number in range(table.version + 1)]


def test_every_move_of_a_sheet_has_a_caption(short_game):
    bobs = ", ".join(map(str, short_game.record().moves[5]["throw"]["faces"]))
    assert captions(short_game) == [
        "The game is about to begin.",
        "Ana, roll 1 of 3: 6, 1, 2, 5, 4.",
        "Ana: kept 5, 6.",
        "Ana: no dice kept.",
        "Ana: pencilled 18 in Highest Value, Any Order.",
        "Ana: scored 18 in Highest Value, Any Order.",
        f"Bob, roll 1 of 3: {bobs}.",
        "Bob: turn put aside. The dice go to Ana.",
        "Bob: resigned.",
    ]


@pytest.mark.slow
def test_the_captions_of_bones_tell_its_events(ana):
    store = begin("bones", ana, "@normal")
    finish(store)
    told = captions(store)
    assert told[1:3] == [
        "Ana, throw for the start: 4.",
        "Pip, throw for the start: 2. First to play: Ana.",
    ]
    assert "Ana: banked 20. Exactly 555: back to 0." in told
    assert "Ana: threw 6. Bust!" in told
    assert told[-1].endswith("That wins the game.")


def test_a_position_is_drawn_as_it_stood_with_nothing_to_press(short_game, visit):
    page = visit(short_game, "replay/?move=2").text
    assert re.findall(r'data-face="(\d)" aria-pressed="(\w+)"', page) == [
        ("6", "true"),
        ("1", "false"),
        ("2", "false"),
        ("5", "true"),
        ("4", "false"),
    ]
    controls = re.findall(r"<button[^>]*data-move[^>]*>", page)
    assert controls
    assert all("disabled" in control for control in controls)
    assert "data-presence" not in page


def test_a_player_is_marked_as_removed_only_from_that_move_on(short_game, visit):
    SeatRow.objects.filter(seat=1).update(removed=True)
    assert "removed" not in visit(short_game, "replay/?move=7").text
    assert "Bob: removed from the game." in visit(short_game, "replay/?move=8").text


@pytest.mark.parametrize(
    ("move", "targets"), [(0, "0 0 0 1 4 8"), (4, "0 0 3 5 6 8"), (8, "0 7 7 8 8 8")]
)
def test_plain_links_step_by_move_by_turn_and_to_the_ends(short_game, visit, move, targets):
    page = visit(short_game, f"replay/?move={move}").text
    assert re.findall(r'href="\?move=(\d+)"', page) == targets.split()


def test_a_move_that_the_game_does_not_have_is_explained(short_game, visit):
    for asked in ("9", "-1", "x", "", "1.5", "٣", "%00", "%ED%A0%80", "9" * 5000):
        response = visit(short_game, f"replay/?move={asked}")
        assert response.status_code == 400
        assert "this game runs from 0 to 8" in response.text


def test_a_script_gets_the_parts_of_the_page_without_the_log_being_read_again(
    short_game, visit, django_assert_max_num_queries
):
    page = visit(short_game, "replay/?move=4").text
    with django_assert_max_num_queries(5) as queries:
        parts = visit(short_game, "replay/?move=4", **JSON).json()
    assert not any("games_move" in query["sql"] for query in queries)
    assert {"status", "steps", "dice", "b0-any:HV"} <= parts.keys()
    assert all(html in page for html in parts.values())


def test_only_so_many_moves_stay_in_memory(ana, short_game, visit, monkeypatch):
    monkeypatch.setattr(histories, "MOVES_REMEMBERED", 9)
    later = begin("yams", ana, "Bob")
    make(later, ROLL, resign(1))
    for store in (short_game, later):
        visit(store, "replay/")
    assert list(histories._remembered) == [histories.identity(later.load())]


def test_the_chart_follows_each_total_to_the_end(ana, visit):
    store = begin("yams", ana, "Bob")
    make(store, ROLL, choose("any:N6"), PASS, resign(1))
    chart = visit(store, "replay/").context["chart"]
    assert [tick.value for tick in chart.up] == [0, 1, 2, 3, 4, 5, 6]
    assert [(line.name, line.path) for line in chart.lines] == [
        ("Ana", "0.00,100.00 75.00,0.00 100.00,0.00"),
        ("Bob", "0.00,100.00 100.00,100.00"),
    ]


def test_a_chart_has_round_ticks_that_take_in_zero_and_every_point():
    chart = line_chart([Series("", [(0, 35), (39, -224.1)])])
    assert [tick.value for tick in chart.up] == [-250, -200, -150, -100, -50, 0, 50]
    assert [tick.value for tick in chart.across] == [0, 10, 20, 30]
    assert line_chart([Series("", [(1, 0)])]).lines[0].path == "50.00,100.00"


def test_a_language_with_a_decimal_comma_does_not_break_the_chart(short_game, visit):
    for page in ("replay/?move=3", "review/"):
        text = visit(short_game, page, headers={"Accept-Language": "fr"}).text
        lengths = re.findall(r' (?:c?[xy][12]?|width)="([^"]*%)"', text)
        assert lengths
        assert not any("," in length for length in lengths)
