"""Changing a pad afterwards: its boxes, its players, and the list of earlier ones."""

import csv
import io
import json
import random

import pytest

from games.models import Game
from games.rules.record import Record
from tests.casual.steps import names, shown, start
from tests.pad.test_pad import PAD, all_but_the_last_box, send, totals, write

pytestmark = [pytest.mark.django_db, pytest.mark.postgres_too]

TWO_WAYS = {"columns": [{"id": "a", "fill": "up"}, {"id": "b", "fill": "down"}]}


def replayed(client, table):
    return Record.from_json(client.get(f"{table.url}record.json").json()).replay().position


def cells(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_a_finished_pad_is_corrected_and_opens_again_when_a_box_is_rubbed_out(client):
    table = all_but_the_last_box(client)
    write(client, "five-kind", 50, confirmed="yes", id="last")
    assert write(client, "chance", 22).status_code == 302
    assert "Your score: 72" in client.get(PAD).text
    assert write(client, "chance", 31).status_code == 409
    write(client, "five-kind", 50, id="last")
    assert (shown(client, PAD).over, Game.objects.get().status) == (True, Game.Status.CLOSED)
    assert replayed(client, table).sheets == shown(client, PAD).position.sheets
    write(client, "chance", None)
    assert (shown(client, PAD).over, Game.objects.get().status) == (False, Game.Status.OPEN)
    assert write(client, "chance", None).context["problem"] == ""


def test_a_pad_that_someone_left_takes_corrections_and_no_more_turns(client):
    start(client, PAD, game="quick", players="Ana, Bob")
    write(client, "any:N1", 3)
    send(client, {"move": "resign", "seat": 1}, confirmed="yes")
    write(client, "any:N1", 4)
    assert write(client, "any:N2", 4).context["problem"] == "The game is over."
    assert (totals(client), shown(client, PAD).over) == ((4, 0), True)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_corrected_the_record_replays_to_the_pad(client, seed):
    chance = random.Random(seed)
    table = start(client, PAD, game="house", sheet=json.dumps(TWO_WAYS), players="A, B")
    order = [*table.rules.boxes[5::-1], *table.rules.boxes[6:]]
    for box in order[: 12 - seed % 2]:
        write(client, box, 0, confirmed="yes"), write(client, box, 0, seat=1, confirmed="yes")
    if seed % 2:
        send(client, {"move": "resign", "seat": seed // 2 % 2}, confirmed="yes")
    for step in range(8):
        box, seat = chance.choice(order), chance.randrange(2)
        write(client, box, chance.choice([None, int(box[-1])]), seat, confirmed="yes")
        if step == 5 and seed > 3:
            client.post(PAD, {"name": ["A", "B"], "newcomers": "C"})
        now, again = shown(client, PAD).position, replayed(client, table)
        assert (again.sheets, again.out, again.turn is None) == (
            now.sheets,
            now.out,
            now.turn is None,
        )


def test_players_are_renamed_and_added_in_mid_game(client):
    table = start(client, PAD, game="lemon", players="Ana, Bbo")
    write(client, "chance", 20, seat=1)
    client.post(PAD, {"name": ["Ana", " Bob "], "newcomers": "Cy, <b>Di"})
    write(client, "chance", 9, seat=3)
    assert names(shown(client, PAD)) == ["Ana", "Bob", "Cy", "<b>Di"]
    assert (totals(client), Game.objects.get().seat_count) == ((0, 20, 0, 9), 4)
    assert replayed(client, table).sheets == shown(client, PAD).position.sheets
    assert "<b>Di" not in client.get(PAD).text + client.get("/pad/earlier/").text


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"name": ["Ana", " "]}, "Every player needs a name"),
        ({"name": ["Ana"]}, "Every player needs a name"),
        ({"name": ["Ana", "Bob"], "newcomers": "ana"}, "there twice"),
        ({"name": ["Ana", "Bob"], "newcomers": "C, D, E"}, "seats 4"),
        ({"name": ["Ana", "B\0b"]}, "invisible"),
    ],
)
def test_bad_names_are_refused_with_their_cause(client, fields, why):
    start(client, PAD, game="lemon", players="Ana, Bob")
    answer = client.post(PAD, fields)
    assert (answer.status_code, why in answer.context["problem"]) == (400, True)
    assert names(shown(client, PAD)) == ["Ana", "Bob"]


def test_earlier_pads_are_listed_and_saved_as_spreadsheets(client, django_assert_max_num_queries):
    first = start(client, PAD, game="junior", players="Zoë, =1+1")
    for box in first.rules.boxes:
        write(client, box, 0), write(client, box, int(box[-1]), seat=1, confirmed="yes")
    second = start(client, PAD, game="yams", players="Cy")
    write(client, "first:N2", 4)
    with django_assert_max_num_queries(4):
        page = client.get("/pad/earlier/").text
    assert page.index(f"?pad={second.id}") < page.index(f"?pad={first.id}")
    assert shown(client, f"{PAD}?pad={first.id}").id == first.id
    grid = cells(client.get(f"/pad/{first.id}.csv"))
    assert (grid[0], grid[2], grid[-1]) == (
        ["", "Zoë", "'=1+1"],
        ["Twos", "0", "2"],
        ["Total", "0", "21"],
    )
    assert cells(client.get(f"/pad/{second.id}.csv"))[0][1:] == [
        "Cy · Any Order",
        "Cy · Ordered",
        "Cy · First Hand",
    ]
    assert [row[2:] for row in cells(client.get("/pad/earlier.csv"))] == [
        ["game", "rank", "name", "total"],
        ["Yams", "", "Cy", "4"],
        ["Junior", "1", "'=1+1", "21"],
        ["Junior", "2", "Zoë", "0"],
    ]
