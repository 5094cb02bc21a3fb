"""The sockets of one game in this process, and what each kind of viewer has been shown."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, Protocol

import msgspec
from django.db import Error as DatabaseTrouble
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from games import display
from games.bus import bus, presence_topic, table_topic
from games.display.hand_change import hand_change
from games.display.showing import Shared, Showing
from games.live import presence
from games.live.batches import Batches, in_one_trip
from games.models import Game
from games.play.stores.database import GameStore, load_games
from games.rules.errors import Refusal
from games.table import Actor, Mode, Table, Viewer, Who, table_from_json
from games.table.authority import viewer_of, wait_at
from games.table.refusals import NoAccess
from plumbing.prepared import prepared

Errand = Callable[[], Awaitable[None]]

# A closing contest reloads all its tables, and a crowd that comes makes every room look.
_loads: Batches[int, tuple[GameStore, Table]] = Batches(in_one_trip(load_games), largest=16)
_looks: Batches[int, Sequence[Who]] = Batches(in_one_trip(presence.elsewhere), largest=100)


class Seated(Protocol):
    actor: Actor
    language: str

    async def send_text(self, text: str) -> None: ...
    async def stop(self, reason: Refusal) -> None: ...


class Audience(NamedTuple):
    """Sockets that are shown the same thing, so it is drawn and encoded once."""

    showing: Showing
    sockets: list[Seated]


@prepared
def revisions(game_ids: list[int]) -> QuerySet[Game, tuple[int, int, int]]:
    return Game.objects.filter(pk__in=game_ids).values_list("pk", "revision", "chat_revision")


class Room:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.chat_revision = 0
        # Of two drafts from one table only one can be saved, so taps that come together take turns.
        self.drafting = asyncio.Lock()
        self._wait = wait_at(table, timezone.now())
        self._audiences: dict[tuple[Viewer, str], Audience] = {}
        self._here: dict[Seated, Viewer] = {}
        self._elsewhere: Sequence[Who] = ()
        self._errands: dict[Errand, None] = {}
        self._runner: asyncio.Task[None] | None = None

    @classmethod
    def of(cls, table: Table) -> "Room":
        if table.id not in rooms:
            room = rooms[table.id] = cls(table)
            bus.subscribe(table_topic(table.id), room.hear)
            bus.subscribe(presence_topic(table.id), room._hear_of_presence)
        return rooms[table.id]

    async def add(self, socket: Seated, table: Table, elsewhere: Sequence[Who]) -> None:
        """With what the socket read as it came."""
        viewer = self._here[socket] = viewer_of(table, socket.actor)
        self._elsewhere = elsewhere
        await asyncio.sleep(0)  # whoever came on the same trip is then drawn as present at once
        if socket not in self._here:
            return
        await self.show(table)
        if reason := _why_not_shown(self.table, viewer, socket.actor):
            raise reason
        kind = (viewer, socket.language)
        if kind not in self._audiences:
            showing = Showing(display.View(self.table, *kind, self._wait))
            self._audiences[kind] = Audience(showing, [])
        self._audiences[kind].sockets.append(socket)

    def discard(self, socket: Seated) -> None:
        if self._here.pop(socket, None) is None:
            return
        for kind, audience in list(self._audiences.items()):
            if socket in audience.sockets:
                audience.sockets.remove(socket)
            if not audience.sockets:
                del self._audiences[kind]
        if self._here:
            self._soon(self.show)
        else:
            del rooms[self.table.id]
            bus.unsubscribe(table_topic(self.table.id), self.hear)
            bus.unsubscribe(presence_topic(self.table.id), self._hear_of_presence)

    async def send_snapshot(self, socket: Seated) -> None:
        for audience in list(self._audiences.values()):
            if socket in audience.sockets:
                await socket.send_text(self._message(audience.showing.parts, since=None))

    async def hear(self, event: object) -> None:
        if event is None:  # from another build, or a change to many games at once
            self._soon(self.reload)
        else:
            await self.show(event if isinstance(event, Table) else table_from_json(event))

    async def show(self, table: Table | None = None) -> None:
        """Send everyone what has changed: with this table, if it is newer, and in who is here."""
        if table is None or table.revision <= self.table.revision:
            table = self.table
        here = {viewer.seat for viewer in self._here.values() if viewer.mode == Mode.LIVE}
        table = table.with_present(here.union(map(table.seat_held_by, self._elsewhere)))
        if table is not self.table:
            await self._redraw(table)

    async def show_elsewhere(self, elsewhere: Sequence[Who]) -> None:
        self._elsewhere = elsewhere
        await self.show()

    async def reload(self) -> None:
        _, table = await _loads.add(self.table.id)
        await self.show(table)

    async def catch_up(self, revision: int, chat_revision: int) -> None:
        self.chat_revision = chat_revision
        if revision > self.table.revision:
            await self.reload()
        elif wait_at(self.table, timezone.now()) != self._wait:
            await self._redraw(self.table)  # time alone has unlocked a button

    async def _hear_of_presence(self, event: object) -> None:
        if not presence.is_from_here(event):
            self._soon(self._look_elsewhere)

    async def _look_elsewhere(self) -> None:
        await self.show_elsewhere(await _looks.add(self.table.id))

    def _soon(self, errand: Errand) -> None:
        """Once, however often it is asked for meanwhile. The bus must not wait for the database."""
        self._errands[errand] = None
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._run_errands())

    async def _run_errands(self) -> None:
        while self._errands:
            errand, _ = self._errands.popitem()
            with contextlib.suppress(DatabaseTrouble, NoAccess):  # the heartbeat will try again
                await errand()

    async def _redraw(self, table: Table) -> None:
        before, self.table = self.table, table
        waited, self._wait = self._wait, wait_at(table, timezone.now())
        is_calm, since = waited == self._wait, before.revision
        is_same_game = is_calm and table.revision == since
        change = hand_change(before, table) if is_calm and not is_same_game else None
        shared: Shared = {}
        news: list[tuple[Seated, str | NoAccess]] = []
        sent, text = None, ""
        for (viewer, language), (showing, sockets) in self._audiences.items():
            refusals: list[NoAccess | None] = [None] * len(sockets)
            if change:
                parts = showing.follow(table, change, shared)
            elif is_same_game:
                parts = showing.note_presence(table, shared)
            elif all(refusals := [_why_not_shown(table, viewer, s.actor) for s in sockets]):
                parts = {}
            else:
                parts = showing.redraw(display.View(table, viewer, language, self._wait), shared)
            # Those who look on get the same text, which is then compressed only once.
            if parts != sent:
                sent, text = parts, self._message(parts, since)
            news += zip(sockets, [why or text for why in refusals], strict=True)
        for socket, word in news:
            await (socket.send_text(word) if isinstance(word, str) else socket.stop(word))

    def _message(self, parts: display.Parts, since: int | None) -> str:
        return msgspec.json.encode(display.update_message(self.table, parts, since)).decode()


def _why_not_shown(table: Table, viewer: Viewer, actor: Actor) -> NoAccess | None:
    """A seat can pass to another device, and an open table's seats change places."""
    try:
        if viewer_of(table, actor).seat != viewer.seat:
            return NoAccess(gettext_noop("The seats have changed. Reload the page."))
    except NoAccess as refusal:
        return refusal
    return None


rooms: dict[int, Room] = {}
