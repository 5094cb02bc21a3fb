"""No text costs much work, in any field of any form or socket message."""

import asyncio
import cProfile
import sys
import unicodedata
from contextlib import contextmanager
from email.message import Message
from itertools import groupby
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator, WebsocketCommunicator
from django.core.cache import cache
from django.db import connection, transaction
from django.http import QueryDict, cookie
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from accounts import first_admin
from accounts.links import password_link_path
from accounts.models import Invitation
from chat import conversation
from chat.socket import ChattingTableSocket
from circles import membership
from games.models import Game
from games.table import Actor, Mode
from plumbing import bounds
from tests.accounts.steps import sign_up
from tests.games.playing import ROLL, client_of, finish_yams, new_game
from tests.support.crawling import crawl, forms_on, parsed
from yams_site.asgi import application

# Normalising sorts these by swapping neighbours.
UNSORTED = "\u0323\u0301"
MOST_SWAPS = 4 * bounds.MOST_MARKS**2
MOST_CALLS = 25 * bounds.MOST_CHARACTERS
MOST_QUERIES = 40


def marked(marks):
    return "a" + UNSORTED * (marks // 2)


def largest_texts(room):
    """What is dearest to normalise, to split and to read as a number."""
    yield (marked(bounds.MOST_MARKS) + ", é" * room)[:room]
    yield "9" * room


@pytest.fixture
def swaps(monkeypatch):
    """Counts the swaps that normalising may take, in Django, allauth or any other library."""
    counter, normalize = SimpleNamespace(count=0), unicodedata.normalize

    def counted(form, text):
        if not unicodedata.is_normalized(form, text):
            classes = [unicodedata.combining(normalize("NFKD", letter)[0]) for letter in text]
            runs = [len(list(run)) for are_marks, run in groupby(classes, bool) if are_marks]
            counter.count += sum(run**2 for run in runs) // 2
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", counted)
    return counter


@pytest.fixture
def names_read(monkeypatch):
    """The fields that views ask for, whether or not a page offers them."""
    names = set()
    for method in ("__getitem__", "__contains__", "getlist"):
        real = getattr(QueryDict, method)

        def noting(self, name, *args, real=real, **kwargs):
            names.add(name)
            return real(self, name, *args, **kwargs)

        monkeypatch.setattr(QueryDict, method, noting)
    return names


@contextmanager
def undone(client):
    cookies = client.cookies.output(attrs=[], header="", sep=";")
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies.clear(), client.cookies.load(cookies), cache.clear()


def work_of(form, client, swaps, **typed):
    swaps.count = 0
    calls = cProfile.Profile(subcalls=False)
    with undone(client), CaptureQueriesContext(connection) as queries, calls:
        status = form.send(client, **typed).status_code
    ours = [e for e in calls.getstats() if "unicodedata" not in str(e.code)]
    return status, swaps.count, sum(entry.callcount for entry in ours), len(queries)


def code_of(view):
    return getattr(view, "view_class", None) or f"{view.__module__}.{view.__name__}"


def a_stranger(make_user):
    client, ana = Client(), make_user("ANA")
    table = Game.objects.get(pk=new_game(ana, "@open"))
    join = f"/games/{table.pk}/join/{table.join_token}/"
    return client, ["/", "/join/", "/tv/", "/admin/login/", join, password_link_path(ana)]


def a_newcomer(make_user):
    client = Client()
    sign_up(client)
    for path in ("/pad/", "/lemon/"):
        client.post(path, {"players": "Mei, Lin"})
    return client, ["/accounts/confirm-email/", first_admin.link_path(), "/pad/", "/lemon/"]


def an_admin(make_user):
    ana, bob = make_user("ANA", is_staff=True, is_superuser=True), make_user("BOB")
    membership.join(membership.create(ana, "The Pops").join_token, bob)
    Invitation.objects.create()
    playing, waiting = new_game(ana, bob), new_game(ana, "@open", lobby=True)
    finish_yams(over := new_game(ana, bob, kind="quick"), ana, bob)
    conversation.post(playing, Actor(Mode.LIVE, bob.pk), "key", "Hello")
    client_of(ana).post(f"/games/{playing}/chat/1/report/")
    games = [f"/games/{game}/" for game in (playing, waiting, over)]
    return client_of(ana), [*games, f"/games/{playing}/live/", "/games/lineup/", "/admin/"]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::plumbing.waiting.WaitsInTransaction")  # in `undone`
@pytest.mark.parametrize(
    ("someone", "among_them"),
    [
        (a_stranger, {"/pad/ players", "/accounts/signup/ username", "/admin/login/ username"}),
        (a_newcomer, {"/accounts/confirm-email/ email", "/lemon/ move"}),
        (an_admin, {"/games/ players", "/circles/ name", "/admin/accounts/user/ q"}),
    ],
)
def test_every_field_is_cheap_at_the_largest_size_that_gets_in(
    make_user, swaps, names_read, someone, among_them
):
    client, paths = someone(make_user)
    client.raise_request_exception = False
    pages = list(crawl(client, *paths))
    forms = [form for link, response in pages for form in (link, *forms_on(parsed(response)))]
    tried, found, faults = set(), set(), []
    for form in forms:
        match = resolve(form.path.partition("?")[0])
        route = form.method, match.route
        if (*route, *form.fields) in tried:
            continue
        tried.add((*route, *form.fields))
        names_read.clear()
        _, _, usual_calls, usual_queries = work_of(form, client, swaps)
        for name in sorted({*form.fields, *names_read} - {"csrfmiddlewaretoken"}):
            # What no page offers is tried once for each view, of which the admin has few.
            field = (route if name in form.fields else (form.method, code_of(match.func)), name)
            if field in tried:
                continue
            tried.add(field), found.add(f"{form.path} {name}")
            others = "".join([form.path, name, *form.fields, *map(str, form.fields.values())])
            for text in largest_texts(bounds.MOST_CHARACTERS - len(others)):
                status, swapped, calls, queries = work_of(form, client, swaps, **{name: text})
                work = swapped, calls - usual_calls, queries - usual_queries
                limits = MOST_SWAPS, MOST_CALLS, MOST_QUERIES
                if status == 413 or status >= 500 or any(map(int.__gt__, work, limits)):
                    faults.append((form.method, form.path, name, text[:3], status, work))
    assert not faults, "\n".join(map(ascii, faults))
    assert among_them <= found
    print(len(found), "fields were tried")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (marked(80_000), "at most 64 KB"),
        ("a" * 16_001, "At most 16000 characters"),
        (["a" * 5000] * 4, "At most 16000 characters"),
        (["a"] * 1001, "1,000 fields"),
        (marked(1002), "1000 separate accent marks"),
        ("\u200b".join([UNSORTED] * 501), "1000 separate accent marks"),
        ("\u0f73" * 501, "1000 separate accent marks"),
    ],
    ids=["bytes", "characters", "repeats", "fields", "marks", "spliced", "hidden"],
)
def test_more_is_refused_by_name_before_any_work(client, swaps, text, cause):
    answers = [client.post("/pad/", {"players": text})]
    if "KB" not in cause:
        answers.append(client.get("/join/", {"code": text}))
    for answer in answers:
        assert answer.status_code == 413
        assert cause in answer.text
    assert swaps.count == 0


