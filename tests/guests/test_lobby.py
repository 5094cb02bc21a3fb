"""An open table, from opening it to Start."""

import re
from datetime import timedelta
from functools import partial

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.erasure import erase
from credits import ledger
from credits.audit import find_faults
from games.models import Game, JoinCode, SeatRow
from games.rules.errors import Refusal
from games.seats import blocks, codes, lobbies, seating
from plumbing import rate_limits
from tests.games.playing import ROLL, at_once, client_of, load, new_game, text_of, wait
from tests.guests.steps import join_url, move, names, open_table, sit_down, start


def arrange(game, user, **button):
    return text_of(client_of(user).post(f"/games/{game}/arrange/", button, follow=True))


class TestOpening:
    def test_it_costs_nothing_and_shows_its_code(self, table, ana):
        page = text_of(client_of(ana).get(f"/games/{table}/live/"))
        code = strip_tags(re.search("data-code>(.*?)</p>", page)[1])
        assert re.fullmatch("[^01OIL5286UVAEY]{6}", code)
        assert join_url(table) == f"/join/{code}/"
        assert "<svg" in page.split('class="qr"')[1][:200]
        assert (ledger.balance(ana), find_faults()) == (50, [])

    @pytest.mark.parametrize(("host", "warns"), [("localhost:8000", True), ("192.0.2.7", False)])
    def test_an_address_that_phones_cannot_reach_is_named(self, table, ana, host, warns):
        page = client_of(ana).get(f"/games/{table}/live/", HTTP_HOST=host)
        assert ("Phones cannot reach" in text_of(page)) == warns

    def test_named_players_are_seated_too(self, ana, bob):
        game = open_table(ana, players="@open, BOB, Zoë, @bot:easy")
        assert names(game) == ["ANA", "BOB", "Zoë", "Dot"]

    def test_without_the_field_a_game_still_needs_players(self, ana):
        assert "Add another player" in text_of(client_of(ana).post("/games/", {"game": "quick"}))

    def test_my_games_lists_who_has_come_and_no_spare_place(self, table, ana):
        sit_down(table, "Gran")
        listed = text_of(client_of(ana).get("/games/")).split(f'id="game-{table}"')[1]
        card = listed.split("</section>")[0]
        assert "Gran" in card
        assert "Open seat" not in card


class TestJoining:
    def test_a_code_is_read_in_any_case_with_spaces(self, table, client):
        typed = " ".join(codes.code_of(table).lower())
        assert client.get("/join/", {"code": typed}).url == join_url(table)
        assert client.post("/join/", {"code": typed}).url == join_url(table)
        assert "What is your name?" in text_of(client.get(f"/join/{typed}/"))

    def test_a_second_tap_takes_no_second_seat(self, table):
        phone = sit_down(table, "GRAN")
        assert phone.post(join_url(table), {"name": "Other"}).status_code == 302
        assert names(table) == ["ANA", "Gran"]
        page = text_of(phone.get(f"/games/{table}/live/"))
        assert "You have a seat, Gran" in page
        assert "data-start" not in page

    def test_a_user_sits_as_themselves_unless_blocked(self, table, ana, bob, cleo):
        blocks.block(ana, cleo)
        client_of(bob).post(join_url(table), {"name": "Ignored"})
        assert "cannot join" in text_of(client_of(cleo).post(join_url(table)))
        assert [seat.user_id for seat in load(table).arrived] == [ana.pk, bob.pk]

    @pytest.mark.parametrize(
        ("name", "reason"),
        [
            ("gran", "already has a seat"),
            ("Ana", "already has a seat"),
            (" ", "Type your name"),
            ("x" * 21, "too long"),
            ("a\u202eb\x00", "invisible characters"),
        ],
    )
    def test_a_bad_name_is_explained(self, table, client, name, reason):
        sit_down(table, "Gran")
        assert reason in text_of(client.post(join_url(table), {"name": name}))
        assert names(table) == ["ANA", "Gran"]

    def test_a_full_table_says_so_and_waits_for_start(self, ana, client):
        game = open_table(ana, game="bones")
        sit_down(game, "Gran")
        assert "table is full" in text_of(client.get(join_url(game)))
        assert "table is full" in text_of(client.post(join_url(game), {"name": "Tom"}))
        assert "presses Start" in text_of(move(client_of(ana), game, ROLL))
        assert (names(game), load(game).version) == (["ANA", "Gran"], 0)

    def test_a_code_ends_when_the_game_starts(self, table, ana, client):
        url = join_url(table)
        sit_down(table, "Gran")
        start(table, ana)
        answer = client.post(url, {"name": "Late"})
        assert answer.status_code == 404
        assert "already started" in text_of(answer)

    def test_a_join_link_takes_a_name_too_even_where_nobody_can_sign_up(self, ana, settings):
        settings.SIGN_UP = "closed"
        game, phone = new_game(ana, "@open"), Client()
        link = f"/games/{game}/join/{Game.objects.get().join_token}/"
        assert "/accounts/signup/" not in text_of(phone.get(link))
        assert phone.post(link, {"name": "Gran"}, follow=True).status_code == 200
        assert (names(game), load(game).waiting) == (["ANA", "Gran"], False)
        assert phone.get(link).url == f"/games/{game}/live/"


