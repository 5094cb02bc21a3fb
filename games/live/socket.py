"""What every socket of the site shares: admission, limits, refusals and the end."""

import asyncio
import logging
import re
import time
from collections.abc import Callable, Coroutine, Hashable, Sequence
from contextlib import closing
from typing import Any, ClassVar, Self
from urllib.parse import parse_qsl

import msgspec
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseTrouble
from django.utils import translation
from django.utils.translation import gettext_noop

from games import build, limits
from games.bus import SESSIONS_CHANGED, Listener, bus, user_topic
from games.live import admission, presence
from games.live.heartbeat import heartbeat
from games.live.identity import Identity, identify, is_own_origin
from games.live.threads import in_database
from games.models import Connection
from games.play import metrics
from games.play.attempts import KEY, check_texts, read_object
from games.rules.errors import MalformedMove, Refusal
from games.table.refusals import NoAccess, explain, logged_out, too_fast

logger = logging.getLogger(__name__)

# Close codes. After STOPPED a page stays closed; after any other it connects again.
STOPPED = 4000
COME_BACK = 4001

SHORT_MESSAGE = 200
EARLY_MESSAGES = 64
RETRY_SECONDS = 10
# A page hangs up after 10 seconds of silence. With no news every other beat will do, unless late.
QUIET_SECONDS = 4

Message = dict[str, Any]
Errand = Coroutine[Any, Any, None]


def encode(message: Message) -> str:
    return msgspec.json.encode(message).decode()


