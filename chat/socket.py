"""A live table's socket, with chat."""

import asyncio
import contextlib
from typing import Any

from django.db import Error as DatabaseTrouble

from chat import conversation
from chat.conversation import Line
from chat.display import draw_lines
from games.attempts import read_key
from games.blocks import blocked_by
from games.live.bus import BLOCKS_CHANGED
from games.live.socket import Message
from games.live.table_socket import TableSocket
from games.live.threads import in_database


class ChattingTableSocket(TableSocket):
    answers = {**TableSocket.answers, "chat": "answer_chat", "chat-sync": "answer_chat_sync"}

    _blocked: frozenset[int] = frozenset()
    _resending: asyncio.Task[None] | None = None

    async def enter(self) -> None:
        await super().enter()
        if self.is_open:
            self._blocked = await in_database(blocked_by, self.require_identity().user_id)
            self.listen(conversation.chat_topic(self.game_id), self._chat_event)
            await self._send_recent()

    async def user_event(self, event: str) -> None:
        await super().user_event(event)
        if event == BLOCKS_CHANGED:
            self._resend_soon()

    async def answer_chat(self, message: Message) -> None:
        key, text = read_key(message.get("id")), conversation.clean_text(message.get("text"))
        await in_database(conversation.post, self.game_id, self.actor, key, text)
        await self.tell({"type": "done", "id": key})

    async def answer_chat_sync(self, message: Message) -> None:
        self._blocked = await in_database(blocked_by, self.require_identity().user_id)
        await self._send_recent()

    async def _chat_event(self, event: Any) -> None:
        if event is None:
            self._resend_soon()
            return
        line = Line(*event)
        await self._send(line.number, [] if line.author_id in self._blocked else [line], False)

    def _resend_soon(self) -> None:
        """Off the bus, which must not wait for the database."""

        async def resend() -> None:
            with contextlib.suppress(DatabaseTrouble):
                await self.answer_chat_sync({})

        self._resending = asyncio.create_task(resend())

    async def _send_recent(self) -> None:
        revision = await in_database(conversation.revision, self.game_id)
        lines = await in_database(conversation.lines, self.game_id, self._blocked, revision)
        await self._send(revision, lines, True)

    async def _send(self, revision: int, lines: list[Line], replaces_all: bool) -> None:
        html = draw_lines(lines, self.actor.user_id)[:]  # a plain str, for the encoder
        await self.tell({"type": "chat", "revision": revision, "all": replaces_all, "html": html})
