"""A rematch seats only those who want it, where they were."""

import re

import pytest
from django.test import Client

from credits import ledger
from credits.audit import find_faults
from games.models import Screen
from games.seats import codes
from games.table.deadlines import clock_ends
from tests.games.playing import client_of, finish_yams, load, new_game, text_of
from tests.guests.steps import join_url, names, open_table, sit_down, start


def end(game, owner):
    return finish_yams(game, owner).id


def ask(client, game, **fields):
    answer = client.post(f"/games/{game}/rematch/", {"mode": "live", **fields})
    return int(re.fullmatch(r"/games/(\d+)/(live|local)/", answer.url)[1])


def page(client, game):
    return text_of(client.get(f"/games/{game}/live/"))


@pytest.fixture
def night(ana):
    """A finished game of ANA, Zoë on her device, and Gran and Pop on their own phones."""
    game = open_table(ana, players="Zoë")
    gran, pop = sit_down(game, "Gran"), sit_down(game, "Pop")
    start(game, ana)
    return end(game, ana), gran, pop


def test_a_guest_who_has_gone_home_is_neither_seated_nor_paid_for(night, ana):
    game, gran, pop = night
    before, rematch = ledger.balance(ana), ask(client_of(ana), game)
    assert "A rematch is waiting" in page(gran, game)
    page(gran, rematch)
    assert "Not here yet: Pop." in page(client_of(ana), rematch)
    assert ledger.balance(ana) == before
    start(rematch, ana)
    assert (names(rematch), ledger.balance(ana)) == (["ANA", "Zoë", "Gran"], before - 3)
    assert "goes on without you" in page(pop, game)
    assert not find_faults()


def test_it_starts_by_itself_when_the_last_has_come(night, ana):
    game, gran, pop = night
    before, rematch = ledger.balance(ana), ask(client_of(ana), game)
    page(pop, rematch)
    assert load(rematch).is_lobby
    assert 'data-move="roll"' in page(gran, rematch)
    assert (names(rematch), ledger.balance(ana)) == (["ANA", "Zoë", "Gran", "Pop"], before - 4)


def test_it_waits_for_start_once_it_has_more_seats_than_the_payer_agreed_to(night, ana):
    game, gran, pop = night
    rematch = ask(client_of(ana), game)
    sit_down(rematch, "Kid")
    page(pop, rematch), page(gran, rematch)
    assert load(rematch).is_lobby


def test_a_guest_can_say_no(night, ana):
    game, gran, _ = night
    rematch = ask(client_of(ana), game)
    assert f'formaction="/games/{rematch}/leave/"' in page(gran, game)
    gran.post(f"/games/{rematch}/leave/")
    assert names(rematch) == ["ANA", "Zoë", "Pop"]


def test_a_guest_asks_and_nothing_is_paid_until_the_payer_agrees(night, ana):
    game, gran, pop = night
    before = ledger.balance(ana)
    assert ask(gran, game) == ask(pop, game) == game
    assert "It begins if" in page(gran, game)
    assert "Gran, Pop would like a rematch." in page(client_of(ana), game)
    assert (load(game).rematch_id, ledger.balance(ana)) == (None, before)
    assert not load(ask(client_of(ana), game)).is_lobby
    assert ledger.balance(ana) == before - 4


def test_no_clock_runs_until_the_players_have_come(ana, bob):
    rematch = ask(client_of(ana), end(new_game(ana, bob, kind="quick", clock=30), ana))
    assert "There is a clock: 30 seconds" in page(client_of(ana), rematch)
    assert "There is a clock: 30 seconds" in text_of(Client().get(join_url(rematch)))
    assert not clock_ends(load(rematch))
    assert "A rematch is waiting" in text_of(client_of(bob).get("/games/"))
    page(client_of(bob), rematch)
    assert set(clock_ends(load(rematch))) == {0}


def test_users_round_one_device_need_not_come_one_by_one(ana, bob):
    game = end(new_game(ana, bob, kind="quick", clock=30), ana)
    assert not load(ask(client_of(ana), game, mode="local")).is_lobby


def test_the_owner_can_change_who_plays_round_one_device(ana):
    rematch = ask(client_of(ana), end(new_game(ana, "Gran", "Zoë", kind="quick"), ana), lobby="on")
    client_of(ana).post(f"/games/{rematch}/arrange/", {"remove": "guest:Gran"})
    start(rematch, ana)
    assert names(rematch) == ["ANA", "Zoë"]


class TestAskedBySomeoneWhoJoined:
    @pytest.fixture
    def rematch(self, ana, bob):
        game = open_table(ana, players="Zoë")
        client_of(bob).post(join_url(game))
        self.gran = sit_down(game, "Gran")
        Client().post("/tv/", {"code": codes.code_of(game)})
        start(game, ana)
        return ask(client_of(bob), end(game, ana))

    def test_the_guests_and_the_television_stay_with_the_owner(self, rematch, ana, bob):
        before = ledger.balance(ana), ledger.balance(bob)
        page(client_of(ana), rematch)
        assert "Whoever asked" in text_of(start(rematch, ana))
        page(self.gran, rematch)
        assert names(rematch) == ["ANA", "Zoë", "BOB", "Gran"]
        assert (ledger.balance(ana), ledger.balance(bob)) == (before[0], before[1] - 4)
        assert Screen.objects.get().game_id == rematch
        assert client_of(bob).post(f"/games/{rematch}/tv/").status_code == 403
        assert client_of(ana).post(f"/games/{rematch}/tv/").status_code == 302
        client_of(ana).post(f"/games/{rematch}/delete/", {"confirmed": "yes"})
        assert (ledger.balance(ana), ledger.balance(bob)) == before
        assert not find_faults()

    def test_an_owner_who_stays_away_keeps_their_guests_out_of_it(self, rematch, bob):
        page(self.gran, rematch)
        start(rematch, bob)
        assert names(rematch) == ["BOB", "Gran"]
