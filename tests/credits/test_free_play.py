"""What a site says of credits when it charges nothing, and when it charges but cannot sell."""

import html
import re
from urllib.parse import urldefrag, urljoin

import pytest
from django.core.management import call_command
from django.template.loader import render_to_string
from django.test import Client

from credits import ledger
from credits.models import LedgerEntry
from games.models import Game
from tests.games.playing import ROLL, client_of, finish_yams, new_game, play, text_of

CREDITS = re.compile(r".{0,60}(?:cr[eé]dit|paypal).{0,60}", re.I)
# Reached by no link. A page that some link leads to needs no entry here.
UNLINKED = ["/", "/games/", "/offline/", "/games/lineup/?players=Zoe", "/no-such-page/"]


def words(page):
    """What a person can read or hear, and where links lead."""
    page = re.sub(r'<(script|style)\b.*?</\1>|<link[^>]*>| class="[^"]*"', "", page, flags=re.S)
    return html.unescape(page)


def crawl(client, *starts):
    """Every page that links lead to, by address, with one of each shape of query."""
    waiting, seen, pages = [*UNLINKED, *starts], set(), {}
    while waiting:
        address = waiting.pop()
        shape = re.sub(r"=[^&]*", "", address)
        if shape in seen or not address.startswith("/") or address.startswith("/static/"):
            continue
        seen.add(shape)
        response = client.get(address)
        links = [response.get("Location", "")]
        if response.get("Content-Type", "").startswith("text/html") and not response.streaming:
            pages[address] = words(response.text)
            links += re.findall(r'<a\b[^>]*?href="([^"]+)"', response.text)
        waiting += [urldefrag(urljoin(address, html.unescape(link))).url for link in links]
    return pages


def mentions(pattern, pages):
    return {address: found[0] for address, page in pages.items() if (found := pattern.search(page))}


@pytest.fixture
def ana(make_user):
    """She has paid for games, and has one finished, one under way and one not begun."""
    ana, bob = make_user("ana"), make_user("bob")
    finish_yams(new_game(ana, "Zoë"), ana)
    play(new_game(ana, bob, kind="bones"), ana, ROLL)
    new_game(ana, bob)
    return ana


def spend_all(user):
    while ledger.balance(user):
        new_game(user, *["Zoë"][: ledger.balance(user) - 1])


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "fr", "ro"])
def test_no_page_speaks_of_credits_in_free_play(ana, settings, language):
    ana.purchases.create(credits=20, cents=300, currency="USD", sandbox=False, state="cancelled")
    settings.FREE_PLAY = True
    settings.PAYPAL_CLIENT_ID = settings.PAYPAL_CLIENT_SECRET = "set"
    games = Game.objects.filter(owner=ana)
    tables = [f"/games/{game.pk}/{mode}/" for game in games for mode in ("local", "live")]
    for client, least in ((Client(), 10), (client_of(ana), 25)):
        client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
        pages = crawl(client, *tables)
        for game in games:
            pages[f"deleting {game.pk}"] = words(client.post(f"/games/{game.pk}/delete/").text)
        pages["503"] = words(render_to_string("503.html"))
        assert len(pages) > least
        assert mentions(CREDITS, pages) == {}


@pytest.mark.slow
def test_the_crawl_finds_credits_on_a_site_that_charges_and_no_shop_without_paypal(ana, settings):
    settings.OPERATOR_NAME, settings.WELCOME_CREDITS = "Aunt Vi", 12
    spend_all(ana)
    client, finished = client_of(ana), Game.objects.earliest("pk")
    pages = crawl(client) | {f"visitor {at}": page for at, page in crawl(Client()).items()}
    pages["rematch"] = text_of(client.post(f"/games/{finished.pk}/rematch/", follow=True))
    assert len(mentions(CREDITS, pages)) > 6
    assert mentions(re.compile('.{0,60}href="/credits/buy/|50 credits'), pages) == {}
    for address in ("/games/", "/games/lineup/?players=Zoe", "rematch"):
        assert "Ask Aunt Vi for more credits." in pages[address], address


def test_no_mail_but_a_payments_own_speaks_of_credits(settings):
    folder = settings.ASSETS_DIR / "templates"
    mails = [path for path in folder.rglob("*.txt") if not path.is_relative_to(folder / "credits")]
    assert len(mails) > 10
    assert mentions(CREDITS, {path.name: path.read_text() for path in mails}) == {}


@pytest.mark.postgres_too
def test_switching_it_on_and_off_leaves_the_ledger_whole(make_user, settings):
    ana = make_user("ana")
    client, paid = client_of(ana), new_game(ana, "Zoë")
    spend_all(ana)
    entries = LedgerEntry.objects.count()

    settings.FREE_PLAY = True
    assert client.post("/games/", {"game": "yams", "players": "Zoë, Max"}).status_code == 302
    free = Game.objects.latest("pk").pk
    assert client.get("/credits/buy/").status_code in (302, 404)

    settings.FREE_PLAY = False
    client.post(f"/games/{free}/delete/", {"confirmed": "yes"})
    assert (ledger.balance(ana), LedgerEntry.objects.count()) == (0, entries)
    settings.FREE_PLAY = True
    client.post(f"/games/{paid}/delete/", {"confirmed": "yes"})
    assert ledger.balance(ana) == 2
    call_command("check_ledger")
