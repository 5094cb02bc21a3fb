"""The socket of a table: moves come in, changed parts of the page go out."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from games.bus import bus, table_topic
from games.live import drafts
from games.live.room import Room
from games.live.socket import Message, SiteSocket
from games.live.threads import in_bot_thread, in_database
from games.models import Connection
from games.play import metrics, pipeline, timekeeping, timers
from games.play.attempts import Attempt, attempt_from_message
from games.play.stores.database import GameStore, load_games
from games.rules.errors import Refusal
from games.table import Actor, Mode, Table
from games.table.authority import viewer_of
from games.table.refusals import NoAccess, Stale, no_seat_here


class TableSocket(SiteSocket):
    answers = {**SiteSocket.answers, "move": "answer_move", "sync": "answer_sync"}

    room: Room
    actor: Actor
    _loaded: tuple[GameStore, Table] | Exception

    @property
    def game_id(self) -> int:
        return int(self.scope["url_route"]["kwargs"]["game_id"])

    @classmethod
    def look_up(cls, party: Sequence[Self]) -> None:
        super().look_up(party)
        for socket, loaded in zip(party, load_games([s.game_id for s in party]), strict=True):
            socket._loaded = loaded

    def arrive(self) -> Connection:
        route = self.scope["url_route"]["kwargs"]
        if token := route.get("token"):
            self.actor = Actor(Mode.WATCH, watch_token=token)
        else:
            who = self.identify()
            self.actor = Actor(Mode(route["mode"]), who.user_id, browser=who.browser)
        try:
            if isinstance(self._loaded, Exception):
                raise self._loaded
            _, table = self._loaded
            # Of the games outside My Games, only an entry's table knows who holds it.
            if self.actor.mode == Mode.SOLO and not table.is_entry:
                raise no_seat_here()
            mode = viewer_of(table, self.actor).mode
        except NoAccess:
            if self.identity and self.identity.user_id is None:
                raise no_seat_here() from None
            raise
        return self.row(self.game_id, mode, mode == Mode.LIVE and not table.over)

    def settle(self, elsewhere: list[Connection]) -> None:
        assert not isinstance(self._loaded, Exception)
        store, table = self._loaded
        del self._loaded
        self._found = timekeeping.note_opening(store, table, self.actor), elsewhere
        self._tape, self.chat_revision = store.tape, store.game.chat_revision

    async def enter(self) -> None:
        missed: list[object] = []

        async def keep(event: object) -> None:
            missed.append(event)

        # There may be no room yet to hear what happens while the game is read.
        self.listen(table_topic(self.game_id), keep)
        await self.come_in()
        table, elsewhere = self._found
        del self._found
        self.room = Room.of(table)
        self.ignore(table_topic(self.game_id), keep)
        await self.room.add(self, table, elsewhere)
        await self.room.send_snapshot(self)
        for event in missed:
            await self.room.hear(event)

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

    async def answer_move(self, message: Message) -> None:
        attempt = attempt_from_message(message)
        try:
            if attempt.is_bot_step:
                store = GameStore(self.game_id)
                await in_bot_thread(timers.hurry, store, self.actor, attempt.version)
                await bus.flush()
            else:
                with metrics.timing(metrics.SOCKET_MOVES):
                    await self._submit(attempt)
        except Stale:
            await self.answer_sync(message)
            raise
        await self.tell({"type": "done", "id": attempt.key})

    async def _submit(self, attempt: Attempt) -> None:
        """Returns once the move is saved, and the pages of this process have been sent it."""
        async with self.room.drafting:
            # The room may be behind, so only the database can refuse.
            with suppress(Refusal):
                draft = pipeline.judge(self.room.table, self._tape, self.actor, attempt)
                if await drafts.save(draft):
                    # As a rule the room has just heard, and `done` leaves in the same write.
                    if self.room.table.revision < draft.after.revision:
                        await bus.flush()
                    return
        await self.submit_under_lock(attempt)
        await bus.flush()

    async def submit_under_lock(self, attempt: Attempt) -> None:
        await in_database(pipeline.submit, GameStore(self.game_id), self.actor, attempt)
