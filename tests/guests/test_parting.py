"""Guests who leave or are sent away, and players who resign: nobody is left waiting."""

import pytest
from django.test import Client

from chat import conversation
from games.models import Block
from games.seats import codes
from games.seats.browser import browser_in
from games.table import Actor, Mode
from tests.games.playing import (
    PASS,
    ROLL,
    choose,
    client_of,
    finish_yams,
    load,
    new_game,
    play,
    resign,
    text_of,
)
from tests.games.sockets import while_at_the_table
from tests.guests.steps import join_url, move, names, open_table, play_turn, sit_down, start

YES = {"confirmed": "yes"}


def as_actor(phone):
    return Actor(Mode.LIVE, browser=browser_in({k: v.value for k, v in phone.cookies.items()}))


@pytest.fixture
def phones(table, ana):
    phones = sit_down(table, "Gran"), sit_down(table, "Troll")
    start(table, ana)
    return phones


def test_a_guest_who_leaves_holds_nobody_up_and_is_in_no_rematch(table, ana, phones):
    play_turn(client_of(ana), table)
    assert "Leave the game?" in text_of(phones[0].post(f"/games/{table}/leave/"))
    phones[0].post(f"/games/{table}/leave/", YES)
    assert load(table).turn == 2
    assert "Back to your game" not in text_of(phones[0].get("/"))
    finish_yams(table, ana)
    client_of(ana).post(f"/games/{table}/rematch/")
    assert names(load(table).rematch_id) == ["ANA", "Troll"]


@pytest.mark.parametrize("when", ["playing", "resigned", "over"])
def test_a_guest_can_always_be_sent_away_and_blocked(table, ana, phones, when):
    troll = phones[1]
    if when == "resigned":
        move(troll, table, resign(2))
    if when == "over":
        finish_yams(table, ana)
    assert "Send away and block" in text_of(client_of(ana).get(f"/games/{table}/"))
    client_of(ana).post(f"/games/{table}/move-seat/", {"seat": 2, "to": "away"} | YES)
    assert troll.get(f"/games/{table}/chat/").status_code == 404
    assert 2 not in load(table).people or load(table).over
    again = open_table(ana)
    assert "cannot join" in text_of(troll.post(join_url(again), {"name": "Elf"}))
    assert troll.post("/tv/", {"code": codes.code_of(again)}).status_code == 404
    assert "Troll" in text_of(client_of(ana).get("/profile/?open=blocked"))
    client_of(ana).post("/games/block/", {"guest": Block.objects.get().pk, "undo": "yes"})
    assert troll.post(join_url(again), {"name": "Elf"}).status_code == 302


def test_only_the_owner_sends_a_guest_away(table, ana, bob):
    client_of(bob).post(join_url(table))
    sit_down(table, "Gran")
    start(table, ana)
    client_of(bob).post(f"/games/{table}/move-seat/", {"seat": 2, "to": "away"} | YES)
    assert load(table).seats[2].browser


def test_any_user_can_block_a_guests_messages(table, ana, phones):
    conversation.post(table, as_actor(phones[1]), "a", "Boo")
    conversation.post(table, as_actor(phones[0]), "b", "Hello")
    client_of(ana).post(f"/games/{table}/chat/1/report/", {"block": "on"})
    conversation.post(table, as_actor(phones[1]), "c", "Hiss")
    assert "1 unread message" in text_of(client_of(ana).get("/games/"))
    shown = text_of(client_of(ana).get(f"/games/{table}/live/"))
    assert [word in shown for word in ("Hello", "Boo", "Hiss")] == [True, False, False]


def test_one_removed_from_an_open_table_can_neither_rejoin_nor_watch(table, ana):
    old = codes.code_of(table)
    gran, troll, television = sit_down(table, "Gran"), sit_down(table, "Troll"), Client()
    screens = [(each, each.post("/tv/", {"code": old}).url) for each in (troll, television)]
    client_of(ana).post(f"/games/{table}/arrange/", {"remove": "guest:Troll"})
    for browser in troll, Client():
        assert browser.post(f"/join/{old}/", {"name": "Elf"}).status_code == 404
        assert browser.post("/tv/", {"code": old}).status_code == 404
    assert [each.get(url).status_code for each, url in screens] == [302, 200]
    assert gran.get(f"/join/{old}/").url == f"/games/{table}/live/"


def test_one_blocked_at_an_open_table_gets_nowhere_with_the_new_code(table, ana, bob):
    troll = sit_down(table, "Troll")
    client_of(bob).post(join_url(table))
    for tag, client in ("guest:Troll", troll), ("user:BOB", client_of(bob)):
        client_of(ana).post(f"/games/{table}/arrange/", {"block": tag})
        assert "cannot join" in text_of(client.post(join_url(table), {"name": "Elf"}))
    assert names(table) == ["ANA"]


