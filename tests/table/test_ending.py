"""The end of a game: the result, and its story."""

import pytest
from msgspec.structs import replace

from games.rules.design_json import read_design
from games.rules.sheet_position import Sheet, SheetPosition
from games.table import Mode
from tests.games.playing import PASS, ROLL, choose, client_of, load, resign, text_of
from tests.study.finishing import begin, make
from tests.table.scenes import LARGEST
from tests.table.seeing import seen

JSON = {"headers": {"Accept": "application/json"}}


def ended(game, *totals, out=(False, False, False)):
    sheets = tuple(Sheet((points,) + (0,) * 38) for points in totals)
    return replace(load(game), position=SheetPosition(sheets, out, turn=None))


def icon_of(result):
    return result.values("href")[0].partition("#")[2]


@pytest.mark.parametrize(
    ("totals", "seat", "mode", "told", "cheered"),
    [
        ((5, 3, 1), 0, Mode.LIVE, "You won! By 2 points.", True),
        ((1, 3, 5), 0, Mode.LIVE, "Zoë won! You lost by 4 points.", False),
        ((5, 4, 1), 1, Mode.LIVE, "Ana won! You lost by 1 point.", False),
        ((150, 140, 1), 1, Mode.LIVE, "Ana won! So close! You lost by 10 points.", False),
        ((150, 139, 1), 1, Mode.LIVE, "Ana won! You lost by 11 points.", False),
        ((5, 5, 1), 1, Mode.LIVE, "You share the win! 1 Ana 5 1 Bob 5 3 Zoë 1", True),
        ((5, 3, 1), 1, Mode.LOCAL, "Ana won! By 2 points.", True),
        ((1, 3, 5), None, Mode.WATCH, "Zoë won! By 2 points. 1 Zoë 5 2 Bob 3 3 Ana 1", True),
    ],
)
def test_each_viewer_reads_how_it_ended_for_them(game, totals, seat, mode, told, cheered):
    parts = seen(ended(game, *totals), seat, mode)
    assert parts["result"].text.startswith(told)
    assert ("data-celebrate" in parts["result"].root) == cheered
    assert icon_of(parts["result"]) == ("trophy" if cheered else "flag")
    assert parts["rematch"].text == (
        "" if seat is None else "Rematch for 3 credits Rematch with other players"
    )


def alone(game, kind, total, sheet=None):
    table = replace(load(game), game=kind, sheet=sheet)
    sheets = (Sheet((0,) * table.rules.turns, extra=total),)
    position = SheetPosition(sheets, (False,), turn=None)
    return seen(replace(table, seats=table.seats[:1], position=position), 0, Mode.SOLO)["result"]


@pytest.mark.parametrize(
    ("kind", "total", "icon", "told"),
    [
        ("quick", 27, "flag", "Next, try to beat the Beginner bot’s average of 191."),
        ("quick", 191, "flag", "Next, try to beat the Beginner bot’s average of 191."),
        ("quick", 260, "star", "Better than the Easy bot, which averages 258."),
        ("quick", 285, "trophy", "Better than the Perfect bot, which averages 284."),
        ("junior", 60, "trophy", "Better than the Perfect bot, which averages 59."),
        ("balkan", 285, "flag", "Next, try to beat the Beginner bot’s average of 554."),
    ],
)
def test_a_total_made_alone_is_held_against_the_bots(game, kind, total, icon, told):
    result = alone(game, kind, total)
    assert (icon_of(result), result.text) == (icon, f"Your score: {total} {told}")
    assert ("data-celebrate" in result.root) == (icon == "trophy")


def test_a_sheet_whose_bots_are_unmeasured_claims_nothing_for_a_total(game):
    result = alone(game, "house", 27, read_design(LARGEST))
    assert (icon_of(result), result.text) == ("flag", "Your score: 27")


def test_a_win_by_resignation_has_no_margin(game):
    table = ended(game, 1, 5, 3, out=(False, True, True))
    assert seen(table)["result"].text.startswith("You won! Nobody else was left in the game.")
    assert seen(table, 1)["result"].text.startswith("Ana won! You resigned.")


def test_the_story_has_the_lead_the_best_moment_and_luck_against_skill(ana, bob, monkeypatch):
    monkeypatch.setattr("games.views.study.STORY_PATIENCE_SECONDS", 60)
    store = begin("yams", ana, "<Bob>")
    address = f"{store.load().url}story/"
    # On this seed Ana opens with 6, 1, 2, 5, 4.
    make(store, ROLL, choose("any:N6"), PASS, ROLL, choose("any:YM"), PASS)
    assert client_of(ana).get(address, **JSON).status_code == 403
    make(store, resign(1))
    assert client_of(bob).get(address, **JSON).status_code == 404
    response = client_of(ana).get(address, **JSON)
    assert response.json()["whole"]
    html = response.json()["html"]
    assert "Ana: scored 6 in Sixes, Any Order." in html
    assert "and your choices cost" in html
    assert "<Bob>" not in html
    assert html.count("<polyline") == 2
    page = text_of(client_of(ana).get(f"{store.load().url}live/"))
    assert "Check the dice" in page
    assert store.load().seed not in page
    assert "record.json" not in page


def test_a_spectator_finds_the_seed_behind_check_the_dice(game):
    table = replace(ended(game, 5, 3, 1), seed="5eed")
    assert seen(table, None, Mode.WATCH)["afterwards"].text == "Check the dice Seed: 5eed"
    assert seen(table)["afterwards"].text == "Luck or skill? Replay Check the dice"
