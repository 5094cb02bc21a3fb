"""What passes from a browser to an account."""

import re
from functools import partial

import pytest
from django.test import Client

from games.casual import belongings
from games.casual.visitor import Visitor
from games.models import Entry, Game, Player
from tests.casual.steps import (
    BONES,
    DAILY,
    LEMON,
    finish,
    fix_dice,
    log_out,
    make,
    say_mine,
    shown,
    start,
    stats,
    total,
)
from tests.games.playing import ROLL, at_once, client_of, load, post_move, text_of
from tests.support import PASSWORD

pytestmark = pytest.mark.django_db
QUESTION = "Was it you?"
NOTHING = ["0", "0", "–"]


@pytest.fixture
def ana(make_user):
    return make_user("ANA")


def play_daily(client):
    start(client, DAILY)
    return finish(client, DAILY)


@pytest.mark.usefixtures("clock")
class TestTheDaily:
    @pytest.mark.slow
    def test_logging_in_and_opening_it_takes_nothing_and_spends_nothing(self, client, ana):
        theirs = play_daily(client)
        client.force_login(ana)
        page = client.get(DAILY).text
        assert QUESTION in page
        assert f"with a score of {total(theirs)}" in page
        assert start(client, DAILY) is None
        assert start(client_of(ana), DAILY).id != theirs.id
        log_out(client)
        assert shown(client, DAILY) == theirs

    def test_whoever_logs_in_cannot_move_in_it_before_answering(self, client, ana):
        theirs = make(client, DAILY, start(client, DAILY), ROLL)
        client.force_login(ana)
        assert post_move(client, DAILY, ROLL, 1).status_code == 409
        assert load(theirs.id) == theirs

    @pytest.mark.postgres_too
    def test_after_no_each_has_a_game_of_their_own(self, client, ana):
        theirs = play_daily(client)
        client.force_login(ana)
        say_mine(client, "no")
        assert QUESTION not in client.get(DAILY).text
        hers = start(client, DAILY)
        assert hers.id != theirs.id
        assert start(client, DAILY) == start(client_of(ana), DAILY) == hers
        log_out(client)
        assert shown(client, DAILY) == theirs

    @pytest.mark.postgres_too
    def test_after_yes_it_is_the_accounts_one_attempt_and_the_browsers_too(self, client, ana):
        hers = play_daily(client)
        client.force_login(ana)
        say_mine(client, "yes")
        assert start(client_of(ana), DAILY).id == hers.id
        log_out(client)
        assert start(client, DAILY) is None

    def test_a_day_that_the_account_has_played_stays_with_the_browser(self, client, ana):
        theirs, hers = start(client, DAILY), start(client_of(ana), DAILY)
        make(client, LEMON, start(client), ROLL)
        client.force_login(ana)
        assert "The daily of" not in client.get("/lemon/new/").text
        say_mine(client, "yes")
        assert (shown(client, DAILY), QUESTION in client.get(DAILY).text) == (hers, False)
        log_out(client)
        assert shown(client, DAILY) == theirs


class TestStats:
    @pytest.fixture
    def best(self, client, ana):
        fix_dice(start(client))
        best = total(finish(client, clever=0))
        client.force_login(ana)
        return best

    @pytest.mark.slow
    @pytest.mark.parametrize("page", ["/games/", LEMON, "/lemon/new/", DAILY, "/bones/new/"])
    def test_they_are_offered_wherever_they_would_be_missed(self, client, best, page):
        assert f"Games played: 1. Won: 1. Best score: {best}." in client.get(page).text

    @pytest.mark.slow
    @pytest.mark.postgres_too
    def test_they_are_added_once_and_leave_the_browser(self, client, ana, best, make_user):
        Player.objects.create(user=ana, played=4, won=2, best=best - 1)
        say_mine(client, "yes"), say_mine(client, "yes")
        assert stats(client_of(ana)) == ["5", "3", str(best)]
        log_out(client)
        assert stats(client) == NOTHING
        client.force_login(make_user("BOB"))
        assert QUESTION not in client.get("/games/").text

    @pytest.mark.slow
    def test_a_better_best_stays(self, client, ana, best):
        Player.objects.create(user=ana, played=1, best=best + 1)
        say_mine(client, "yes")
        assert stats(client) == ["2", "1", str(best + 1)]

    @pytest.mark.slow
    def test_no_leaves_them_and_holds_until_the_next_log_in(self, client, ana, best):
        say_mine(client, "no")
        assert (stats(client), QUESTION in client.get("/games/").text) == (NOTHING, False)
        log_out(client)
        assert stats(client) == ["1", "1", str(best)]
        client.force_login(ana)
        assert QUESTION in client.get("/games/").text


