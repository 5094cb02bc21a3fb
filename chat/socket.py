"""A live table's socket, with chat."""

from collections.abc import Sequence
from typing import Any, Self

from django.utils.translation import gettext_noop

from chat import conversation, unread
from chat.conversation import Line
from chat.display import draw_lines
from games.bus import BLOCKS_CHANGED
from games.live.socket import Message
from games.live.table_socket import TableSocket
from games.live.threads import in_database
from games.models import Connection
from games.play.attempts import read_key
from games.rules.errors import MalformedMove
from games.seats.blocks import Sender, blocked_by, blocked_by_each

# Who is blocked, the chat's revision, its latest lines, and how far they have been read.
Recent = tuple[frozenset[Sender], int, list[Line], int | None]


class ChattingTableSocket(TableSocket):
    answers = {
        **TableSocket.answers,
        "chat": "answer_chat",
        "chat-sync": "answer_chat_sync",
        "chat-read": "answer_chat_read",
    }

    _blocked: frozenset[Sender] | None = None  # until the chat has first been sent
    _blocked_at_first: frozenset[Sender]

    @classmethod
    def look_up(cls, party: Sequence[Self]) -> None:
        super().look_up(party)
        users = [socket.visitor.user_id if socket.visitor else None for socket in party]
        for socket, blocked in zip(party, blocked_by_each(users), strict=True):
            socket._blocked_at_first = blocked

    def settle(self, elsewhere: list[Connection]) -> None:
        super().settle(elsewhere)
        self._recent = self._lines_up_to(self.chat_revision, self._blocked_at_first)

    async def enter(self) -> None:
        self.listen(conversation.chat_topic(self.game_id), self._chat_event)
        self._is_behind = False
        await super().enter()
        self._blocked, revision, lines, read = self._recent
        del self._recent
        await self._send(revision, lines, read, replaces_all=True)
        if self._is_behind:
            self.soon(self._send_recent())

    async def user_event(self, event: str) -> None:
        await super().user_event(event)
        if event == BLOCKS_CHANGED:
            self.soon(self.answer_chat_sync({}))

    async def answer_chat(self, message: Message) -> None:
        key, text = read_key(message.get("id")), conversation.clean_text(message.get("text"))
        await in_database(conversation.post, self.game_id, self.actor, key, text)
        await self.tell({"type": "done", "id": key})

    async def answer_chat_sync(self, message: Message) -> None:
        await self._send_recent()

    async def answer_chat_read(self, message: Message) -> None:
        number = message.get("number")
        if type(number) is not int or number < 0:
            raise MalformedMove(gettext_noop("That is not the number of a message."))
        number = min(number, await in_database(conversation.revision, self.game_id))
        await in_database(unread.mark_read, self.game_id, self.actor, number)

    async def _chat_event(self, event: Any) -> None:
        if self._blocked is None:
            self._is_behind = True
        elif event is None:
            self.soon(self._send_recent())
        else:
            line = Line(*event)
            lines = [] if line.sender in self._blocked else [line]
            await self._send(line.number, lines, line.number - 1, replaces_all=False)

    async def _send_recent(self) -> None:
        self._blocked, revision, lines, read = await in_database(self._read_recent)
        await self._send(revision, lines, read, replaces_all=True)

    def _read_recent(self) -> Recent:
        blocked = blocked_by(self.actor.user_id)
        return self._lines_up_to(conversation.revision(self.game_id), blocked)

    def _lines_up_to(self, revision: int, blocked: frozenset[Sender]) -> Recent:
        lines = conversation.lines(self.game_id, blocked, revision)
        read = unread.read_up_to(self.game_id, self.actor) if lines else None
        return blocked, revision, lines, read

    async def _send(
        self, revision: int, lines: list[Line], read_up_to: int | None, replaces_all: bool
    ) -> None:
        table = self.room.table
        seat = table.seat_held_by(self.actor)
        html = draw_lines(lines, self.actor.user_id, table, read_up_to, seat)
        # The slice is a plain str, for the encoder.
        await self.tell(
            {"type": "chat", "revision": revision, "all": replaces_all, "html": html[:]}
        )
