"""The pad with a ready-made sheet, or a family's own."""

import json
import random
import re

import pytest

from games.models import Game
from games.rules.sheets import READY_MADE
from tests.bones.tables import Markup
from tests.casual.steps import shown, start
from tests.pad.test_pad import PAD, totals, write
from tests.rules.random_sheets import random_sheet
from tests.table.scenes import LARGEST

pytestmark = pytest.mark.django_db

SIX_BOXES = {"name": "Ours", "columns": [{"id": "a", "fill": "up", "times": 2}]}


def start_own(client, sheet, players="Ana"):
    return start(client, PAD, game="house", sheet=json.dumps(sheet), players=players)


def open_boxes(client):
    cells = Markup(client.get(PAD).text).elements
    return [cell["data-box"] for cell in cells if "data-box" in cell and "disabled" not in cell]


def values(page, box):
    offered = re.search(f'<template id="values-{box}">(.*?)</template>', page, re.DOTALL)[1]
    return [int(points) for points in re.findall(r'data-points="(\d+)"', offered)]


@pytest.mark.parametrize("game", READY_MADE)
def test_a_ready_made_sheet_is_offered_and_started(client, game):
    assert f'value="{game}" checked' in client.get(f"/pad/new/?game={game}").text
    assert start(client, PAD, game=game, players="Ana").rules.in_turns is READY_MADE[game]
    assert f'href="/rules/{game}/"' in client.get(PAD).text


def test_jokers_have_a_line_that_counts_in_the_total_and_is_no_box_to_fill(client):
    table = start(client, PAD, game="american", players="Ana")
    assert values(client.get(PAD).text, "extra") == list(range(0, 1300, 100))
    write(client, "any:K5", 50), write(client, "extra", 200)
    assert 'data-total="0">250<' in client.get(PAD).text
    assert ">Rub out<" not in client.get(PAD, {"box": "0:extra"}).text.partition("<dialog")[0]
    for box in table.rules.boxes[:-1]:
        write(client, box, 0)
    write(client, "any:CH", 5, confirmed="yes")
    assert (totals(client), shown(client, PAD).over) == ((205,), True)


def test_an_up_column_opens_from_the_bottom_and_the_same_sheet_is_played_again(client):
    table = start_own(client, SIX_BOXES)
    assert open_boxes(client) == ["a:N6"]
    write(client, "a:N6", 18)
    assert (open_boxes(client), totals(client)) == (["a:N5", "a:N6"], (36,))
    for box in reversed(table.rules.boxes[:-1]):
        write(client, box, 0, confirmed="yes")
    client.post(PAD, {"again": "yes", "pad": table.id})
    again = shown(client, PAD)
    assert (again.sheet, again.version) == (table.sheet, 0)


def test_a_new_sheet_replaces_a_blank_pad_and_its_names_stay_text(client):
    start_own(client, LARGEST)
    assert start_own(client, SIX_BOXES).sheet.name == "Ours"
    write(client, "a:N6", 6)
    start_own(client, LARGEST)
    assert shown(client, PAD).sheet.name == LARGEST["name"]
    assert not re.search("<b>Mémé|<i>Tante", client.get(PAD).text)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"game": "house"}, "needs its sheet"),
        ({"game": "house", "sheet": "{"}, "not valid JSON"),
        ({"game": "house", "sheet": '{"columns": []}'}, "from 1 to 5"),
        ({"game": "chess"}, "Choose Yams, Quick Yams, Lemon Dice, Bones, American"),
    ],
)
def test_what_is_no_sheet_is_refused_with_its_cause(client, fields, why):
    answer = client.post(PAD, {"players": "Ana", **fields})
    assert (answer.status_code, why in answer.text, Game.objects.count()) == (400, True, 0)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_any_sheet_is_filled_with_the_values_that_its_page_offers(client, seed):
    chance = random.Random(seed)
    rules = start_own(client, random_sheet(chance, most_columns=2, most_rows=5)).rules
    page, empty = client.get(PAD).text, set(rules.boxes)
    while empty:
        box = chance.choice(sorted(empty.intersection(open_boxes(client))))
        answer = write(client, box, chance.choice(values(page, box)), confirmed="yes")
        assert answer.status_code == 302
        empty.remove(box)
    assert f'data-total="0">{totals(client)[0]}<' in client.get(PAD).text