class SiteSocket(AsyncWebsocketConsumer):
    # Events arrive through the bus, so a socket needs no channel of its own.
    channel_layer_alias = ""
    # The `type` of each message that a page may send, and the method that answers it.
    answers: ClassVar[dict[str, str]] = {"hidden": "answer_hidden"}
    # Those that ask for everything again. A crowd can send them at once, so they take turns.
    unhurried = frozenset({"sync", "chat-sync"})

    visitor: Identity | None = None  # whom its cookies name
    identity: Identity | None = None  # the same, where its page depends on that
    connection: Connection | None = None
    is_open = False
    _admission: asyncio.Task[None] | None = None
    _is_in_line = True
    _last_beat: Message | None = None
    _last_beat_at = 0.0
    _window_start = 0.0
    _window_count = 0

    @classmethod
    def look_up(cls, party: Sequence[Self]) -> None:
        """With the next two, as `admission.Arriving` describes them."""
        for socket, who in zip(party, identify([each._cookies for each in party]), strict=True):
            socket.visitor = who

    def arrive(self) -> Connection:
        raise NotImplementedError

    def settle(self, elsewhere: list[Connection]) -> None:
        pass

    async def enter(self) -> None:
        """Call `come_in`, and send the page its first state. May raise a Refusal."""
        raise NotImplementedError

    def leave(self) -> None:
        """Undo `enter`, however far it got."""

    def line(self) -> Hashable:
        """In which line it waits to be let in. The lines take turns."""
        return hash(self._cookies or self.scope["path"])

    def news(self) -> Message:
        """What a beat says, by which the page can tell that it has missed something."""
        return {}

    async def beat(self) -> None:
        news, now = self.news(), time.monotonic()
        if news != self._last_beat or now - self._last_beat_at > QUIET_SECONDS:
            self._last_beat, self._last_beat_at = news, now
            await self.tell({"type": "beat", **news})

    async def user_event(self, event: str) -> None:
        if event == SESSIONS_CHANGED:
            heartbeat.check_soon(self)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._subscriptions: list[tuple[str, Listener]] = []
        self._errands: set[asyncio.Task[None]] = set()
        self._early: list[str] = []
        self.scope, self.base_send, self._reply = scope, send, send
        try:
            # Channels would make a task for each message, to wait for a channel layer as well.
            while True:
                await self.dispatch(await receive())
        except StopConsumer:
            pass
        finally:
            # daphne cancels a consumer that outlasts its socket, and `disconnect` is never called.
            self._withdraw()
            if self._admission:
                self._admission.cancel()

    async def dispatch(self, message: Message) -> None:
        # Channels would first queue on its one database thread, to close old connections.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        headers = dict(self.scope["headers"])
        if not is_own_origin(headers):
            await self.close()
            return
        query = self.scope["query_string"].decode("latin-1")
        self.query = dict(parse_qsl(query, keep_blank_values=True))
        language = self.query.get("language", "")
        self.language = language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self._cookies: bytes = headers.get(b"cookie", b"")
        self._asker = self.line()
        await self.accept()
        self.is_open = True
        if "build" in self.query:
            await self.tell({"type": "build", "build": build.current()})
        # Apart from the loop that reads the socket, which must notice if the page goes meanwhile.
        self._admission = asyncio.create_task(self._queue_up())

    async def disconnect(self, code: int) -> None:
        self.is_open = False
        if self._admission and self._is_in_line:
            self._admission.cancel()
        elif self._admission:
            await self._admission
        self._withdraw()
        if self.connection is not None:
            admission.departures.add(self.connection)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._admission and not self._admission.done():
            if len(self._early) < EARLY_MESSAGES:
                self._early.append(text_data or "")
                return
            await self._admission
        await self._answer(text_data or "")

    async def _queue_up(self) -> None:
        try:
            await admission.admit(self._asker, self._take_place, self._reassure)
        except Refusal as refusal:
            await self.stop(refusal)
        except DatabaseTrouble:
            await self.hang_up()
        except Exception:
            logger.exception("A socket could not be admitted")
            await self.hang_up()
        while self._early:
            await self._answer(self._early.pop(0))

    async def _take_place(self) -> None:
        self._is_in_line = False
        await self.enter()

    async def _reassure(self) -> None:
        if self.connection is None:  # from then on it has the heartbeat
            await self.tell({"type": "waiting"})

    async def _answer(self, text: str) -> None:
        if not self.is_open:
            return
        message: Message = {}
        try:
            within_limit = self._count_message()
            # Past the limit only a short message is read, to name it in the refusal.
            if within_limit or len(text) < SHORT_MESSAGE:
                message = read_object(text)
            if not within_limit:
                raise too_fast()
            if len(text) >= SHORT_MESSAGE:
                check_texts(message)
            answer = self._answer_for(message)
            if message["type"] in self.unhurried:
                await self._in_turn(answer(message))
            else:
                await answer(message)
        except NoAccess as refusal:
            await self.stop(refusal)
        except Refusal as refusal:
            await self._refuse(message, refusal)
        except DatabaseTrouble as trouble:
            metrics.DATABASE_REFUSALS.inc()
            logger.warning("A socket message met a database error: %s", type(trouble).__name__)
            await self.tell({"type": "busy", "id": _id_of(message)})
        except Exception:
            logger.exception("A socket message failed")
            await self._refuse(message, Refusal(gettext_noop("Something went wrong. Try again.")))

    def identify(self) -> Identity:
        self.identity = self.visitor
        if self.identity is None:
            raise logged_out()
        return self.identity

    def row(
        self, game_id: int | None = None, mode: str = "", claims_device: bool = False
    ) -> Connection:
        who, opened = self.identity, self.query.get("opened", "")
        is_dated = re.fullmatch("[0-9]{1,15}", opened)
        return Connection(
            id=presence.new_id(),
            user_id=who.user_id if who else None,
            browser=who.browser if who else "",
            device=who.device if who and claims_device else "",
            game_id=game_id,
            mode=mode,
            page_opened=int(opened) if is_dated else presence.UNKNOWN_PAGE,
        )

    async def come_in(self) -> None:
        await admission.arrivals.add(self)
        if self.identity and self.identity.user_id is not None:
            self.listen(user_topic(self.identity.user_id), self.user_event)
        heartbeat.add(self)

    def ignore(self, topic: str, listener: Listener) -> None:
        if (topic, listener) in self._subscriptions:
            self._subscriptions.remove((topic, listener))
            bus.unsubscribe(topic, listener)

    def listen(self, topic: str, listener: Listener) -> None:
        if self.is_open and (topic, listener) not in self._subscriptions:
            bus.subscribe(topic, listener)
            self._subscriptions.append((topic, listener))

    def soon(self, errand: Errand) -> None:
        """Do something that needs the database without making the bus wait for it."""

        async def run() -> None:
            try:
                await self._in_turn(errand)
            except DatabaseTrouble:
                await self.hang_up()  # connecting again fetches everything afresh

        task = asyncio.create_task(run())
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    async def tell(self, message: Message) -> None:
        await self.send_text(encode(message))

    async def send_text(self, text: str) -> None:
        if self.is_open:
            await self._reply({"type": "websocket.send", "text": text})

    async def answer_hidden(self, message: Message) -> None:
        hidden = message.get("hidden") is True
        if self.connection and self.connection.hidden != hidden:
            await in_database(presence.set_hidden, self.connection, hidden)
            self.connection.hidden = hidden

    async def stop(self, reason: Refusal) -> None:
        """Close, and say why. It is for good, unless the reason is a want of room."""
        metrics.count_refusal(reason)
        retry = {"retry": RETRY_SECONDS} if isinstance(reason, presence.Full) else {}
        await self.tell({"type": "stop", "text": self._explain(reason), **retry})
        await self.hang_up(STOPPED)

    async def hang_up(self, code: int = COME_BACK) -> None:
        if self.is_open:
            self._withdraw()
            await self.close(code)

    def _withdraw(self) -> None:
        self.is_open = False
        heartbeat.discard(self)
        while self._subscriptions:
            bus.unsubscribe(*self._subscriptions.pop())
        self.leave()

    async def _in_turn(self, errand: Errand) -> None:
        with closing(errand):
            async with admission.catching_up.turn(self._asker):
                if self.is_open:
                    await errand

    def _answer_for(self, message: Message) -> Callable[[Message], Errand]:
        kind = message.get("type")
        if not isinstance(kind, str) or kind not in self.answers:
            raise MalformedMove(gettext_noop("This page takes no message of that type."))
        answer: Callable[[Message], Errand] = getattr(self, self.answers[kind])
        return answer

    def _count_message(self) -> bool:
        now = time.monotonic()
        if now - self._window_start >= limits.MESSAGE_WINDOW_SECONDS:
            self._window_start, self._window_count = now, 0
        self._window_count += 1
        return self._window_count <= limits.MESSAGES_PER_WINDOW

    async def _refuse(self, message: Message, refusal: Refusal) -> None:
        metrics.count_refusal(refusal)
        await self.tell({"type": "refused", "id": _id_of(message), "text": self._explain(refusal)})

    def _explain(self, refusal: Refusal) -> str:
        with translation.override(self.language):
            return explain(refusal)


def _id_of(message: Message) -> str | None:
    key = message.get("id")
    return key if isinstance(key, str) and KEY.fullmatch(key) else None
