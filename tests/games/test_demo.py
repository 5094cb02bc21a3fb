import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from games import limits
from games.models import Game
from games.rules.record import Record
from games.rules.sheets import YAMS
from tests.games.playing import (
    PASS,
    ROLL,
    at_once,
    choose,
    client_of,
    keep,
    post_move,
    resign,
    text_of,
)

AS_SCRIPT = {"headers": {"Accept": "application/json"}}


@pytest.fixture
def client(client, db):
    client.get("/demo/")
    return client


def shown(client, attribute):
    return re.findall(f'{attribute}="(.*?)"', text_of(client.get("/demo/")))


def seed_of(client):
    return Session.objects.get(pk=client.cookies["demo"].value).get_decoded()["demo"]["seed"]


@pytest.mark.slow
def test_the_home_pages_button_gives_a_game_of_yams_to_play(client):
    (button,) = re.findall(r'href="([^"]*)">PLAY DEMO GAME', client.get("/").text)

    def pressed():
        table = client.get(button, follow=True).context["table"]
        return table.game, table.version

    client.get("/demo/?game=quick")
    assert pressed() == ("yams", 0)
    moves = [move for box in YAMS.boxes for move in (ROLL, choose(box), PASS)]
    for version, move in enumerate(moves):
        if version == 3:
            assert pressed() == ("yams", 3)
        post_move(client, "/demo/", move, version, REMOTE_ADDR=f"10.0.0.{version}")
    assert client.get("/demo/").context["table"].over
    assert pressed() == ("yams", 0)


def test_restart_in_an_older_tab_gives_the_game_that_it_shows(client):
    (game,) = re.findall(r'name="game" value="(\w+)">Restart', client.get("/demo/").text)
    client.get("/demo/?game=quick")
    answer = client.post("/demo/restart/", {"game": game}, follow=True)
    assert answer.context["table"].game == "yams"


def test_it_survives_a_reload_and_is_held_only_in_a_session(client):
    post_move(client, "/demo/", ROLL, 0)
    faces = shown(client, "data-face")
    assert "0" not in faces
    assert shown(client, "data-face") == faces
    assert not Game.objects.exists()


def test_it_is_gone_when_the_browser_closes_even_for_someone_logged_in(ana):
    client = client_of(ana)
    cookie = client.get("/demo/").cookies["demo"]
    assert (cookie["max-age"], cookie["expires"], cookie["httponly"]) == ("", "", True)
    post_move(client, "/demo/", ROLL, 0)
    del client.cookies["demo"]
    assert shown(client, "data-version") == ["0"]


def test_a_forged_cookie_cannot_borrow_or_end_a_log_in(ana):
    client = client_of(ana)
    client.cookies["demo"] = client.cookies["yams_session"].value
    client.post("/demo/restart/")
    assert client.cookies["demo"].value != client.cookies["yams_session"].value
    assert client.get("/games/").status_code == 200


def test_a_double_click_gives_one_roll(client):
    assert [post_move(client, "/demo/", ROLL, 0, "a").status_code for _ in "12"] == [302, 302]
    assert shown(client, "data-version") == ["1"]


@pytest.mark.postgres_too
def test_racing_rolls_give_one_roll(client, transactional_db):
    responses = at_once(*[lambda: post_move(client, "/demo/", ROLL, 0)] * 5)
    assert sorted(response.status_code for response in responses) == [302] + [409] * 4


def test_restarting_asks_first_and_an_old_page_cannot_move_in_the_new_game(client):
    post_move(client, "/demo/", ROLL, 0)
    (old,) = shown(client, "data-seed-hash")
    assert "Start a new game?" in text_of(client.post("/demo/restart/"))
    client.post("/demo/restart/", {"confirmed": "yes"})
    form = {"move": '{"move":"roll"}', "version": 0, "id": "a", "table": old}
    assert client.post("/demo/", form).status_code == 409
    assert shown(client, "data-version") == ["0"]


def test_it_ends_with_the_score_an_offer_and_the_seed(client):
    for turn, box in enumerate(YAMS.boxes):
        for step, move in enumerate((ROLL, choose(box), PASS)):
            post_move(client, "/demo/", move, 3 * turn + step)
    page = text_of(client.get("/demo/"))
    state = Record.from_json(client.get("/demo/record.json").json()).replay()
    assert f"Your score: {YAMS.totals(state.position)[0]}<" in page
    assert "Sign up for free" in page
    assert seed_of(client) not in page
    assert seed_of(client) in text_of(client.get("/demo/check/"))


def test_the_seed_reaches_no_page_or_download_while_it_is_played(client):
    answer = post_move(client, "/demo/", ROLL, 0, **AS_SCRIPT)
    assert seed_of(client) not in text_of(answer) + text_of(client.get("/demo/"))
    assert post_move(client, "/demo/", resign(0), 1).status_code == 403
    assert client.get("/demo/record.json").status_code == 403


def test_a_kept_die_sends_only_the_dice_in_under_2_kb(client):
    post_move(client, "/demo/", ROLL, 0)
    response = post_move(client, "/demo/", keep(0, 1, 2, 3), 1, **AS_SCRIPT)
    table, done = response.json()
    assert (list(table["parts"]), done["type"]) == (["dice"], "done")
    assert len(response.content) < 2000


def test_new_games_are_limited_for_each_address(client, monkeypatch):
    monkeypatch.setattr(limits, "ANONYMOUS_GAMES_PER_HOUR", 1)
    refused = Client().get("/demo/")
    assert (refused.status_code, "Try again later" in text_of(refused)) == (429, True)
    assert Client(REMOTE_ADDR="203.0.113.9").get("/demo/").status_code == 200
    assert client.get("/demo/").status_code == 200


def test_move_forms_are_limited(client, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_PER_WINDOW", 1)
    monkeypatch.setattr(limits, "MESSAGE_WINDOW_SECONDS", 10**9)
    post_move(client, "/demo/", ROLL, 0)
    assert "Too many moves" in text_of(post_move(client, "/demo/", ROLL, 1))
