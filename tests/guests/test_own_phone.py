"""A guest on their own phone, from Start on."""

import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.erasure import erase
from chat import conversation
from chat.models import Message, Report
from games.models import JoinCode, Rivalry, Tally
from games.seats import codes
from games.seats.browser import browser_in
from games.table import Actor, Mode
from games.table.refusals import NotAllowed
from tests.accounts.download import everything_about
from tests.games.playing import ROLL, client_of, load, new_game, resign, text_of, wait
from tests.guests.steps import move, names, open_table, play_out, play_turn, sit_down, start

CONFIRMED = {"confirmed": "yes"}


@pytest.fixture
def gran(table, ana):
    """Her phone, at a game of two that has started."""
    phone = sit_down(table, "Gran")
    start(table, ana)
    return phone


@pytest.fixture
def owner(ana):
    return client_of(ana)


def actor(phone):
    cookies = {name: cookie.value for name, cookie in phone.cookies.items()}
    return Actor(Mode.LIVE, browser=browser_in(cookies))


def hand_over(owner, game):
    owner.post(f"/games/{game}/move-seat/", {"seat": 1, "to": "new"})
    return f"/join/{codes.code_of(game, 1)}/"


class TestPlaying:
    def test_each_moves_only_for_their_own_seat(self, table, gran, owner):
        assert move(gran, table, ROLL).status_code == 403
        assert move(gran, table, resign(0)).status_code == 403
        assert gran.post(f"/games/{table}/local/").url == f"/games/{table}/live/"
        play_turn(owner, table)
        assert move(owner, table, ROLL).status_code == 403
        assert move(owner, table, resign(1)).status_code == 403
        play_turn(gran, table)

    @pytest.mark.slow
    @pytest.mark.parametrize("page", ["", "live/", "chat/", "replay/", "review/", "record.json"])
    def test_a_guest_sees_their_own_game_and_no_other(self, table, gran, owner, ana, page):
        other = new_game(ana, "Gran")
        move(owner, other, resign(1))
        gran.post(f"/games/{table}/resign/", {"seat": 1, **CONFIRMED})
        assert gran.get(f"/games/{table}/{page}").status_code in (200, 202)
        assert gran.get(f"/games/{other}/{page}").status_code == 404
        assert Client().get(f"/games/{table}/{page}").status_code in (302, 404)

    @pytest.mark.parametrize("action", ["delete", "remove", "watch-link", "move-seat"])
    def test_what_needs_an_account_is_not_for_a_guest(self, table, gran, action):
        before = load(table)
        answer = gran.post(f"/games/{table}/{action}/", {"seat": 0, "on": "yes", **CONFIRMED})
        assert answer.url.startswith("/accounts/login/")
        assert load(table) == before

    def test_the_home_page_leads_back(self, table, gran, client):
        assert f'href="/games/{table}/live/"' in text_of(gran.get("/"))
        assert f"/games/{table}/" not in text_of(client.get("/"))

    def test_a_guest_follows_into_the_rematch(self, table, gran, owner):
        move(gran, table, resign(1))
        assert "Ask for a rematch" in text_of(gran.get(f"/games/{table}/live/"))
        owner.post(f"/games/{table}/rematch/")
        rematch = load(table).rematch_id
        assert f'href="/games/{rematch}/live/"' in text_of(gran.get(f"/games/{table}/live/"))
        gran.get(f"/games/{rematch}/live/")
        play_turn(owner, rematch)
        play_turn(gran, rematch)


class TestMovingTheSeat:
    def test_a_code_hands_it_to_a_new_device_once(self, table, gran, owner, client):
        url = hand_over(owner, table)
        assert url in text_of(owner.get(f"/games/{table}/"))
        assert "Are you Gran?" in text_of(client.get(url))
        assert gran.get(f"/games/{table}/live/").status_code == 200
        client.post(url)
        assert gran.get(f"/games/{table}/live/").status_code == 404
        assert Client().post(url).status_code == 404
        play_turn(owner, table)
        play_turn(client, table)

    def test_the_code_is_not_for_someone_seated_and_runs_out(self, table, gran, owner, client):
        url = hand_over(owner, table)
        assert "already has a seat" in text_of(owner.post(url))
        JoinCode.objects.update(made_at=timezone.now() - timedelta(minutes=16))
        assert client.post(url).status_code == 404

    def test_the_owner_takes_it_onto_their_own(self, table, gran, owner):
        owner.post(f"/games/{table}/move-seat/", {"seat": 1, "to": "here"})
        play_turn(owner, table)
        assert move(gran, table, ROLL).status_code == 404
        play_turn(owner, table)

    def test_only_the_owner_moves_a_seat_and_only_a_guests(self, ana, bob, owner):
        game = new_game(ana, bob, "Zoë")
        owner.post(f"/games/{game}/move-seat/", {"seat": 1})
        client_of(bob).post(f"/games/{game}/move-seat/", {"seat": 2})
        assert not JoinCode.objects.exists()


