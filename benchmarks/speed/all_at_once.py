"""Tables of eight who play Yams all at once, each seat at its own pace."""

import asyncio
import re
import secrets
import time
from collections.abc import Sequence
from functools import partial

import msgspec

from tests.support.load.script import own_game
from tests.support.load.wire import Wire

SEATS = 8
MOVED = re.compile(rb'data-versions=\\"([\d ]+)')


class Table:
    """`delays` has the seconds from when a tap was due until each other seat had it."""

    def __init__(self, port: int, game: int, sessions: Sequence[str], made: Sequence[int]) -> None:
        self.port, self.game_id, self.sessions = port, game, sessions
        self.delays: list[float] = []
        self.wires: list[Wire] = []
        self.trouble: Exception | None = None
        self._scripts = [iter(own_game(seat, game)[made[seat] :]) for seat in range(SEATS)]
        self._dues: list[list[float]] = [[] for _ in range(SEATS)]
        # By listener, and then by mover: its latest move's version, and how many moves were heard.
        self._versions = [[0] * SEATS for _ in range(SEATS)]
        self._heard = [[0] * SEATS for _ in range(SEATS)]
        self._answered = [asyncio.Event() for _ in range(SEATS)]

    async def join(self) -> None:
        path = f"/ws/games/{self.game_id}/live/"
        for seat, session in enumerate(self.sessions):
            self.wires.append(await Wire.open(self.port, path, session, partial(self._hear, seat)))
        for seat in range(SEATS):
            await self._answer(seat)

    def leave(self) -> None:
        while self.wires:
            self.wires.pop().close()

    async def tap(self, seat: int, due: float) -> None:
        self._dues[seat].append(due)
        message = {
            "type": "move",
            "id": secrets.token_hex(8),
            "version": self._versions[seat][seat],
            "move": next(self._scripts[seat]),
        }
        self.wires[seat].send(msgspec.json.encode(message))
        await self._answer(seat)

    async def _answer(self, seat: int) -> None:
        await self._answered[seat].wait()
        self._answered[seat].clear()
        if self.trouble:
            raise self.trouble

    def _hear(self, seat: int, payload: bytes | None) -> None:
        kind = (payload or b'{"type":"stop"').split(b'"', 4)[3]
        if kind in (b"refused", b"busy", b"stop"):
            self.trouble = RuntimeError(f"Game {self.game_id}: {payload!r}")
        if self.trouble or kind in (b"done", b"chat"):
            self._answered[seat].set()
        elif moved := MOVED.search(payload or b""):
            self._note_moves(seat, [*map(int, moved[1].split())])

    def _note_moves(self, listener: int, versions: list[int]) -> None:
        known, self._versions[listener] = self._versions[listener], versions
        heard = self._heard[listener]
        for mover in range(SEATS):
            if versions[mover] != known[mover]:
                if mover != listener:
                    self.delays.append(time.perf_counter() - self._dues[mover][heard[mover]])
                heard[mover] += 1
