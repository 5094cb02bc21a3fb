"""Sockets that must wait to come in, in the test process, with the entrance held shut."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from channels.testing import WebsocketCommunicator
from django.conf import settings

from games import build
from games.live import admission, heartbeat
from games.live import socket as site_socket
from games.live.batches import Batches
from games.live.gate import Gate
from games.models import Connection
from tests.games.playing import ROLL, client_of, new_game
from tests.games.test_room import until
from yams_site.sockets import sockets

A_ROLL = {"type": "move", "id": "roll", "version": 0, "move": ROLL}


@pytest.fixture
def knock(make_user, transactional_db, monkeypatch):
    monkeypatch.setattr(admission, "entrance", Gate(1))
    monkeypatch.setattr(admission, "REASSURE_SECONDS", 0.01)
    ana, bob = make_user("ANA"), make_user("BOB")
    game = new_game(ana, bob)
    cookie = f"{settings.SESSION_COOKIE_NAME}={client_of(ana).session.session_key}"
    headers = [(b"host", b"x"), (b"origin", b"http://x"), (b"cookie", cookie.encode())]

    @asynccontextmanager
    async def knock(query=""):
        socket = WebsocketCommunicator(sockets, f"/ws/games/{game}/live/{query}", headers)
        await socket.connect(30)
        yield socket
        await socket.disconnect(timeout=30)

    return knock


def play(scenario):
    async def and_see_all_out():
        await scenario()
        await admission.departures.add(Connection())

    asyncio.run(and_see_all_out())


def test_a_waiting_socket_hears_that_it_waits_and_what_it_sent_meanwhile_is_answered(knock):
    async def scenario():
        async with admission.entrance.turn("someone") as let_in, knock("?build=x") as socket:
            await socket.send_json_to(A_ROLL)
            assert await socket.receive_json_from(30) == {"type": "build", "build": build.current()}
            for _ in range(3):
                assert await socket.receive_json_from(30) == {"type": "waiting"}
            let_in()
            assert (await until(socket, "table"))["version"] == 0
            assert await until(socket, "done") == {"type": "done", "id": "roll"}

    play(scenario)


def test_no_work_is_done_for_a_socket_that_left_the_line(knock, monkeypatch):
    asked, identify = [], site_socket.identify
    monkeypatch.setattr(site_socket, "identify", lambda *a: asked.append(1) or identify(*a))

    async def scenario():
        async with admission.entrance.turn("someone"), knock() as gone:
            await gone.send_json_to(A_ROLL)
            await until(gone, "waiting")
        async with knock() as staying:
            assert (await until(staying, "table"))["version"] == 0

    play(scenario)
    assert asked == [1]


def test_a_move_waits_neither_for_those_who_come_nor_for_those_who_catch_up(knock):
    async def scenario():
        async with knock() as mover, knock() as reader:
            await until(mover, "chat"), await until(reader, "chat")
            async with admission.entrance.turn("a"), admission.catching_up.turn("b"), knock():
                await reader.send_json_to({"type": "sync"})
                await mover.send_json_to(A_ROLL)
                await until(mover, "done")
                assert (admission.entrance.waiting, admission.catching_up.waiting) == (1, 1)

    play(scenario)


def test_a_gate_takes_askers_in_rotation_and_loses_no_turn_to_one_who_gives_up():
    gate, served = Gate(1), []

    async def ask(name):
        async with gate.turn(name[0]):
            served.append(name)

    async def scenario():
        async with gate.turn("first"):
            names = ["gone", "a1", "a2", "a3", "b1", "c1", "b2"]
            tasks = {name: asyncio.create_task(ask(name)) for name in names}
            await asyncio.sleep(0)
            tasks["c1"].cancel()
        tasks["gone"].cancel()  # just as its turn has come
        await asyncio.wait(tasks.values(), timeout=30)

    asyncio.run(scenario())
    assert served == ["a1", "b1", "a2", "b2", "a3"]


def test_a_gate_that_rests_does_so_only_while_there_is_a_line():
    gate, served = Gate(1, rest=1e9), []

    async def ask(name):
        async with gate.turn(name):
            await asyncio.sleep(0.001)
            served.append(name)

    async def scenario():
        await asyncio.wait_for(ask("alone"), 30)
        first, second = (asyncio.create_task(ask(name)) for name in ("first", "second"))
        await asyncio.wait_for(first, 30)
        await asyncio.wait([second], timeout=0.05)
        second.cancel()

    asyncio.run(scenario())
    assert served == ["alone", "first"]


def test_those_who_are_in_hear_beats_while_the_database_keeps_the_heartbeat_waiting(
    knock, monkeypatch
):
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 0.02)
    monkeypatch.setattr(heartbeat, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(site_socket, "QUIET_SECONDS", 0)
    monkeypatch.setattr(heartbeat, "in_database", lambda *_: asyncio.Event().wait())

    async def scenario():
        async with knock() as socket:
            assert [(await until(socket, "beat"))["chat"] for _ in range(3)] == [0, 0, 0]

    play(scenario)


@pytest.mark.parametrize(("work", "rest"), [(0, 3), (1.25, 1.75), (2, 1), (30, 1)])
def test_the_heartbeat_keeps_its_pace_however_long_a_round_takes(monkeypatch, work, rest):
    now, rests, beating = [0], [], heartbeat.Heartbeat()
    monkeypatch.setattr(heartbeat, "time", SimpleNamespace(monotonic=lambda: now[0]))

    async def sleep(seconds):
        rests.append(seconds)
        now[0] += seconds

    async def ask_database():
        now[0] += work
        if len(rests) == 3:
            beating.discard(None)

    async def scenario():
        beating.add(None)
        await beating._task

    monkeypatch.setattr(beating, "_ask_database", ask_database)
    monkeypatch.setattr(beating, "_beat", AsyncMock())
    monkeypatch.setattr(asyncio, "sleep", sleep)
    asyncio.run(scenario())
    assert rests == [3, rest, rest]


def test_a_long_line_is_taken_in_larger_batches():
    sizes = []

    async def double(numbers):
        sizes.append(len(numbers))
        return [ValueError() if number == 7 else 2 * number for number in numbers]

    async def scenario():
        batches = Batches(double, largest=100)
        return await asyncio.gather(*map(batches.add, range(300)), return_exceptions=True)

    results = asyncio.run(scenario())
    assert isinstance(results.pop(7), ValueError)
    assert results == [2 * number for number in range(300) if number != 7]
    assert sizes == [100, 100, 50, 25, 12, 12, 1]
