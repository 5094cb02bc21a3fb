import re

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from games import limits
from games.models import Game, Move
from games.seats.lineup import read_lineup
from games.table.catalogue import CATALOGUE
from tests.casual.steps import (
    BONES,
    LEMON,
    finish,
    form_of,
    log_out,
    make,
    names,
    say_mine,
    shown,
    start,
)
from tests.games.playing import ROLL, client_of, post_move

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("url", [LEMON, BONES])
def test_a_form_without_fields_starts_a_game_against_one_normal_bot(client, url):
    assert shown(client, url) is None
    table = start(client, url)
    assert table.game == url.strip("/")
    assert [(seat.name, seat.level) for seat in table.seats] == [("You", ""), ("Rusty", "normal")]


@pytest.mark.parametrize(
    ("fields", "seated"),
    [
        ({"players": ["Ana", "BOB"]}, ["Ana", "BOB"]),
        ({"players": ["Ana, Bob,Cy", " Di  Do "]}, ["Ana", "Bob", "Cy", "Di Do"]),
        ({"players": ["", "", "", ""]}, ["Player 1", "Player 2"]),
        ({"players": ["Ana", "", "", "Di"]}, ["Ana", "Di"]),
        ({"players": ["Ana", "", "Cy", ""]}, ["Ana", "Cy"]),
        ({"players": ["Ana", "", "", ""]}, ["Ana", "Player 2"]),
        ({"players": ["Mei，Lin", "", "", ""]}, ["Mei", "Lin"]),
        ({"bots": "２", "level": "easy"}, ["You", "Dot", "Dot 2"]),
        ({"players": "Ana,Bob", "bots": "0", "level": "easy"}, ["Ana", "Bob"]),
        ({"players": "rusty", "bots": "2"}, ["rusty", "Rusty 2", "Rusty 3"]),
        ({"bots": "3", "level": "perfect"}, ["You", "Sage", "Sage 2", "Sage 3"]),
    ],
)
def test_the_form_seats_people_or_bots(client, fields, seated):
    table = start(client, **fields)
    assert names(table) == seated
    assert {seat.level for seat in table.seats} <= {"", fields.get("level", "normal")}


@pytest.mark.parametrize(
    ("url", "fields", "cause"),
    [
        (LEMON, {"players": "Ana"}, "Add a second player"),
        (BONES, {"bots": "0"}, "Add a second player"),
        (LEMON, {"players": "A,B,C,D,E"}, "seats 4 players"),
        (BONES, {"players": ["A", "B", "C"]}, "seats 2 players"),
        (LEMON, {"players": "Ana,ana"}, "is there twice"),
        (LEMON, {"players": "Ana," + "x" * 21}, "too long"),
        (LEMON, {"players": "Ana,B\0b"}, "invisible characters"),
        (LEMON, {"players": "Ana,@open"}, "cannot start with @"),
        (LEMON, {"players": "Ana,Bob", "bots": "1"}, "against one person"),
        (LEMON, {"bots": "4"}, "from 1 to 3 bots"),
        (LEMON, {"bots": "9" * 5000}, "from 1 to 3 bots"),
        (LEMON, {"bots": "²"}, "from 1 to 3 bots"),
        (BONES, {"bots": "2"}, "room for 1 bot"),
        (LEMON, {"level": "strong"}, "no such level"),
    ],
)
def test_a_bad_form_names_its_fault_and_starts_nothing(client, url, fields, cause):
    answer = client.post(url, fields)
    assert answer.status_code == 400
    assert cause in answer.text
    assert not Game.objects.exists()


@pytest.mark.parametrize("names", ["Ana,ana", "Ana," + "x" * 21, "Ana,B\0b", "a,b,c"])
def test_both_forms_find_the_same_faults_in_the_same_words(client, make_user, names):
    typed = names.split(",")
    with pytest.raises(ValidationError) as at_my_games:
        read_lineup(make_user("OWNER"), CATALOGUE["bones" if len(typed) > 2 else "yams"], typed)
    fields = {"players": ["Owner", *typed]}
    answer = client.post(BONES if len(typed) > 2 else LEMON, fields)
    assert answer.context["problem"] == " ".join(at_my_games.value.messages)


def test_a_refused_form_keeps_the_names_as_text(client):
    page = client.post(LEMON, {"players": ["<b>Ana", "Bob", "bob"]}).text
    assert 'value="&lt;b&gt;Ana, Bob, bob"' in page
    start(client, players=["<b>Ana", '"Bob'])
    assert "<b>Ana" not in client.get(LEMON).text
    assert 'title=""Bob' not in client.get(LEMON).text


def test_only_the_first_seat_takes_the_profiles_name(make_user):
    client = client_of(make_user("ANA", name="Ana Lima"))
    assert names(start(client)) == ["Ana Lima", "Rusty"]
    assert names(start(client, players=["", "", "Cy"])) == ["Ana Lima", "Cy"]


