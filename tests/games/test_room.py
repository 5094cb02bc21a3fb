"""What a move costs in a room, counted in the test process."""

import asyncio

import pytest
from channels.testing import WebsocketCommunicator
from django.db.backends.utils import CursorWrapper

from games import display
from games.live import heartbeat
from games.stores.database import GameStore
from tests.games.playing import ROLL, client_of, keep, load, new_game, play
from yams_site.sockets import sockets


async def until(socket, kind, version=None):
    while True:
        message = await socket.receive_json_from(30)
        assert message["type"] != "refused", message
        if message["type"] == kind and version in (None, message.get("version")):
            return message


async def join(game, session):
    headers = [(b"host", b"x"), (b"origin", b"http://x"), (b"cookie", session.encode())]
    socket = WebsocketCommunicator(sockets, f"/ws/games/{game}/live/", headers)
    await socket.connect(30)
    await until(socket, "chat")
    return socket


async def cost_of_a_move(game, sessions, calls):
    """Queries and renders for one move by the first session, heard by all of them."""
    opened = [await join(game, session) for session in sessions]
    for version in (1, 2):
        calls.clear()
        move = {"type": "move", "id": f"m{version}", "version": version, "move": keep(version)}
        await opened[0].send_json_to(move)
        for socket in opened:
            await until(socket, "table", version + 1)
    cost = calls.count("query"), calls.count("render")
    for socket in opened:
        await socket.disconnect(timeout=30)
    return cost


@pytest.fixture
def calls(monkeypatch):
    calls = []

    def count(owner, name, label):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, **k: calls.append(label) or real(*a, **k))

    count(CursorWrapper, "execute", "query")
    count(display, "draw_parts", "render")
    count(display, "draw_hand", "render")
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 3600)
    return calls


def test_a_move_costs_the_same_with_4_sockets_or_20(make_user, calls, transactional_db):
    users = [make_user(name) for name in ("ANA", "BOB", "CLEO", "DAN")]
    sessions = [f"sessionid={client_of(user).session.session_key}" for user in users]
    costs = []
    for copies in (1, 5):
        game = new_game(*users)
        play(game, users[0], ROLL)
        costs.append(asyncio.run(cost_of_a_move(game, sessions * copies, calls)))
    queries, renders = costs[0]
    assert costs[1] == costs[0]
    assert 0 < queries <= 7
    assert renders == 2  # for the player, and for all who look on


def test_taps_that_come_together_are_all_saved_as_drafts(make_user, monkeypatch, transactional_db):
    users = [make_user(name) for name in ("ANA", "BOB", "CLEO", "DAN")]
    sessions = [f"sessionid={client_of(user).session.session_key}" for user in users]
    game = new_game(*users, together=1)
    for seat, user in enumerate(users):
        play(game, user, ROLL | {"seat": seat})

    async def tap_together():
        opened = [await join(game, session) for session in sessions]
        monkeypatch.setattr(GameStore, "lock", None)
        for seat, socket in enumerate(opened):
            move = keep(0) | {"seat": seat}
            await socket.send_json_to(
                {"type": "move", "id": f"m{seat}", "version": 4, "move": move}
            )
        for socket in opened:
            await until(socket, "done")
        monkeypatch.undo()
        for socket in opened:
            await socket.disconnect(timeout=30)

    asyncio.run(tap_together())
    assert [sheet.hand.kept for sheet in load(game).position.sheets] == [(0,)] * 4
