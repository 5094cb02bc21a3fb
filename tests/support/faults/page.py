"""A live table's page without the browser: static/js/socket.js and static/js/table/, in Python."""

import asyncio
import contextlib
import itertools
import json
import random
import re
import secrets
import ssl
import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

SILENCE_SECONDS = 10
RESEND_SECONDS = {"move": 4, "chat": 3}
BUSY_SECONDS = 1
CHAT_LINE = re.compile(r'<p id="line-(\d+)".*?<bdi>(.*?)</bdi>')

Message = dict[str, Any]

_opening_times = itertools.count(int(time.time() * 1000))


class Page:
    """Each connection goes to any of `ports`, as behind a proxy with no sticky sessions."""

    def __init__(self, ports: Sequence[int], game_id: int, seat: int, session: str) -> None:
        self.ports, self.game_id, self.seat, self.session = ports, game_id, seat, session
        self.path = f"/ws/games/{game_id}/live/"
        self.cookie = f"sessionid={session}"
        self.tls: ssl.SSLContext | None = None  # for a proxy at localhost
        self.opened = next(_opening_times)
        self.parts: dict[str, str] = {}
        self.version = self.revision = self.chat_revision = -1
        self.chat: dict[int, str] = {}
        self.acknowledged: list[Message] = []
        self.waits: list[tuple[float, bool]] = []  # for each move, and whether it lost its socket
        self.builds: list[str] = []
        self.complaints: list[str] = []
        self.counts: Counter[str] = Counter()
        self.connected = self.cut_after_sending = False
        self._deaf = False
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, asyncio.Queue[str]] = {}

    def __str__(self) -> str:
        return f"Seat {self.seat} of game {self.game_id}"

    @property
    def idle(self) -> bool:
        return not self._unanswered

    async def stay_connected(self) -> None:
        port, failures = self.ports[self.seat % len(self.ports)], 0
        while True:
            with contextlib.suppress(OSError, WebSocketException):
                await self._listen(port)
            failures = 0 if self.connected else failures + 1
            self.connected = self._deaf = False
            await asyncio.sleep(0.1 + min(0.5 * 2**failures, 5) * random.random())
            port = random.choice(self.ports)

    def cut(self) -> None:
        if self._socket:
            self._socket.transport.abort()

    def go_deaf(self) -> None:
        """The network loses all that the server sends, and tells neither end."""
        self._deaf = self.connected

    async def play(self, move: Message, version: int | None = None) -> None:
        seen = self.version if version is None else version
        sent, sockets = time.monotonic(), self.counts["connections"]
        await self._ask({"type": "move", "version": seen, "move": move})
        self.waits.append((time.monotonic() - sent, self.counts["connections"] > sockets))

    async def say(self) -> None:
        await self._ask({"type": "chat", "text": f"Good luck {secrets.token_hex(6)}"})

    async def _ask(self, message: Message) -> None:
        kind = message["type"]
        key = message["id"] = secrets.token_hex(8)
        answers = self._unanswered[key] = asyncio.Queue()
        answer, sent = "", False
        while answer not in ("done", "refused"):
            if self.connected:
                self.counts["sent again"] += sent
                self.counts["sent again though stored"] += sent and self._shows(message)
                sent = True
                await self._send(message)
                if self.cut_after_sending:
                    self.cut_after_sending = False
                    self.cut()
            answer = await _next_within(answers, RESEND_SECONDS[kind])
            if answer == "busy" and kind == "move":
                await asyncio.sleep(BUSY_SECONDS)
            elif answer == "busy":
                answer = await _next_within(answers, RESEND_SECONDS[kind])
        del self._unanswered[key]
        if answer == "done":
            self.acknowledged.append(message)

    def _shows(self, message: Message) -> bool:
        if message["type"] == "move":
            return bool(self.version > message["version"])
        return message["text"] in self.chat.values()

    async def _send(self, message: Message) -> None:
        with contextlib.suppress(WebSocketException):
            await self._socket.send(json.dumps(message))

    async def _listen(self, port: int) -> None:
        origin = f"https://localhost:{port}" if self.tls else f"http://127.0.0.1:{port}"
        self._socket = await connect(
            f"ws{origin.removeprefix('http')}{self.path}?opened={self.opened}&build=",
            origin=origin,
            ssl=self.tls,
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            ping_interval=None,
            open_timeout=SILENCE_SECONDS,
        )
        try:
            async with asyncio.timeout(SILENCE_SECONDS) as silence:
                async for text in self._socket:
                    if not self._deaf:
                        silence.reschedule(asyncio.get_running_loop().time() + SILENCE_SECONDS)
                        await self._hear(json.loads(text))
        except TimeoutError:
            self.counts["silences"] += 1
        finally:
            self.cut()

    async def _hear(self, message: Message) -> None:
        match message["type"]:
            case "build":
                self.builds.append(message["build"])
                return
            case "waiting":
                self.counts["heard that it waits"] += 1
                return
            case "table" if message["since"] not in (None, self.revision):
                await self._send({"type": "sync"})
            case "table":
                self.parts |= message["parts"]
                self.version, self.revision = message["version"], message["revision"]
            case "chat":
                await self._hear_chat(message)
            case "beat":
                if message["revision"] > self.revision:
                    await self._send({"type": "sync"})
                if message["chat"] > self.chat_revision >= 0:
                    await self._send({"type": "chat-sync"})
            case "refused" | "stop":
                self.complaints.append(message["text"])
            case "busy":
                self.counts["told to wait"] += 1
        if answers := self._unanswered.get(message.get("id")):
            answers.put_nowait(message["type"])
        if not self.connected:
            self.connected = True
            self.counts["connections"] += 1
            for answers in self._unanswered.values():
                answers.put_nowait("connected")

    async def _hear_chat(self, news: Message) -> None:
        lines = {int(number): text for number, text in CHAT_LINE.findall(news["html"])}
        if news["all"]:
            self.chat, self.chat_revision = lines, news["revision"]
        elif news["revision"] == self.chat_revision + 1:
            self.chat, self.chat_revision = self.chat | lines, news["revision"]
            self.counts["chat events"] += 1
        elif news["revision"] > self.chat_revision:
            await self._send({"type": "chat-sync"})


async def _next_within(answers: asyncio.Queue[str], seconds: float) -> str:
    try:
        async with asyncio.timeout(seconds):
            return await answers.get()
    except TimeoutError:
        return ""