def test_a_long_profile_name_with_a_comma_fills_one_seat(make_user):
    client = client_of(make_user("ANA", name="Lima, Ana Maria de Sousa"))
    assert names(start(client, players=["", ""])) == ["Lima Ana Maria de S…", "Player 2"]


def test_a_game_outlives_the_browsers_session_and_is_nobody_elses(client):
    table = make(client, LEMON, start(client), ROLL)
    assert client.cookies["yams_browser"]["max-age"] > 365 * 24 * 3600
    reopened = Client()
    reopened.cookies["yams_browser"] = client.cookies["yams_browser"].value
    assert shown(reopened) == table
    stranger = Client()
    assert shown(stranger) is None
    assert post_move(stranger, LEMON, ROLL, 1).status_code == 409
    assert Move.objects.count() == 1


def test_lemon_dice_and_bones_are_under_way_side_by_side(client):
    lemon = make(client, LEMON, start(client), ROLL)
    bones = make(client, BONES, start(client, BONES), ROLL)
    assert (shown(client), shown(client, BONES)) == (lemon, bones)


def test_starting_another_game_asks_before_dropping_the_one_under_way(client):
    table = make(client, LEMON, start(client), ROLL)
    question = client.post(LEMON, {"players": ["Ana", "Bob"]})
    assert "will be lost" in question.text
    assert form_of(question, "confirmed")["players"] == ["Ana", "Bob"]
    assert shown(client) == table
    assert names(start(client, players=["Ana", "Bob"], confirmed="yes")) == ["Ana", "Bob"]
    assert not Game.objects.filter(pk=table.id).exists()


def test_a_double_click_starts_one_game(client):
    assert start(client, bots="2").id == start(client, bots="2").id
    assert Game.objects.count() == 1


def test_a_page_of_a_dropped_game_cannot_move_in_the_next(client):
    old = start(client)
    start(client, bots="2")
    form = {"move": '{"move":"roll"}', "version": 0, "id": "a", "table": old.seed_hash}
    assert client.post(LEMON, form).status_code == 409
    assert shown(client).version == 0


def test_play_again_seats_the_same_players_and_keeps_the_record(client):
    start(client, players="Ana,Bob")
    old = finish(client)
    assert "Play again" in client.get(LEMON).text
    new = start(client, again="yes")
    assert (names(new), new.version) == (["Ana", "Bob"], 0)
    assert client.get(f"{old.url}record.json").json()["seed"] == old.seed


def test_play_again_in_an_older_tab_seats_its_own_players_and_names_what_it_drops(client):
    start(client, players="Ana,Bob")
    finish(client)
    older_tab = form_of(client.get(LEMON), "again")
    make(client, LEMON, start(client, players="Cy,Di"), ROLL)
    question = client.post(LEMON, older_tab)
    assert "This game of Lemon Dice will be lost: Cy 0, Di 0." in question.text

    make(client, LEMON, start(client, players="Eve,Flo", confirmed="yes"), ROLL)
    question = client.post(LEMON, form_of(question, "confirmed"))
    assert "will be lost: Eve 0, Flo 0." in question.text
    assert names(start(client, **form_of(question, "confirmed"))) == ["Bob", "Ana"]


def test_the_rules_button_leads_to_a_game_that_can_be_played(client):
    (button,) = re.findall(r'href="([^"]*)">Play Lemon Dice', client.get("/rules/lemon/").text)
    table = start(client)
    assert client.get(button, follow=True).context["table"] == table
    finish(client)
    assert "With whom?" in client.get(button, follow=True).text


def test_a_game_begun_before_logging_in_carries_on_and_follows_the_account(client, make_user):
    ana = make_user("ANA")
    table = make(client, LEMON, start(client), ROLL)
    client.force_login(ana)
    assert (shown(client), shown(client_of(ana))) == (table, None)
    say_mine(client, "yes")
    assert shown(client_of(ana)) == table
    log_out(client)
    assert shown(client) is None


def test_logging_in_loses_neither_the_browsers_game_nor_the_accounts(client, make_user):
    ana = make_user("ANA")
    elsewhere = client_of(ana)
    first = make(elsewhere, LEMON, start(elsewhere), ROLL)
    second = make(client, LEMON, start(client), ROLL)
    client.force_login(ana)
    assert "Your other game" in client.get(LEMON).text
    assert start(client, resume="yes").id == first.id
    assert start(client, resume="yes").id == second.id


def test_one_network_can_start_only_so_many_games(client, monkeypatch):
    monkeypatch.setattr(limits, "ANONYMOUS_GAMES_PER_HOUR", 1)
    table = start(client)
    assert client.post(LEMON, {"bots": "2"}).status_code == 429
    assert client.post("/lemon/daily/").status_code == 429
    assert shown(client) == table
