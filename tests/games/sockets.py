"""Sockets on the test process's own application. They need `transactional_db`."""

import asyncio

from channels.testing import WebsocketCommunicator

from games.live.threads import in_database
from games.models import Connection
from tests.games.playing import client_of
from yams_site.sockets import sockets


def sessions_of(*users):
    return [f"sessionid={client_of(user).session.session_key}" for user in users]


async def until(socket, kind, version=None):
    while True:
        message = await socket.receive_json_from(30)
        assert message["type"] != "refused", message
        if message["type"] == kind and version in (None, message.get("version")):
            return message


async def connect(game, cookie, mode="live"):
    headers = [(b"host", b"x"), (b"origin", b"http://x"), (b"cookie", cookie.encode())]
    socket = WebsocketCommunicator(sockets, f"/ws/games/{game}/{mode}/", headers)
    await socket.connect(30)
    return socket


async def join(game, cookie):
    socket = await connect(game, cookie)
    await until(socket, "chat")
    return socket


def while_at_the_table(game, user, act=lambda: None):
    """Opens the live table's socket, and closes it once `act` has returned."""
    (cookie,) = sessions_of(user)

    async def visit():
        socket = await join(game, cookie)
        try:
            return await in_database(act)
        finally:
            await socket.disconnect(timeout=30)
            while await in_database(Connection.objects.filter(user=user).exists):
                await asyncio.sleep(0.01)

    return asyncio.run(visit())