class TestGuessing:
    @pytest.fixture(autouse=True)
    def one_window(self, monkeypatch):
        monkeypatch.setattr(rate_limits, "_counter", lambda key, seconds: f"limit:{key}")

    @pytest.mark.slow
    def test_one_phones_mistakes_lock_out_only_that_phone(self, table, client):
        statuses = [client.get("/join/AAAAAA/").status_code for _ in range(101)]
        assert statuses == [404] * 10 + [429] * 91
        assert client.get(join_url(table)).status_code == 429
        sit_down(table, "Gran")

    @pytest.mark.slow
    def test_dropping_the_cookie_meets_the_limit_of_the_address(self, table, client):
        statuses = [Client().get("/join/AAAAAA/").status_code for _ in range(101)]
        assert statuses == [404] * 100 + [429]
        assert client.get(join_url(table)).status_code == 429
        assert client.get(join_url(table), REMOTE_ADDR="192.0.2.7").status_code == 200

    def test_right_codes_use_up_nothing(self, table, client):
        assert {client.get(join_url(table)).status_code for _ in range(12)} == {200}


class TestArranging:
    def test_the_owner_adds_reorders_and_removes(self, table, ana):
        gran, tom = sit_down(table, "Gran"), sit_down(table, "Tom")
        arrange(table, ana, bot="easy")
        client_of(ana).post(f"/games/{table}/guest/", {"name": "Baby"})
        for _ in range(3):
            arrange(table, ana, up="guest:Tom")
        assert names(table) == ["Tom", "ANA", "Gran", "Dot", "Baby"]
        for tag in ("guest:Tom", "guest:Tom", "user:ANA"):
            arrange(table, ana, remove=tag)
        assert names(table) == ["ANA", "Gran", "Dot", "Baby"]
        assert "You have no seat at this table" in text_of(tom.get(f"/games/{table}/live/"))
        assert "You have a seat, Gran" in text_of(gran.get(f"/games/{table}/live/"))
        assert "no such bot" in arrange(table, ana, bot="nonsense")

    def test_nobody_else_arranges_or_starts(self, table, bob):
        gran = sit_down(table, "Gran")
        client_of(bob).post(join_url(table))
        assert "Only the game’s owner" in arrange(table, bob, remove="guest:Gran")
        start(table, bob)
        gran.post(f"/games/{table}/start/")
        assert (names(table), load(table).is_lobby) == (["ANA", "Gran", "BOB"], True)


