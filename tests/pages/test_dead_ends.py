"""No link, filter or button ends on an error, whoever follows it."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.contests.daily import open_daily
from games.models import Entry, Game
from games.play.stores.database import GameStore
from games.seats import seating, ways_out
from games.table.catalogue import LISTINGS
from tests.casual.steps import start
from tests.games.playing import ROLL, load, new_game, play, resign, text_of
from tests.pages.walking import Exits, address_of, browser_of, failures, walk
from tests.study.finishing import finish
from tests.support import PASSWORD

STUDY = ("replay/", "review/", "check/")


@pytest.fixture(autouse=True)
def _short_calendar(monkeypatch):
    """It still reaches into an earlier month, without a year of pages that are all alike."""
    monkeypatch.setattr("games.contests.daily.CALENDAR", timedelta(days=32))


def games_in_every_state(owner, friend):
    for listing in (listing for listing in LISTINGS if listing.in_my_games):
        new_game(owner, "@open", kind=listing.name)
        under_way = new_game(owner, friend, kind=listing.name)
        play(under_way, owner, ROLL)
        seating.set_link(under_way, owner, "watch_token", True)
        play(new_game(owner, friend, kind=listing.name), owner, ROLL, resign(0))
        ways_out.delete(new_game(owner, "Zoë", kind=listing.name), owner)


def games_without_account(client):
    """Plays one of each to its end, and gives each one's id by the address where it was played."""
    ids = {}
    for listing in LISTINGS:
        if listing.free_for_several or listing.has_daily:
            ids[listing.casual_url] = start(client, listing.casual_url, bots=1, level="easy").id
        if listing.has_daily:
            ids[listing.daily_url] = start(client, listing.daily_url).id
    for game_id in ids.values():
        finish(GameStore(game_id))
    return ids


@pytest.mark.slow
def test_a_visitor_can_follow_every_link(ana, bob):
    games_in_every_state(ana, bob)
    visitor = browser_of()
    played = games_without_account(visitor)
    shared = [
        f"/games/{game.pk}/{kind}/{token}/"
        for game in Game.objects.all()
        for kind, token in (("join", game.join_token), ("watch", game.watch_token))
        if token
    ]
    answers = walk(visitor, "/", *shared)
    assert failures(answers) == {}
    for address, game_id in played.items():
        for page in STUDY:
            assert f"/games/{game_id}/" in Exits(answers[f"/games/{game_id}/{page}"]).links
        assert address_of(answers[f"/games/{game_id}/"]) == address


@pytest.mark.slow
def test_an_owner_and_an_invited_player_can_follow_every_link(ana, bob):
    games_in_every_state(ana, bob)
    owner = browser_of(ana)
    games_without_account(owner)
    answers = walk(owner, "/")
    assert failures(answers) == {}
    kept = Game.objects.exclude(status="deleted").values_list("pk", flat=True)
    assert {f"/games/{game_id}/" for game_id in kept} <= set(answers)
    not_games = ("/rules/", "/profile/", "/demo/", "/accounts/")
    assert failures(walk(browser_of(bob), "/games/", leaving_out=not_games)) == {}


@pytest.mark.slow
def test_an_admin_can_follow_every_link_and_filter(ana, bob, make_user):
    games_in_every_state(ana, bob)
    for listing in LISTINGS:
        start(browser_of(), listing.casual_url, bots=1, level="easy")
    admin = browser_of(make_user("ADMIN", is_staff=True, is_superuser=True))
    answers = walk(admin, "/admin/", leaving_out=("/rules/", "/demo/", "/profile/"))
    assert failures(answers) == {}
    for listing in LISTINGS:
        found = answers[f"/admin/games/game/?kind={listing.name}"].context["cl"].result_list
        assert {game.kind for game in found} == {listing.name}


def test_the_way_back_from_an_old_daily_is_its_own_day(db):
    visitor = browser_of()
    game_id = start(visitor, "/lemon/daily/").id
    day = timezone.now().date() - timedelta(days=3)
    Entry.objects.update(contest=open_daily("lemon", day))
    assert visitor.get(f"/games/{game_id}/").url == f"/lemon/daily/{day}/"
    assert browser_of().get(f"/games/{game_id}/").url.startswith("/accounts/login/")


@pytest.mark.slow
@pytest.mark.parametrize("action", ["rematch", "resign", "delete", "watch-link", "guest"])
@pytest.mark.parametrize("came_from", ["live/", "", None, "itself"])
def test_a_button_pressed_after_the_log_in_ended_leads_back_to_the_game(game, action, came_from):
    client, before, home = browser_of(), load(game), f"/games/{game}/"
    page = f"{action}/" if came_from == "itself" else came_from
    headers = {} if page is None else {"Referer": f"http://testserver{home}{page}"}
    form = {"confirmed": "yes", "seat": 0, "on": "yes"}
    asked = client.post(f"{home}{action}/", form, headers=headers, follow=True)
    assert "You were logged out" in text_of(asked)
    back = client.post(address_of(asked), {"login": "ANA", "password": PASSWORD}, follow=True)
    assert back.status_code == 200
    assert address_of(back) == (f"{home}live/" if came_from == "live/" else home)
    assert load(game) == before


def test_another_sites_page_is_never_the_way_back(game):
    for referer in ("https://example.com/", "http://testserver.example.com/", "//example.com/"):
        asked = browser_of().post(f"/games/{game}/delete/", headers={"Referer": referer})
        assert "example" not in asked.url


@pytest.mark.parametrize(
    ("switch", "choice"),
    [("/theme/", {"theme": "dark"}), ("/language/setlang/", {"language": "en"})],
)
def test_changing_the_look_of_a_question_leads_back_to_the_game(game, ana, switch, choice):
    client = browser_of(ana)
    question = client.post(f"/games/{game}/delete/").text
    onward = re.search(rf'action="{switch}".*?name="next" value="(.*?)"', question, re.DOTALL)[1]
    back = client.post(switch, {**choice, "next": onward}, follow=True)
    assert address_of(back) == f"/games/{game}/"
    assert "Nothing was changed" in back.text
    assert not load(game).deleted


def test_a_method_that_an_address_does_not_take_gets_a_page_with_a_way_on(game, ana):
    refused = browser_of(ana).post(f"/games/{game}/replay/")
    assert (refused.status_code, refused["Allow"]) == (405, "GET, HEAD")
    assert f'href="/games/{game}/">Open the page again' in refused.text


def test_a_script_is_still_told_that_it_used_the_wrong_method(game, ana):
    answer = browser_of(ana).get(f"/games/{game}/hint/", headers={"Accept": "application/json"})
    assert answer.status_code == 405


@pytest.mark.parametrize("address", ["/demo/", "/lemon/daily/"])
def test_logging_in_during_a_game_comes_back_to_it(db, address):
    assert f"/accounts/login/?next={address}" in browser_of().get(address).text