@pytest.mark.postgres_too
@pytest.mark.django_db(transaction=True)
def test_of_two_accounts_that_say_yes_at_once_one_gets_the_stats(make_user):
    Player.objects.create(browser="b", played=3, won=1, best=172)
    visitors = [Visitor(make_user(name), "b") for name in ("ANA", "BOB")]
    assert at_once(*(partial(belongings.take, visitor) for visitor in visitors)) == [None, None]
    assert sorted(Player.objects.values_list("played", flat=True)) == [0, 0, 3]


def test_nobody_is_asked_about_a_browser_in_which_nothing_was_played(client, ana):
    unplayed = start(client)
    assert QUESTION not in client.get(LEMON).text
    client.force_login(ana)
    assert QUESTION not in client.get(LEMON).text
    assert shown(client_of(ana)) == unplayed


def test_a_browser_without_a_cookie_owns_nothing(ana):
    make(other := Client(), LEMON, start(other), ROLL)
    say_mine(client_of(ana), "yes")
    assert not Game.objects.filter(owner=ana).exists()
    assert not Entry.objects.exists()


def test_the_answer_leads_back_to_the_page_but_never_off_the_site(ana):
    assert say_mine(client_of(ana), "no", next=BONES).url == BONES
    assert say_mine(client_of(ana), "no", next="//elsewhere.test/").url == "/games/"


class TestTwoGamesUnderWay:
    @pytest.fixture
    def games(self, client, ana):
        """The account's, and the browser's, which is on the table."""
        elsewhere = client_of(ana)
        accounts = make(elsewhere, LEMON, start(elsewhere), ROLL)
        browsers = make(client, LEMON, start(client), ROLL)
        client.force_login(ana)
        return accounts, browsers

    def test_a_new_game_drops_only_the_one_that_it_warned_of(self, client, games):
        accounts, browsers = games
        say_mine(client, "yes")
        assert ". Your other game stays." in client.post(LEMON).text
        start(client, confirmed="yes"), start(client, confirmed="yes")
        assert not Game.objects.filter(pk=browsers.id).exists()
        assert start(client, resume="yes").id == accounts.id

    @pytest.mark.parametrize("said", [None, "no"])
    def test_an_account_never_drops_a_game_that_it_has_not_taken(self, client, games, said):
        if said:
            say_mine(client, said)
        make(client, LEMON, start(client, confirmed="yes"), ROLL)
        start(client, confirmed="yes")
        log_out(client)
        assert shown(client) == games[1]

    def test_after_no_the_account_sees_only_its_own(self, client, games):
        say_mine(client, "no")
        assert shown(client) == games[0]
        assert "Your other game" not in client.get(LEMON).text


@pytest.mark.slow
@pytest.mark.parametrize("page", [LEMON, "/lemon/new/"])
def test_after_play_again_a_link_leads_to_the_last_games_replay(client, page):
    start(client)
    replay = f"{finish(client).url}replay/"
    start(client, again="yes")
    assert f'href="{replay}"' in client.get(page).text
    assert client.get(replay).status_code == 200


@pytest.mark.parametrize("page", [LEMON, BONES, DAILY])
def test_logging_in_during_a_game_leads_back_to_it(client, ana, page):
    start(client, page)
    link = re.search(r'href="(/accounts/login/[^"]*)"', text_of(client.get(page)))[1]
    assert client.post(link, {"login": "ana", "password": PASSWORD}).url == page
