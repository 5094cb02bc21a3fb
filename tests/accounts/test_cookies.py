"""Sharing a host with another Django site, and reading the names that earlier releases set."""

import re

import pytest
from django.conf import settings
from django.test import Client, override_settings

from games.live.identity import identify
from games.play.stores.database import GameStore
from games.seats import codes, lobbies
from games.table.catalogue import CATALOGUE
from tests.accounts.steps import log_in
from tests.support import PASSWORD
from tests.support.users import new_session_key

pytestmark = pytest.mark.django_db
FOREIGN = "0123456789abcdefghijklmnopqrstuv"
AS_IN_1_0 = {
    "SESSION_COOKIE_NAME": "sessionid",
    "CSRF_COOKIE_NAME": "csrftoken",
    "MIDDLEWARE": [name for name in settings.MIDDLEWARE if "cookies" not in name],
}


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def by_1_0(browser):
    """`by_1_0(step, ...)` takes the step on a process that knows only the common names."""

    def run(step, *arguments):
        with override_settings(**AS_IN_1_0):
            same_browser = Client(enforce_csrf_checks=True)
            same_browser.cookies = browser.cookies
            return step(same_browser, *arguments)

    return run


def token(browser):
    return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get("/terms/").text)[1]


def enter(browser, name):
    log_in(browser, name, PASSWORD, csrfmiddlewaretoken=token(browser))


def leave(browser):
    browser.post("/accounts/logout/", {"csrfmiddlewaretoken": token(browser)})


def who(browser):
    return browser.get("/terms/").wsgi_request.user.get_username()


def rename(browser, form_token):
    return browser.post("/profile/name/", {"name": "Rob", "csrfmiddlewaretoken": form_token})


def on_a_socket(browser):
    header = "; ".join(f"{name}={cookie.value}" for name, cookie in browser.cookies.items())
    (identity,) = identify([header.encode()])
    return identity and identity.user_id


def the_other_site_logs_in(browser):
    browser.cookies["sessionid"] = browser.cookies["csrftoken"] = FOREIGN


def test_another_sites_log_in_leaves_our_user_in_and_their_open_form_good(browser, bob):
    enter(browser, "bob")
    open_form = token(browser)
    the_other_site_logs_in(browser)
    assert (who(browser), on_a_socket(browser)) == ("BOB", bob.pk)
    assert rename(browser, open_form).url == "/profile/"


def test_another_sites_log_out_leaves_our_user_in(browser, bob):
    enter(browser, "bob")
    the_other_site_logs_in(browser)
    del browser.cookies["sessionid"]
    assert (who(browser), on_a_socket(browser)) == ("BOB", bob.pk)


def test_we_never_touch_another_sites_session(browser, bob):
    the_other_site_logs_in(browser)
    assert who(browser) == ""
    enter(browser, "bob")
    assert who(browser) == "BOB"
    leave(browser)
    assert who(browser) == ""
    assert browser.cookies["sessionid"].value == FOREIGN


def test_a_log_in_under_the_common_names_holds_until_it_is_ended(browser, by_1_0, bob, make_user):
    by_1_0(enter, "bob")
    assert (who(browser), on_a_socket(browser)) == ("BOB", bob.pk)
    assert rename(browser, by_1_0(token)).url == "/profile/"
    leave(browser)
    assert (who(browser), by_1_0(who), on_a_socket(browser)) == ("", "", None)
    ana = make_user("ANA")
    enter(browser, "ana")
    assert (who(browser), on_a_socket(browser)) == ("ANA", ana.pk)


def test_only_our_own_names_are_set_and_the_privacy_policy_lists_them(client, bob):
    client.post("/theme/", {"theme": "ocean"})
    client.post("/language/setlang/", {"language": "en"})
    client.post("/lemon/", {"players": "Mei, Lin"})
    client.get("/demo/")
    log_in(client, "bob", PASSWORD)
    client.post("/profile/name/", {"name": "Rob"})
    names = set(client.cookies)
    assert names == set(re.findall(r"<code>(\w+)</code>", client.get("/privacy/").text))
    assert {name for name in names if not name.startswith("yams_")} == {"demo"}


def test_a_game_held_under_the_common_name_opens_and_moves_to_ours(client):
    client.post("/lemon/", {"players": "Mei, Lin"})
    held = client.cookies["browser"] = client.cookies.pop("yams_browser").value
    assert "Mei" in client.get("/lemon/", follow=True).text
    assert client.cookies["yams_browser"].value == held


def test_a_seat_held_under_the_common_name_opens_on_a_page_and_a_socket(client, bob):
    game = lobbies.open_for_a_room(bob, CATALOGUE["yams"])
    client.post(codes.join_path(codes.code_of(game)), {"name": "Gran"})
    held = client.cookies.pop("yams_browser").value
    assert "Gran" not in client.get(f"/games/{game}/live/", follow=True).text
    client.cookies["browser"] = held
    assert "Gran" in client.get(f"/games/{game}/live/", follow=True).text
    (on_socket,) = identify([f"browser={held}".encode()])
    assert GameStore(game).load().seat_held_by(on_socket) == 1


def test_a_visitors_session_under_the_common_name_does_not_displace_a_log_in(browser, by_1_0, bob):
    enter(browser, "bob")
    the_other_site_logs_in(browser)
    form = {"email": "bob@example.com", "csrfmiddlewaretoken": FOREIGN}
    by_1_0(Client.post, "/accounts/password/reset/", form)
    assert browser.cookies["sessionid"].value != FOREIGN
    assert who(browser) == "BOB"


def test_a_tool_is_whoever_its_sessionid_names(browser, bob, make_user):
    enter(browser, make_user("CLEO").username)
    make_user("ANA")
    for name in ["BOB", "ANA"]:
        browser.cookies["sessionid"] = new_session_key(name)
        assert who(browser) == name


def test_choices_and_games_outlast_another_sites_cookies(client):
    client.post("/theme/", {"theme": "ocean"})
    client.post("/language/setlang/", {"language": "fr"})
    client.post("/lemon/", {"players": "Mei, Lin"})
    for name, value in {"theme": "dark", "django_language": "ro", "browser": "firefox"}.items():
        client.cookies[name] = value
    page = client.get("/lemon/", follow=True).text
    assert all(mark in page for mark in ['data-theme="ocean"', '<html lang="fr"', "Mei"])
    assert client.cookies["browser"].value == "firefox"


def test_a_choice_made_under_1_0_holds_and_can_be_undone(client):
    client.cookies["theme"] = "ocean"
    assert 'data-theme="ocean"' in client.get("/terms/").text
    client.post("/theme/", {"theme": ""})
    assert "data-theme" not in client.get("/terms/").text


@pytest.mark.parametrize("odd", ['"\\000"', "é" * 32, "a" * 3000, "x"])
def test_an_odd_cookie_is_nobody(client, odd):
    cookie = f"sessionid={odd}; csrftoken={odd}; yams_session={odd}b"
    assert client.get("/profile/", HTTP_COOKIE=cookie).url.startswith("/accounts/login/")
