"""What a move costs in a room, counted in the test process."""

import asyncio

import pytest
from django.db.backends.utils import CursorWrapper

from games import display
from games.live import heartbeat, threads
from games.models import Connection
from games.play.stores.database import GameStore
from tests.games.playing import ROLL, client_of, keep, load, new_game, play
from tests.games.sockets import connect, join, sessions_of, until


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
    count(display, "draw_layers", "render")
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


@pytest.mark.postgres_too
def test_a_join_is_one_trip_of_seven_statements(
    game, ana, bob, calls, monkeypatch, transactional_db
):
    trips, real = [], threads._with_connection
    monkeypatch.setattr(threads, "_with_connection", lambda work: trips.append(1) or real(work))
    client_of(bob).get(f"/games/{game}/live/")
    sessions = sessions_of(ana, bob)

    async def both_join():
        first = await join(game, sessions[0])
        calls.clear(), trips.clear()
        second = await join(game, sessions[1])
        cost = len(trips), calls.count("query")
        for socket in first, second:
            await socket.disconnect(timeout=30)
        return cost

    assert asyncio.run(both_join()) == (1, 7)


def test_coming_and_going_is_shown_and_is_no_change_to_the_game(game, ana, bob, transactional_db):
    sessions, revision = sessions_of(ana, bob), load(game).revision

    async def come_and_go():
        first = await join(game, sessions[0])
        second = await join(game, sessions[1])
        came = await until(first, "table")
        await second.disconnect(timeout=30)
        went = await until(first, "table")
        await first.disconnect(timeout=30)
        return came, went

    came, went = asyncio.run(come_and_go())
    assert 'data-presence="here"' in came["parts"]["player-1"]
    assert 'data-presence="away"' in went["parts"]["player-1"]
    assert came["revision"] == went["revision"] == load(game).revision == revision


def test_a_stranger_is_not_registered(game, cleo, transactional_db):
    (session,) = sessions_of(cleo)

    async def knock():
        socket = await connect(game, session)
        return await until(socket, "stop")

    assert "no seat" in asyncio.run(knock())["text"]
    assert not Connection.objects.exists()