def test_the_address_counts_too(client):
    assert client.get(f"/join/{marked(1002)}/").status_code == 413


@pytest.mark.django_db
@pytest.mark.parametrize("letters", ["a", "é", "骰", "🎲", "น้ำชา"])
def test_four_thousand_characters_of_any_script_get_in(client, letters):
    query = QueryDict(mutable=True)
    query.update({"players": "Mei, Lin", "later": (letters * 4000)[:4000]})
    assert client.post("/pad/", query.urlencode(), bounds.FORM_TYPES[0]).status_code == 302


@pytest.mark.slow
def test_no_other_character_turns_into_a_mark():
    hidden = [
        letter
        for letter in map(chr, range(sys.maxunicode + 1))
        if not unicodedata.combining(letter)
        and unicodedata.combining(unicodedata.normalize("NFKD", letter)[0])
    ]
    assert "".join(hidden) == bounds.HIDDEN_MARKS


@pytest.mark.django_db(transaction=True)
def test_every_field_of_every_socket_message_is_bounded(make_user, swaps):
    ana = make_user("ANA")
    game, session = new_game(ana, "Bo"), client_of(ana).session.session_key
    headers = [(b"host", b"x"), (b"origin", b"http://x")]
    headers.append((b"cookie", f"sessionid={session}".encode()))
    fields = {"version": 0, "move": ROLL, "text": "Hi", "number": 0, "hidden": False}

    async def talk():
        socket = WebsocketCommunicator(application, f"/ws/games/{game}/live/", headers)
        await socket.connect(30)
        for kind in ChattingTableSocket.answers:
            for name in fields:
                swaps.count, message = 0, {"type": kind, **fields}
                await socket.send_json_to(message | {"id": "in", name: marked(1000)})
                await socket.send_json_to(message | {"id": "out", name: [{"a": marked(2600)}]})
                await socket.send_json_to(message | {"id": "last", name: marked(2600)})
                while (answer := await socket.receive_json_from(30)).get("id") != "last":
                    assert answer.get("id") != "out" or "accent marks" in answer["text"]
                assert "1000 separate accent marks" in answer["text"]
                assert swaps.count <= MOST_SWAPS
        await socket.disconnect(timeout=30)

    async_to_sync(talk)()


@pytest.mark.django_db(transaction=True)
def test_headers_and_cookies_never_reach_a_parser_that_they_would_hold_up(monkeypatch):
    seen, get_params, parse_cookie = [], Message.get_params, cookie.parse_cookie
    monkeypatch.setattr(
        Message, "get_params", lambda self: seen.append(self["content-type"]) or get_params(self)
    )
    monkeypatch.setattr(
        "django.core.handlers.asgi.parse_cookie",
        lambda text: seen.append("\\" * text.count("\\")) or parse_cookie(text),
    )
    costly = ['a;b="' + ";" * 15_000, "a;b*=x''a", "a;b*=a;b*0=c", 'a="' + "\\a" * 7000 + '"']

    async def ask(name, value):
        headers = [(b"host", b"testserver"), (name, value.encode())]
        page = HttpCommunicator(application, "GET", "/theme/", headers=headers)
        return (await page.get_response(30))["status"]

    for name in (b"content-type", b"accept", b"cookie", b"accept-language", b"referer"):
        for value in costly:
            assert asyncio.run(ask(name, value)) == 405
    assert max(map(len, seen)) <= bounds.HEADER_BYTES


def test_a_malformed_part_is_the_clients_fault(client):
    body = "--b\r\nContent-Disposition: form-data; name*=a; name*0=c\r\n\r\nx\r\n--b--\r\n"
    assert client.post("/theme/", body, "multipart/form-data; boundary=b").status_code < 500


def test_the_admin_takes_no_endless_search(admins):
    assert "20 words at most" in admins.get("/admin/auth/group/", {"q": "a " * 21}, True).text
    assert admins.get("/admin/accounts/user/", {"name__regex": "(a*)*b"}).status_code == 400
