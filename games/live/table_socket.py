"""The socket of a table: moves come in, changed parts of the page go out."""

from functools import partial

import msgspec
from django.utils import translation

from games import metrics, pipeline
from games.attempts import Attempt, attempt_from_message
from games.bus import bus, table_topic
from games.display import old_pages
from games.live import batches, presence
from games.live.room import Room, rooms
from games.live.socket import Message, SiteSocket, encode
from games.live.threads import in_bot_thread, in_database
from games.models.game import held_by
from games.refusals import Stale, no_seat_here
from games.rules.errors import Refusal
from games.stores.database import GameStore
from games.stores.drafts import DraftStore
from games.table import Actor, Mode, Table, Who


def _holds_seat(who: Who, game_id: int) -> bool:
    return GameStore(game_id).sheets.filter(held_by(who)).exists()


class TableSocket(SiteSocket):
    answers = {"move": "answer_move", "sync": "answer_sync", "hidden": "answer_hidden"}

    room: Room
    actor: Actor
    _is_old_page = False

    async def enter(self) -> None:
        agent = dict(self.scope["headers"]).get(b"user-agent", b"").decode("latin-1")
        is_unnamed = "opened" in self.query and "build" not in self.query
        self._is_old_page = is_unnamed and old_pages.is_browser(agent)
        route = self.scope["url_route"]["kwargs"]
        self.game_id = int(route["game_id"])
        if token := route.get("token"):
            self.identity = None
            self.actor = Actor(Mode.WATCH, watch_token=token)
        else:
            who = self.require_identity()
            self.actor = Actor(Mode(route["mode"]), who.user_id, browser=who.browser)
            if who.user_id is None and not await in_database(_holds_seat, who, self.game_id):
                raise no_seat_here()
        sit_down = partial(presence.sit_down, self.game_id, self.actor)
        table, self._tape = await self.register_by(sit_down, claims_device=True)
        is_first = table.id not in rooms
        await Room.of(table).show(table)
        self.room = Room.of(table)
        self.room.add(self)
        await self.room.send_snapshot(self)
        if is_first:  # a new room listens only from now on, and may have missed something
            await self.room.look_again()

    async def send_text(self, text: str) -> None:
        if self._is_old_page and "parts" in (message := msgspec.json.decode(text)):
            with translation.override(self.language):
                text = encode(message | {"parts": old_pages.parts()})
        await super().send_text(text)

    def leave(self) -> None:
        if hasattr(self, "room"):
            self.room.discard(self)

    def news(self) -> Message:
        return {"revision": self.room.table.revision, "chat": self.room.chat_revision}

    async def beat(self) -> None:
        if hasattr(self, "room"):
            await super().beat()

    async def answer_sync(self, message: Message) -> None:
        await self.room.reload()
        await self.room.send_snapshot(self)

    async def answer_hidden(self, message: Message) -> None:
        hidden = message.get("hidden") is True
        if self.connection and self.connection.hidden != hidden:
            await in_database(presence.set_hidden, self.connection, hidden)
            self.connection.hidden = hidden

    async def answer_move(self, message: Message) -> None:
        attempt = attempt_from_message(message)
        try:
            with metrics.timing(metrics.SOCKET_MOVES, attempt):
                table = await self._submit(attempt)
            await self.room.show(table)
        except Stale:
            await self.answer_sync(message)
            raise
        await self.tell({"type": "done", "id": attempt.key})

    async def _submit(self, attempt: Attempt) -> Table:
        store = GameStore(self.game_id)
        if not attempt.is_bot_step:
            table = await self._submit_as_draft(attempt)
            return table or await in_database(pipeline.submit, store, self.actor, attempt)
        table = self.room.table
        if not pipeline.wants_bot_step(table, self.actor, attempt):
            return table
        move = await in_bot_thread(pipeline.bot_move, table)
        return await in_database(pipeline.submit_bot_move, store, table.version, move)

    async def _submit_as_draft(self, attempt: Attempt) -> Table | None:
        async with self.room.drafting:
            store = DraftStore(self.room.table, self._tape)
            try:
                table = pipeline.submit(store, self.actor, attempt)
            except Refusal:
                return None  # the room may be behind, so only the database can refuse
            if not await batches.save(store.draft):
                return None
            bus.publish(table_topic(table.id), table)
            await self.room.show(table)
        return table
