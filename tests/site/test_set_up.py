"""What a request's headers and address may change, and the links that follow from them."""

import re

import pytest
from django.test import Client

from circles import membership
from games.live.identity import is_own_origin
from games.seats import lobbies
from games.table.catalogue import CATALOGUE
from plumbing import interfaces
from plumbing.addresses import absolute_url, client_address, mailed_url, own_url
from tests.games.playing import client_of, new_game, text_of

pytestmark = pytest.mark.django_db

FORWARDED = {"Host": "dice.test", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.9"}
# Python counts the ranges kept for documentation as private. No test connects to this one.
FAR_AWAY = "100.64.0.1"


def post_form(**headers):
    client = Client(enforce_csrf_checks=True, headers={"Host": "dice.test"})
    token = client.get("/").cookies["yams_csrf"].value
    return client.post("/theme/", {"csrfmiddlewaretoken": token, "theme": "dark"}, headers=headers)


@pytest.mark.parametrize(("peer", "scheme"), [("172.18.0.2", "https"), (FAR_AWAY, "http")])
def test_forwarded_headers_change_only_the_links_that_a_near_sender_gets(caplog, peer, scheme):
    request = Client(REMOTE_ADDR=peer).get("/", headers=FORWARDED).wsgi_request
    assert (client_address(request), request.is_secure()) == (peer, False)
    assert absolute_url(request, "/") == f"{scheme}://dice.test/"
    assert "dice.test" not in mailed_url(request, "/")
    assert ("YAMS_PROXY_COUNT" in caplog.text) == (scheme == "https")


@pytest.mark.parametrize("origin", ["https://other.test", "https://dice.test:8443", "null"])
def test_a_form_from_another_site_is_still_refused_and_gives_no_advice(origin, caplog):
    assert post_form(Origin="https://dice.test").status_code == 302
    refusal = post_form(Origin=origin, **{"Sec-Fetch-Site": "cross-site"}, **FORWARDED)
    assert (refusal.status_code, "YAMS_SITE_URL" in refusal.text) == (403, False)
    assert "Host header" not in caplog.text


def test_an_https_site_opened_over_http_leads_to_its_address(settings):
    settings.SITE_URL, settings.CSRF_COOKIE_SECURE = "https://dice.test", True
    headers = {"Host": "dice.test:8000", "Origin": "http://dice.test:8000"}
    refusal = Client(enforce_csrf_checks=True).post("/theme/", headers=headers)
    assert 'href="https://dice.test/"' in refusal.text


def test_a_site_set_to_http_takes_its_own_sockets_over_https(settings):
    settings.SITE_URL = "http://dice.test"
    assert is_own_origin({b"origin": b"https://dice.test"})
    assert not is_own_origin({b"origin": b"https://other.test"})


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"X-Forwarded-For": "192.0.2.9"}, 200),
        ({"X-Forwarded-Proto": "http", "Sec-Fetch-Site": "none"}, 200),
        ({"X-Forwarded-Proto": "http", "X-Forwarded-For": "192.0.2.9"}, 301),
    ],
)
def test_a_proxy_that_does_not_say_https_causes_no_endless_redirect(settings, headers, status):
    settings.PROXY_COUNT, settings.SECURE_SSL_REDIRECT = 1, True
    assert Client().get("/", headers=headers).status_code == status


def test_the_status_page_says_what_a_proxy_still_needs(make_user, settings):
    admin = client_of(make_user("ANA", is_staff=True, is_superuser=True))

    def advice():
        health = admin.get("/admin/", headers=FORWARDED).context["health"]
        return [re.search(r"YAMS_\w+", each.text)[0] for each in health if each.title == "Proxy"]

    assert advice() == ["YAMS_SITE_URL", "YAMS_PROXY_COUNT"]
    settings.SITE_URL, settings.PROXY_COUNT = "https://dice.test", 1
    assert advice() == []


@pytest.fixture
def on_wifi(monkeypatch):
    monkeypatch.setattr(interfaces, "network_addresses", lambda: ["192.168.1.20"])


@pytest.fixture
def pages_with_links(make_user):
    ana = make_user("ANA", is_staff=True, is_superuser=True)
    client, game = client_of(ana), new_game(ana, "Guest")
    for switch in ("watch-link", "tv"):
        client.post(f"/games/{game}/{switch}/", {"on": "yes"})
    paths = [
        f"/games/{lobbies.open_for_a_room(ana, CATALOGUE['quick'])}/live/",
        f"/games/{game}/",
        f"/games/{game}/live/",
        f"/circles/{membership.create(ana, 'Us').pk}/members/",
        f"/admin/accounts/user/{make_user('BOB').pk}/password-link/",
    ]
    return lambda: {
        path: text_of(client.get(path, headers={"Host": "127.0.0.1:8000"})) for path in paths
    }


def test_a_host_at_loopback_is_handed_the_address_for_phones(
    on_wifi, monkeypatch, pages_with_links
):
    monkeypatch.setattr(interfaces, "open_port", 8000)
    for path, page in pages_with_links().items():
        assert "192.168.1.20:8000/" in page, path
        assert ("127.0.0.1" in page, "Phones cannot reach" in page) == (False, False), path


def test_where_there_is_no_such_address_every_link_says_so(on_wifi, pages_with_links):
    for path, page in pages_with_links().items():
        assert ("192.168" in page, "Phones cannot reach" in page) == (False, True), path


def test_mail_gets_that_address_too_but_not_a_return_from_paypal(on_wifi, monkeypatch, rf):
    monkeypatch.setattr(interfaces, "open_port", 8000)
    request = rf.get("/", headers={"Host": "localhost:8000"})
    assert mailed_url(request, "/") == "http://192.168.1.20:8000/"
    assert own_url(request, "/") == "http://localhost:8000/"
    request.META["REMOTE_ADDR"] = "172.17.0.1"  # Docker's gateway
    assert absolute_url(request, "/") == "http://localhost:8000/"
