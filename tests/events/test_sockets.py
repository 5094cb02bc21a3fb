import asyncio

import pytest
from channels.testing import WebsocketCommunicator
from django.test import Client

from games.live import hall
from games.live.threads import in_database
from tests.events.steps import totals_on
from yams_site.sockets import sockets

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture(autouse=True)
def _quick_looks(monkeypatch):
    monkeypatch.setattr(hall, "LOOK_EVERY_SECONDS", 0.05)


async def connect(path, phone):
    cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in phone.cookies.items())
    headers = [(b"host", b"x"), (b"origin", b"http://x"), (b"cookie", cookie.encode())]
    socket = WebsocketCommunicator(sockets, path, headers)
    await socket.connect(30)
    return socket


async def first(socket, kind):
    async with asyncio.timeout(20):
        while (message := await socket.receive_json_from(30))["type"] != kind:
            pass
    return message


def test_sockets_keep_the_same_secrets_as_pages_and_let_no_stranger_in(event):
    gran, joe = event.start("Gran", "Joe")
    after = [event.play(gran, turns=1) for _ in range(3)]
    event.play(joe, turns=1, pick=min)
    television, stranger = Client(), Client()
    screen = television.post("/tv/", {"code": event.code}).url
    stranger.get("/join/")
    here, joes_game = f"/ws{event.url}", f"games/{event.table(joe).id}/solo/"

    async def heard(path, phone, kind):
        socket = await connect(path, phone)
        message = await first(socket, kind)
        await socket.disconnect(timeout=30)
        return message

    async def listen():
        for path, phone, kind in (
            (here + joes_game, joe, "event"),
            (here, event.host, "event"),
            (here + screen[1:], television, "screen"),
        ):
            assert totals_on((await heard(path, phone, kind))["html"])["Gran"] == after[0]
        for path, phone in (here, stranger), (here + joes_game, gran), (f"{here}tv/x/", stranger):
            assert (await heard(path, phone, "stop"))["text"]

    asyncio.run(listen())


def test_a_phone_whose_place_has_moved_is_shown_nothing_more(event):
    old, _joe = event.join("Gran"), event.join("Joe")
    link = event.link_to_move("Gran")

    async def listen():
        socket = await connect(f"/ws{event.url}", old)
        assert (await first(socket, "event"))["stage"] == "round 0"
        await in_database(Client().post, link)
        news = await first(socket, "event")
        await socket.disconnect(timeout=30)
        return news

    news = asyncio.run(listen())
    assert (news["stage"], "Gran" in news["html"]) == ("out", False)
