"""What a move or a join costs in a room, counted in the test process."""

import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, datetime

import pytest
from django.contrib.sessions.models import Session
from django.db.backends.utils import CursorWrapper

from accounts.models import User
from chat import conversation
from games import display, limits
from games.live import admission, heartbeat, threads
from games.live.identity import identify
from games.models import Block, Connection, Game
from games.play.stores.database import GameStore
from games.table import Actor, Mode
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

    def execute(cursor, sql, params=None, real=CursorWrapper.execute):
        calls.extend(["query"] * (sql != "BEGIN IMMEDIATE"))  # PostgreSQL's is unseen too
        return real(cursor, sql, params)

    monkeypatch.setattr(CursorWrapper, "execute", execute)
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
    trips, real = [], threads.put_connection_away
    monkeypatch.setattr(threads, "put_connection_away", lambda: trips.append(1) or real())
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


async def come_together(places):
    """Sockets for each game and cookie, which all wait in line until the last is there."""
    async with AsyncExitStack() as shut:
        for _ in range(2 * admission.ARRIVING_AT_ONCE):
            await shut.enter_async_context(admission.entrance.turn("the test"))
        sockets = [await connect(game, cookie) for game, cookie in places]
        while admission.entrance.waiting < len(places):
            await asyncio.sleep(0)
    return sockets


@pytest.mark.postgres_too
def test_those_who_come_together_share_the_statements_and_get_each_their_own(
    make_user, calls, transactional_db
):
    ana, bob, cleo, dan, eve = map(make_user, ("ANA", "BOB", "CLEO", "DAN", "EVE"))
    first, second = new_game(ana, bob), new_game(cleo, dan)
    play(second, cleo, ROLL)
    games = [first, first, second, second, first, 10**17, first]
    cookies = [*sessions_of(ana, bob, cleo, dan, eve, eve), "sessionid=none"]

    async def all_come():
        calls.clear()
        sockets = await come_together(list(zip(games, cookies, strict=True)))
        heard = [await socket.receive_json_from(30) for socket in sockets]
        cost = calls.count("query"), calls.count("render")
        for socket in sockets:
            await socket.disconnect(timeout=30)
        return heard, cost

    heard, cost = asyncio.run(all_come())
    assert cost == (7, 4)
    assert [table["version"] for table in heard[:4]] == [0, 0, 1, 1]
    assert ["data-your-turn" in table["parts"]["status"] for table in heard[:4]] == [1, 0, 1, 0]
    for table in heard[:4]:
        assert all('"here"' in table["parts"][card] for card in ("player-0", "player-1"))
    assert heard[4] == heard[5] == {"type": "stop", "text": "You have no seat in this game."}
    assert "logged out" in heard[6]["text"]


@pytest.mark.postgres_too
def test_of_those_who_come_together_just_as_many_get_in_as_there_is_room_for(
    game, ana, monkeypatch, transactional_db
):
    monkeypatch.setattr(limits, "SOCKETS_PER_USER", 3)
    places = [(game, *sessions_of(ana))] * 5

    async def all_come():
        sockets = await come_together(places)
        heard = [(await socket.receive_json_from(30))["type"] for socket in sockets]
        rows = await threads.in_database(Connection.objects.count)
        for socket in sockets:
            await socket.disconnect(timeout=30)
        return heard, rows

    assert asyncio.run(all_come()) == (["table"] * 3 + ["stop"] * 2, 3)


def test_a_damaged_game_keeps_out_nobody_who_comes_with_it(ana, bob, cleo, transactional_db):
    damaged, sound = new_game(ana, bob), new_game(cleo, bob)
    Game.objects.filter(pk=damaged).update(state="{")
    places = list(zip([damaged, sound], sessions_of(ana, cleo), strict=True))

    async def both_come():
        sockets = await come_together(places)
        heard = [(await socket.receive_output(30))["type"] for socket in sockets]
        for socket in sockets:
            await socket.disconnect(timeout=30)
        return heard

    assert asyncio.run(both_come()) == ["websocket.close", "websocket.send"]


def test_blocks_stay_with_each_of_those_who_come_together(make_user, transactional_db):
    ana, bob, cleo = map(make_user, ("ANA", "BOB", "CLEO"))
    game = new_game(ana, bob, cleo)
    conversation.post(game, Actor(Mode.LIVE, cleo.pk), "line", "Good luck")
    Block.objects.create(user=bob, blocked=cleo)
    places = [(game, cookie) for cookie in sessions_of(ana, bob, cleo)]

    async def all_come():
        sockets = await come_together(places)
        chats = [await until(socket, "chat") for socket in sockets]
        for socket in sockets:
            await socket.disconnect(timeout=30)
        return ["Good luck" in chat["html"] for chat in chats]

    assert asyncio.run(all_come()) == [True, False, True]


@pytest.mark.parametrize(
    "change",
    [
        {"password": "another"},
        {"is_active": False},
        {"temporary_password_expires_at": datetime(2100, 1, 1, tzinfo=UTC)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_log_in_that_no_longer_holds_names_nobody(ana, bob, change):
    cookies = [cookie.encode() for cookie in sessions_of(ana, bob)]
    assert [who.user_id for who in identify(cookies)] == [ana.pk, bob.pk]
    User.objects.filter(pk=ana.pk).update(**change)
    assert [who and who.user_id for who in identify(cookies)] == [None, bob.pk]
    Session.objects.update(expire_date=datetime(2020, 1, 1, tzinfo=UTC))
    assert identify(cookies) == [None, None]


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