def test_scanning_the_code_again_after_start_leads_to_ones_seat(table, ana):
    url, gran = join_url(table), sit_down(table, "Gran")
    start(table, ana)
    assert gran.get(url).url == client_of(ana).get(url).url == f"/games/{table}/live/"
    assert Client().get(url).status_code == 404


@pytest.mark.parametrize("end", [lambda game, ana: finish_yams(game, ana), "resigns"])
def test_a_code_for_handing_over_a_seat_ends_with_its_game_or_seat(table, ana, phones, end):
    client_of(ana).post(f"/games/{table}/move-seat/", {"seat": 1, "to": "new"})
    url = f"/join/{codes.code_of(table, 1)}/"
    move(phones[0], table, resign(1)) if end == "resigns" else end(table, ana)
    assert Client().post(url).status_code in (404, 409)
    assert load(table).seats[1].browser == as_actor(phones[0]).browser


def test_a_television_asks_nobody_to_join_a_full_table(ana):
    table = open_table(ana, game="bones")
    screen = Client().post("/tv/", {"code": codes.code_of(table)}).url
    assert "Scan to join" in text_of(Client().get(screen))
    sit_down(table, "Gran")
    assert "Scan to join" not in text_of(Client().get(screen))


def test_a_guests_games_are_told_apart_by_who_plays(ana, bob):
    first, second = open_table(ana), open_table(bob)
    gran = sit_down(first, "Gran")
    gran.post(join_url(second), {"name": "Gran"})
    cards = text_of(gran.get("/")).upper().split("BACK TO YOUR GAME")[1:]
    assert [("BOB" in card[:300], "ANA" in card[:300]) for card in cards] == [(1, 0), (0, 1)]


class TestAnOwnerWhoResigns:
    @pytest.fixture
    def game(self, ana, bob):
        game = new_game(ana, "Gran", bob, kind="quick", live_only=True)
        play(game, ana, resign(0))
        return game

    def test_the_next_player_plays_their_guests_and_nobody_hands_out_turns(self, game, bob):
        assert play(game, bob, ROLL, choose("any:N1"), PASS).turn == 2
        play(game, bob, ROLL, choose("any:N1"))
        assert "hands out the turns" not in text_of(client_of(bob).get(f"/games/{game}/live/"))
        assert play(game, bob, PASS).turn == 1

    def test_they_keep_their_guests_while_they_stay(self, game, ana, bob, transactional_db):
        phone = client_of(bob)
        assert while_at_the_table(game, ana, lambda: move(phone, game, ROLL).status_code) == 403
        assert move(phone, game, ROLL).status_code == 302

    def test_a_guests_phone_takes_over_where_no_user_is_left(self, ana):
        game = open_table(ana, players="Zoë")
        gran = sit_down(game, "Gran")
        start(game, ana)
        play(game, ana, resign(0))
        play_turn(gran, game)
        assert load(game).turn == 2


class TestNames:
    def test_one_who_leaves_leaves_the_name_that_the_table_knew(self, ana, bob):
        client_of(bob).post("/profile/name/", {"name": "Robert"})
        game = new_game(ana, bob, "Bob")
        client_of(bob).post(f"/games/{game}/leave/", YES)
        assert load(game).names[1:] == ("Robert", "Bob")

    def test_one_who_comes_later_gives_way_wherever_they_sit(self, table, ana, cleo):
        client_of(cleo).post("/profile/name/", {"name": "Gran"})
        sit_down(table, "Gran")
        client_of(cleo).post(join_url(table))
        client_of(ana).post(f"/games/{table}/arrange/", {"up": "user:CLEO"})
        assert load(table).names[1:3] == ("Cleo", "Gran")

    def test_a_new_name_in_a_profile_gives_way(self, ana):
        game = new_game(ana, "Gran")
        client_of(ana).post("/profile/name/", {"name": "Gran"})
        assert load(game).names == ("Ana", "Gran")


def test_my_games_says_whom_a_game_waits_for(ana, bob, cleo):
    game = new_game(ana, bob, kind="quick")
    play(game, ana, ROLL, choose("any:N1"), PASS)
    play(game, bob, ROLL, choose("any:N1"))
    together = new_game(cleo, ana, "@bot:easy", bob, kind="quick", together=1)
    play(together, bob, *({"seat": 3} | each for each in (ROLL, choose("any:N1"), PASS)))
    said = text_of(client_of(bob).get("/games/")).upper()
    assert "YOUR TURN</P>" not in said
    assert "WAITING FOR ANA</P>" in said
    assert "WAITING FOR CLEO, ANA, DOT</P>" in said
