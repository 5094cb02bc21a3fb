"""Four sockets that play scripted games. Any refusal or lost socket ends the run."""

import asyncio
import gc
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import msgspec

from tests.support.load.script import Step, whole_game
from tests.support.load.wire import Wire

PATIENCE_SECONDS = 120
JOINING_AT_ONCE = 8


class Heard(msgspec.Struct):
    type: str
    version: int = -1


read_message = msgspec.json.Decoder(Heard).decode


class Table:
    """A move is complete once it is acknowledged and all four sockets have the new table."""

    greeting = "chat"  # the last message of joining
    acknowledged = True

    def __init__(self, port: int, sessions: Sequence[str], games: Sequence[Sequence[int]]) -> None:
        self.port, self.sessions = port, sessions
        self.games = list(reversed(games))
        self.wires: list[Wire] = []
        self.moves = 0
        self.sizes: dict[str, list[int]] = defaultdict(list)  # of updates, by kind of move
        self.wire_bytes = 0  # of those updates, as framed and compressed
        self.arrivals: list[float] = []  # when the latest move reached each of the other seats
        self.trouble: Exception | None = None
        self._awaited: set[int | str] = set()

    @property
    def steps(self) -> list[Step]:
        return whole_game(len(self.sessions), self.game_id)

    def path(self) -> str:
        return f"/ws/games/{self.game_id}/live/"

    async def join(self) -> None:
        self.leave()
        self.game_id, self.version = self.games.pop()
        self._joining = True
        self._expect({*range(len(self.sessions))})
        for seat, session in enumerate(self.sessions):
            hear = partial(self._hear, seat)
            self.wires.append(await Wire.open(self.port, self.path(), session, hear))
        await self._finish()
        self._joining = False

    def leave(self) -> None:
        while self.wires:
            self.wires.pop().close()

    async def move(self) -> None:
        self._mover, move = self.steps[self.version]
        message = {
            "type": "move",
            "id": f"{self.version:016}",
            "version": self.version,
            "move": move,
        }
        self.version += 1
        self.arrivals, self._sizes = [], self.sizes[move["move"]]
        seats = range(len(self.wires))
        self._expect({*seats, "done"} if self.acknowledged else {*seats})
        self.wires[self._mover].send(msgspec.json.encode(message))
        await self._finish()
        self.moves += 1

    async def go_on(self) -> None:
        """After a game's last move, the four move to their next game."""
        if self.version == len(self.steps):
            await self.join()

    def _expect(self, awaited: set[int | str]) -> None:
        self._awaited, self._complete = awaited, asyncio.Event()

    async def _finish(self) -> None:
        if not self.trouble:
            await self._complete.wait()
        if self.trouble:
            raise self.trouble

    def _hear(self, seat: int, payload: bytes | None) -> None:
        message = read_message(payload or b'{"type":"stop"}')
        if message.type in ("refused", "busy", "stop"):
            self.trouble = self.trouble or RuntimeError(f"Game {self.game_id}: {payload!r}")
        elif self._joining:
            if message.type == self.greeting:
                self._awaited.discard(seat)
        elif message.type == "done":
            self._awaited.discard("done")
        elif message.version == self.version and seat in self._awaited:
            self._awaited.remove(seat)
            self._sizes.append(len(payload or b""))
            self.wire_bytes += self.wires[seat].frame_bytes
            if seat != self._mover:
                self.arrivals.append(time.perf_counter())
        if self.trouble or not self._awaited:
            self._complete.set()


@asynccontextmanager
async def seated(tables: Sequence[Table]) -> AsyncIterator[Sequence[Table]]:
    try:
        for start in range(0, len(tables), JOINING_AT_ONCE):
            batch = tables[start : start + JOINING_AT_ONCE]
            async with asyncio.timeout(PATIENCE_SECONDS):
                await asyncio.gather(*(table.join() for table in batch))
        yield tables
    finally:
        for table in tables:
            table.leave()


def tables_from(port: int, made: Sequence[dict[str, Any]]) -> list[Table]:
    tables = [Table(port, table["sessions"], table["games"]) for table in made]
    for table in tables:
        for game_id, _ in table.games:
            whole_game(len(table.sessions), game_id)  # now, rather than while the clock runs
    gc.freeze()  # collecting among the scripts would stall the generator
    return tables
