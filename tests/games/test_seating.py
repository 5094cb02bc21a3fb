from functools import partial

import pytest

from accounts.erasure import erase
from credits import ledger
from credits.audit import find_faults
from games.models import Game, Move, SeatRow
from games.seats import blocks, seating, ways_out
from games.table import Mode
from games.table.refusals import NotAllowed
from tests.games.playing import (
    ROLL,
    ask_for_rematch,
    at_once,
    client_of,
    load,
    new_game,
    pass_to,
    play,
    resign,
    text_of,
)

CONFIRMED = {"confirmed": "yes"}


class TestDeleting:
    @pytest.mark.parametrize("who", ["ana", "bob"])
    def test_before_the_first_roll_the_owner_gets_the_credits_back(self, request, game, ana, who):
        play(game, ana, pass_to(1))
        client = client_of(request.getfixturevalue(who))
        client.post(f"/games/{game}/delete/", CONFIRMED)
        assert client.post(f"/games/{game}/delete/", CONFIRMED).status_code == 404
        assert ledger.balance(ana) == 50
        assert not SeatRow.objects.exists()
        assert not Move.objects.exists()
        assert find_faults() == []

    def test_after_the_first_roll_only_someone_who_has_not_moved_can(self, game, ana, bob):
        play(game, ana, ROLL)
        with pytest.raises(NotAllowed):
            ways_out.delete(game, ana)
        ways_out.delete(game, bob)
        assert (load(game).deleted, ledger.balance(ana)) == (True, 47)
        assert find_faults() == []

    @pytest.mark.parametrize("action", [ways_out.delete, ways_out.leave])
    def test_any_move_by_ones_own_account_ends_the_right(self, game, bob, action):
        play(game, bob, ROLL, mode=Mode.LOCAL)
        with pytest.raises(NotAllowed):
            action(game, bob)

    def test_moves_made_for_one_by_others_do_not(self, game, ana, bob):
        play(game, ana, pass_to(1), ROLL, mode=Mode.LOCAL)
        ways_out.leave(game, bob)
        seat = load(game).seats[1]
        assert (seat.name, seat.kind, seat.user_id) == ("Bob", "guest", None)
        assert client_of(bob).get(f"/games/{game}/").status_code == 404
        assert play(game, ana, ROLL).version == 3

    @pytest.mark.parametrize("who", ["ana", "bob"])
    def test_a_closed_game_stays(self, request, ana, bob, who):
        game = new_game(ana, bob)
        play(game, ana, ROLL, resign(0))
        with pytest.raises(NotAllowed):
            ways_out.delete(game, request.getfixturevalue(who))

    def test_a_resignation_before_any_roll_does_not_cost_the_owner_the_credits(self, ana, bob):
        game = new_game(ana, bob)
        play(game, bob, resign(1))
        ways_out.delete(game, ana)
        assert ledger.balance(ana) == 50

    @pytest.mark.postgres_only
    def test_it_cannot_deadlock_with_the_owner_leaving_the_site(self, make_user, transactional_db):
        bob = make_user("BOB")
        for number in range(8):
            owner = make_user(f"OWNER{number}")
            game = new_game(owner, bob, "Zoë")
            outcomes = at_once(partial(erase, owner), partial(ways_out.delete, game, bob))
            assert outcomes == [None, True]

    @pytest.mark.parametrize("action", ["delete", "leave", "resign"])
    def test_it_asks_first(self, game, bob, action):
        before = load(game)
        page = text_of(client_of(bob).post(f"/games/{game}/{action}/", {"seat": 1}))
        assert 'name="confirmed"' in page
        assert load(game) == before
        client_of(bob).post(f"/games/{game}/{action}/", {"seat": 1, **CONFIRMED})
        assert load(game) != before