class TestChat:
    def test_reports_go_both_ways(self, table, gran, owner, ana, make_user):
        conversation.post(table, actor(gran), "a", "From Gran")
        conversation.post(table, Actor(Mode.LIVE, ana.pk), "b", "From Ana")
        assert "<b>Gran</b>" in text_of(owner.get(f"/games/{table}/chat/"))
        assert "Also block Gran" in text_of(owner.get(f"/games/{table}/chat/1/report/"))
        assert gran.post(f"/games/{table}/chat/1/report/").status_code == 404
        for _ in range(2):
            owner.post(f"/games/{table}/chat/1/report/", {"block": "on"})
            gran.post(f"/games/{table}/chat/2/report/", {"block": "on"})
        assert sorted(Report.objects.values_list("text", flat=True)) == ["From Ana", "From Gran"]
        admin = client_of(make_user("BOSS", is_staff=True, is_superuser=True))
        listed = text_of(admin.get("/admin/chat/report/"))
        assert "Gran (guest)" in listed
        assert "The guest in seat 2" in listed

    def test_each_guest_has_a_limit_of_their_own(self, table, ana):
        gran, tom = actor(sit_down(table, "Gran")), actor(sit_down(table, "Tom"))
        with pytest.raises(NotAllowed, match="opens when"):
            conversation.post(table, gran, "early", "Hello")
        start(table, ana)
        for number in range(conversation.MESSAGES_PER_WINDOW):
            conversation.post(table, gran, str(number), "Hello")
        with pytest.raises(NotAllowed, match="Too many"):
            conversation.post(table, gran, "more", "Hello")
        conversation.post(table, tom, "his", "Hello")


class TestKeepingTheResult:
    @pytest.mark.slow
    def test_it_passes_once_and_only_when_asked(self, table, gran, owner, ana, bob, cleo):
        conversation.post(table, actor(gran), "a", "Hello")
        play_out(table, owner, gran)
        assert "Sign up and keep this result" in text_of(gran.get(f"/games/{table}/live/"))
        gran.force_login(bob)
        assert "as the guest Gran" in text_of(gran.get("/games/"))
        assert not Tally.objects.filter(user=bob).exists()
        for user in (bob, bob, cleo):
            gran.force_login(user)
            gran.post("/games/belongings/", {"mine": "yes"})
        totals = load(table).rules.totals(load(table).position)
        results = Tally.objects.order_by("user_id").values_list("user", "played", "best")
        assert list(results) == [(ana.pk, 1, totals[0]), (bob.pk, 1, totals[1])]
        assert [r.ahead + r.level + r.behind for r in Rivalry.objects.all()] == [1, 1]
        data = json.loads(json.dumps(everything_about(bob), default=list_or_text))
        assert (data["games"][0]["id"], data["chat_messages"][0]["text"]) == (table, "Hello")
        erase(bob)
        assert (names(table), Message.objects.count()) == (["ANA", "(deleted)"], 0)

    def test_a_seat_that_the_owner_played_brings_no_result(self, table, gran, owner, bob):
        owner.post(f"/games/{table}/move-seat/", {"seat": 1, "to": "here"})
        play_turn(owner, table), play_turn(owner, table)
        gran.post(hand_over(owner, table))
        move(gran, table, resign(1))
        gran.force_login(bob)
        gran.post("/games/belongings/", {"mine": "yes"})
        assert names(table) == ["ANA", "BOB"]
        assert not Tally.objects.filter(user=bob).exists()

    def test_all_at_once_a_seat_is_kept_in_mid_game(self, ana, bob, owner):
        game = open_table(ana, together=1)
        gran = sit_down(game, "Gran")
        start(game, ana)
        assert move(gran, game, ROLL | {"seat": 0}).status_code == 403
        assert move(gran, game, ROLL | {"seat": 1}).status_code == 302
        gran.force_login(bob)
        gran.post("/games/belongings/", {"mine": "yes"})
        move(owner, game, resign(0))
        assert list(Tally.objects.values_list("user", "won")) == [(bob.pk, 1)]

    def test_an_account_gets_no_second_seat_at_one_table(self, table, gran, ana):
        gran.force_login(ana)
        assert "as the guest" not in text_of(gran.get("/games/"))
        gran.post("/games/belongings/", {"mine": "yes"})
        assert names(table) == ["ANA", "Gran"]

    def test_a_closed_site_offers_no_sign_up(self, table, gran, settings):
        settings.SIGN_UP = "closed"
        move(gran, table, resign(1))
        assert "/accounts/signup/" not in text_of(gran.get(f"/games/{table}/live/"))


def list_or_text(value):
    return list(value) if hasattr(value, "__iter__") else str(value)


@pytest.mark.parametrize(("days", "is_held"), [(89, True), (91, False)])
def test_an_idle_seat_is_untied_from_its_browser(table, gran, ana, days, is_held):
    conversation.post(table, actor(gran), "a", "Gran’s")
    conversation.post(table, Actor(Mode.LIVE, ana.pk), "b", "Ana’s")
    Message.objects.update(sent_at=timezone.now() - timedelta(days=days))
    wait(table, days=days)
    call_command("tidy_games")
    assert (gran.get(f"/games/{table}/live/").status_code == 200) == is_held
    assert (names(table), Message.objects.count()) == (["ANA", "Gran"], 1 + is_held)