class TestStarting:
    def test_each_seat_is_paid_for_once(self, table, ana):
        sit_down(table, "Gran"), sit_down(table, "Tom")
        for _ in range(2):
            assert 'data-move="roll"' in text_of(start(table, ana))
        assert len(load(table).position.sheets) == len(load(table).seats) == 3
        assert (ledger.balance(ana), find_faults()) == (47, [])

    def test_with_too_few_credits_the_table_stays_open(self, make_user):
        owner = make_user("POOR", credits=1)
        game = open_table(owner)
        sit_down(game, "Gran")
        assert "needs 2 credits, and you have 1" in text_of(start(game, owner))
        sit_down(game, "Tom")
        assert (ledger.balance(owner), load(game).is_lobby) == (1, True)

    def test_free_play_charges_nothing_and_names_no_credits(self, table, ana, settings):
        settings.FREE_PLAY = True
        sit_down(table, "Gran")
        assert "credit" not in strip_tags(text_of(client_of(ana).get(f"/games/{table}/live/")))
        start(table, ana)
        assert (load(table).is_lobby, ledger.balance(ana), find_faults()) == (False, 50, [])

    def test_no_clock_runs_before_it_even_at_a_full_table(self, ana):
        game = open_table(ana, game="bones", clock=30)
        sit_down(game, "Gran")
        assert Game.objects.get().due_at is None
        wait(game, hours=1)
        before = timezone.now()
        start(game, ana)
        assert Game.objects.get().due_at >= before + timedelta(seconds=30)

    def test_the_owner_does_not_start_alone(self, table, ana):
        assert "Wait for someone" in text_of(start(table, ana))
        assert load(table).is_lobby

    @pytest.mark.postgres_too
    @pytest.mark.django_db(transaction=True)
    def test_whoever_is_seated_in_a_rush_is_paid_for(self, table, ana):
        sit_down(table, "Gran")
        join = partial(seating.join_by_code, table, codes.code_of(table))
        guests = [partial(join, seating.Guest(f"Kid {n}", f"phone{n}")) for n in range(8)]
        ends = at_once(*guests, *[partial(lobbies.start, table, ana)] * 2)
        assert all(end is None or isinstance(end, Refusal) for end in ends), ends
        seats = len(load(table).seats)
        assert seats == 2 + ends[:8].count(None) == len(load(table).position.sheets)
        assert (ledger.balance(ana), find_faults()) == (50 - seats, [])


class TestWaysOut:
    def is_gone(self, game, owner):
        assert load(game).deleted
        assert not SeatRow.objects.exists()
        assert not JoinCode.objects.exists()
        assert (ledger.balance(owner), find_faults()) == (50, [])

    def test_a_table_never_started_is_cleared_after_a_day(self, table, ana):
        sit_down(table, "Gran")
        wait(table, hours=23)
        call_command("tidy_games")
        assert load(table).is_lobby
        wait(table, hours=25)
        call_command("tidy_games")
        self.is_gone(table, ana)

    def test_the_owner_closes_it(self, table, ana):
        gran = sit_down(table, "Gran")
        client_of(ana).post(f"/games/{table}/delete/", {"confirmed": "yes"})
        self.is_gone(table, ana)
        assert "closed the table" in text_of(gran.get(f"/games/{table}/live/"))

    def test_it_goes_with_its_owners_account(self, table, ana, bob):
        client_of(bob).post(join_url(table))
        erase(ana)
        self.is_gone(table, ana)

    @pytest.mark.parametrize("way", ["leave", "delete", "erase"])
    def test_a_user_who_goes_only_frees_their_place(self, table, bob, way):
        client_of(bob).post(join_url(table))
        sit_down(table, "Gran")
        if way == "erase":
            erase(bob)
        else:
            client_of(bob).post(f"/games/{table}/{way}/", {"confirmed": "yes"})
        assert (names(table), load(table).is_lobby) == (["ANA", "Gran"], True)

    def test_nobody_starts_it_for_a_deactivated_owner(self, table, ana, bob):
        client_of(bob).post(join_url(table))
        ana.is_active = False
        ana.save()
        assert "deactivated" in text_of(start(table, bob))
        assert load(table).is_lobby

    def test_a_guest_who_leaves_before_start_frees_the_place(self, table, ana):
        gran, _ = sit_down(table, "Gran"), sit_down(table, "Tom")
        gran.post(f"/games/{table}/leave/")
        start(table, ana)
        assert names(table) == ["ANA", "Tom"]
