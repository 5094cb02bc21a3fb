"""The pad of Bones."""

import pytest

from games import personal_data
from games.rules.record import NotARecord, Record
from tests.casual.steps import shown, start
from tests.pad.test_pad import PAD, send, totals, write

pytestmark = pytest.mark.django_db


def play(client, *rounds, starter=0):
    start(client, PAD, game="bones", players="Ana, Bob")
    for place, points in enumerate(rounds):
        assert write(client, f"R{place // 2 + 1}", points, (starter + place) % 2).status_code == 302


@pytest.mark.parametrize(
    ("rounds", "after", "note"),
    [
        ((65, 70), (0, 70), "Needs 70"),
        ((70, 0, 5), (75, 0), "Bust!"),
        ((100, 100), (0, 100), "Kick!"),
        ((500, 0, 55), (0, 0), "555!"),
        ((1200, 930), (930, 930), "On the tank!"),
        ((930, 0, 0, 0, 65, 0, 0), (0, 0), "Fell off the tank!"),
        ((930, 80, 0, 0, 70), (1000, 80), "Ana won!"),
    ],
)
def test_the_pad_looks_after_opening_kicks_555_and_the_tank(client, rounds, after, note):
    play(client, *rounds)
    assert totals(client) == after
    assert note in client.get(PAD).text.partition('id="arithmetic"')[0]


def test_a_correction_undoes_a_kick_and_a_win(client):
    play(client, 100, 100, 930, 0, 70, starter=1)
    assert (totals(client), shown(client, PAD).over) == ((100, 1000), True)
    assert write(client, "R3", 50).context["problem"] == "That box is not open."
    write(client, "R1", 90), write(client, "R2", 30, seat=1)
    assert (totals(client), shown(client, PAD).over) == ((90, 200), False)


@pytest.mark.parametrize(
    ("box", "points", "seat", "why"),
    [
        ("R2", 72, 0, "multiple of 5"),
        ("R2", -5, 0, "multiple of 5"),
        ("R2", 70, 1, "not open"),
        ("R1", None, 0, "Only the last round"),
        ("R0", 70, 0, "no such box"),
        ("R2", 70, 2, "no such seat"),
    ],
)
def test_a_bad_round_is_refused_by_name(client, box, points, seat, why):
    play(client, 70, 80)
    assert why in write(client, box, points, seat).context["problem"]
    assert totals(client) == (70, 80)


def test_without_scripts_the_points_are_typed(client):
    play(client)
    assert 'name="points"' in client.get(PAD, {"box": "1:R1"}).text.partition("<dialog")[0]
    move = {"move": "write", "seat": 1, "box": "R1"}
    assert "whole number" in send(client, move, points="lots").context["problem"]
    send(client, move, points=" 85 ")
    assert totals(client) == (0, 85)


def test_it_has_a_spreadsheet_and_a_place_in_the_download_but_no_record(client, make_user):
    client.force_login(ana := make_user("ANA"))
    play(client, 70, 0, 15)
    table = shown(client, PAD)
    lines = client.get(f"/pad/{table.id}.csv").text.splitlines()
    assert lines[1:] == ["1,70,70,0,0", "2,15,85,,", "Total,85,,0,"]
    assert "Save it as a spreadsheet" in client.get(f"{table.url}record.json").text
    (game,) = personal_data.export(ana)["games"]
    assert [move["points"] for move in game["moves"]] == [70, 0, 15]
    with pytest.raises(NotARecord, match="not for bones"):
        Record.from_json(game)
    assert "Ana" in client.get("/pad/earlier/").text