class TestOpenSeats:
    @pytest.fixture
    def game(self, ana):
        return new_game(ana, "@open")

    @pytest.fixture
    def link(self, game):
        return f"/games/{game}/join/{Game.objects.get().join_token}/"

    def test_play_starts_once_the_seat_is_taken(self, game, link, ana, bob):
        with pytest.raises(NotAllowed, match="every seat is filled"):
            play(game, ana, ROLL)
        client_of(bob).get(link)
        assert load(game).open_seats == 1
        assert client_of(bob).post(link).url == f"/games/{game}/live/"
        assert play(game, ana, ROLL).seats[1].user_id == bob.pk
        assert ledger.balance(bob) == 50

    def test_only_the_owner_sees_the_link_and_its_code(self, ana, bob):
        game = new_game(ana, bob, "@open")
        token = Game.objects.get().join_token
        page = text_of(client_of(ana).get(f"/games/{game}/"))
        assert f"/join/{token}/" in page
        assert 'class="segno"' in page
        assert token not in text_of(client_of(bob).get(f"/games/{game}/"))

    def test_a_visitor_is_sent_to_sign_up_or_log_in_and_back(self, link, client):
        page = text_of(client.post(link))
        assert f"/accounts/signup/?next={link}" in page
        assert f"/accounts/login/?next={link}" in page

    def test_a_revoked_link_seats_nobody(self, game, link, ana, bob):
        client_of(ana).post(f"/games/{game}/join-link/", {"on": "no"})
        assert "no longer valid" in text_of(client_of(bob).post(link))
        with pytest.raises(NotAllowed):
            seating.join(game, "", bob)
        client_of(ana).post(f"/games/{game}/join-link/", {"on": "yes"})
        assert client_of(bob).post(link).status_code == 404

    def test_nobody_gets_two_seats(self, ana, bob):
        game = new_game(ana, "@open", "@open")
        for user in (ana, bob, bob):
            seating.join(game, Game.objects.get().join_token, user)
        assert load(game).open_seats == 1

    def test_someone_whom_the_owner_blocked_cannot_join(self, link, ana, bob):
        blocks.block(ana, bob)
        assert client_of(bob).post(link).status_code == 409

    @pytest.mark.postgres_too
    def test_of_two_who_take_the_last_seat_one_is_told(self, link, bob, cleo, transactional_db):
        clients = [client_of(bob), client_of(cleo)]
        responses = at_once(*(lambda client=client: client.post(link) for client in clients))
        seated, told = sorted(responses, key=lambda response: response.status_code)
        assert (seated.status_code, told.status_code) == (302, 409)
        assert "just taken the last seat" in text_of(told)

    def test_the_owner_alone_can_give_the_seat_to_a_guest(self, ana, bob):
        game = new_game(ana, bob, "@open")
        for user, name in ((bob, "Eve"), (ana, ""), (ana, "ana"), (ana, "x" * 21)):
            client_of(user).post(f"/games/{game}/guest/", {"name": name})
        for user, name in ((ana, "CLEO"), (ana, "@open"), (ana, "Gran")):
            client_of(user).post(f"/games/{game}/guest/", {"name": name})
        assert (load(game).seats[2].name, load(game).seats[2].kind) == ("Gran", "guest")


class TestWatching:
    def test_the_link_shows_the_table_without_controls_or_chat_until_revoked(
        self, game, ana, bob, client
    ):
        client_of(bob).post(f"/games/{game}/watch-link/", {"on": "yes"})
        assert load(game).watch_token == ""
        client_of(ana).post(f"/games/{game}/watch-link/", {"on": "yes"})
        link = f"/games/{game}/watch/{load(game).watch_token}/"
        page = text_of(client.get(link))
        assert 'data-move="roll" disabled' in page
        assert 'name="message"' not in page
        assert client.post(link).status_code == 405
        client_of(ana).post(f"/games/{game}/watch-link/", {"on": "no"})
        assert client.get(link).status_code == 404


class TestRematch:
    @pytest.fixture
    def over(self, ana, bob):
        game = new_game(ana, bob, "@bot:easy")
        play(game, ana, resign(0))
        return play(game, bob, resign(1)).id

    def test_whoever_asks_first_owns_it_and_pays(self, over, ana, bob):
        assert "Rematch for 3 credits" in text_of(client_of(bob).get(f"/games/{over}/live/"))
        url = client_of(bob).post(f"/games/{over}/rematch/").url
        assert [seat.name for seat in load(load(over).rematch_id).seats] == ["BOB", "ANA", "Dot"]
        assert f'href="{url}live/"' in text_of(client_of(ana).get(f"/games/{over}/live/"))
        assert client_of(ana).post(f"/games/{over}/rematch/").url == url
        assert (ledger.balance(ana), ledger.balance(bob)) == (47, 47)

    @pytest.mark.postgres_too
    def test_two_asking_at_once_make_one_game(self, over, ana, bob, transactional_db):
        ids = at_once(*(lambda u=u: ask_for_rematch(over, u) for u in (ana, bob)))
        assert ids[0] == ids[1] == load(over).rematch_id
        assert ledger.balance(ana) + ledger.balance(bob) == 94

    def test_an_open_game_has_none(self, game, ana):
        with pytest.raises(NotAllowed):
            ask_for_rematch(game, ana)

    def test_a_deleted_rematch_can_be_asked_for_again(self, over, ana, bob):
        first = ask_for_rematch(over, ana)
        ways_out.delete(first, bob)
        assert ask_for_rematch(over, bob) != first

    def test_too_few_credits_or_a_block_says_so(self, over, ana, bob):
        ledger.adjust(bob, -49, "Spent")
        for user, text in ((bob, "needs 3 credits, and you have 1. Ask who"), (ana, "cannot be")):
            response = client_of(user).post(f"/games/{over}/rematch/", follow=True)
            assert text in response.content.decode()
            blocks.block(bob, ana)
        assert Game.objects.count() == 1
