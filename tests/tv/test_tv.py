"""Letting a television in, and what it is shown."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from msgspec.structs import replace

from games.display import tv
from games.models import Game
from games.play.stores.database import GameStore
from games.seats import codes, creation, lobbies, screens
from games.table import Actor, Mode, Seat, SeatKind
from games.table.catalogue import CATALOGUE
from games.table.tempo import Tempo
from tests.bones.tables import after, from_start, keep, table_at
from tests.games.playing import ROLL, ask_for_rematch, finish_yams, load, new_game, play

pytestmark = pytest.mark.django_db


@pytest.fixture
def ana(client, make_user):
    client.force_login(user := make_user("ANA", name="Ana"))
    return user


def ask_for_code(client, game_id):
    page = client.post(f"/games/{game_id}/tv/", {"on": "yes"}, follow=True)
    return re.search(r"data-tv-code[^>]*>(\w+)<", page.text)[1]


def watch(code, television=None):
    return (television or Client()).post("/tv/", {"code": code}, follow=True)


def words(html):
    return " ".join(re.sub("<[^>]+>", " ", html).split())


def test_the_owners_code_shows_the_table_with_no_controls_and_no_seed(client, ana):
    game_id = new_game(ana, "<b>Zoë")
    code = ask_for_code(client, game_id)
    page = watch(f" {code[:3].lower()} {code[3:]}").text
    assert "Ana’s turn" in page
    assert "&lt;b&gt;Zoë" in page
    assert not re.search("<(button|a|input|form)[ >]", page)
    assert Game.objects.get(pk=game_id).seed not in page


def test_only_the_owner_has_the_switch(client, ana, make_user):
    game_id = new_game(make_user("BOB"), "ANA")
    assert "Show on a TV" not in client.get(f"/games/{game_id}/live/").text
    assert client.post(f"/games/{game_id}/tv/").status_code == 403
    assert client.post(f"/games/{new_game(make_user('CY'), 'Zoë')}/tv/").status_code == 404


def test_switching_off_ends_the_code_and_the_screen(client, ana):
    game_id = new_game(ana, "Zoë")
    replaced, code = ask_for_code(client, game_id), ask_for_code(client, game_id)
    assert watch(replaced).status_code == 404
    address = watch(code).request["PATH_INFO"]
    client.post(f"/games/{game_id}/tv/", {"on": "no"})
    assert watch(code).status_code == 404
    assert "no longer shown here" in Client().get(address, follow=True).text


def test_guessing_is_cut_short_but_not_for_the_rest_of_the_household(client, ana, monkeypatch):
    monkeypatch.setattr("plumbing.rate_limits._counter", lambda key, seconds: key)
    code, guesser = ask_for_code(client, new_game(ana, "Zoë")), Client()
    assert {watch("no code", guesser).status_code for _ in range(10)} == {404}
    assert watch(code, guesser).status_code == 429
    assert watch(code).status_code == 200


def test_an_open_tables_code_shows_its_qr_code_but_a_seats_code_shows_nothing(ana):
    game_id = lobbies.open_for_a_room(ana, CATALOGUE["quick"])
    page = watch(code := codes.code_of(game_id)).text
    assert f"Ana Scan to join or open testserver/join and type {code}" in words(page)
    assert "<svg" in page.partition('class="qr"')[2]
    assert watch(codes.issue(game_id, seat=1)).status_code == 404


def test_the_screen_shows_the_ending_and_passes_to_the_rematch(client, ana):
    game_id = new_game(ana, "Zoë", kind="quick")
    finish_yams(game_id, ana)
    screen = screens.admit(ask_for_code(client, game_id), Actor(Mode.WATCH, browser="tv"))
    assert 'class="ranking"' in tv.draw(load(game_id), "en", timezone.now())
    rematch_id = ask_for_rematch(game_id, ana)
    assert screens.showing(screen.token).game_id == rematch_id


def test_all_at_once_shows_everyones_dice_and_who_is_done(ana):
    seats = [Seat("ANA", SeatKind.USER, ana.pk), Seat("Zoë"), Seat("Max")]
    game_id = creation.create_game(ana, "quick", seats, together=1).pk
    turn = [ROLL, {"move": "choose", "box": "any:HV"}, {"move": "pass"}]
    play(game_id, ana, *({**move, "seat": 1} for move in turn), {**ROLL, "seat": 2})
    table = GameStore(game_id).load()
    html, sheets = tv.draw(table, "en", timezone.now()), table.position.sheets
    scored = f"Zoë {sheets[1].scores[-1]} Highest Value Done"
    assert f"Round 1 of 13 Ana About to roll {scored} Max Roll 1 of 3" in words(html)
    assert tuple(map(int, re.findall(r'aria-label="(\d)"', html))) == sheets[2].hand.dice


def test_the_clock_shows_its_time_the_stand_in_and_a_pause(ana):
    table = play(new_game(ana, "Zoë", clock=30), ana, ROLL)
    now = table.tempo.of(0).since + timedelta(seconds=12)
    assert 'max="30" value="18.0"' in tv.draw(table, "en", now)
    covered = replace(table, tempo=table.tempo.with_seat(0, covered=True))
    assert "stand-in · Roll 1 of 3" in words(tv.draw(covered, "en", now))
    assert "The clock is paused." in tv.draw(replace(table, tempo=Tempo(paused=True)), "en", now)


@pytest.mark.parametrize(
    ("position", "faces", "told"),
    [
        (from_start("4"), "4", "BOB’s turn One die each"),
        (after("15234", keep(0, 1)), "15234", "ANA’s turn At stake: 15."),
        (after("22346"), "22346", "BOB’s turn ANA: Bust! ANA Bust! · Nothing scored."),
    ],
)
def test_bones_shows_the_start_the_stake_and_a_bust(position, faces, told):
    html = tv.draw(table_at(position), "en", timezone.now())
    assert "".join(re.findall(r'aria-label="(\d)"', html)) == faces
    assert told in words(html)
