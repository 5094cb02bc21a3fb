"""The sockets of one game in this process, and what each kind of viewer has been shown."""

import asyncio
import contextlib
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import msgspec
from django.db import Error as DatabaseTrouble
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.prepared import prepared
from games import display
from games.authority import viewer_of, wait_at
from games.bus import bus, table_topic
from games.display.hand_change import HandChange, hand_change
from games.display.showing import Showing
from games.live.threads import in_database
from games.models import Game
from games.refusals import NoAccess
from games.rules.errors import Refusal
from games.stores.database import GameStore
from games.table import Actor, Table, Viewer, table_from_json


class Seated(Protocol):
    actor: Actor
    language: str

    async def send_text(self, text: str) -> None: ...
    async def stop(self, reason: Refusal) -> None: ...


@dataclass(slots=True)
class Audience:
    """Sockets that are shown the same thing, so it is drawn and encoded once."""

    showing: Showing
    sockets: list[Seated] = field(default_factory=list)


@prepared
def revisions(game_ids: Sequence[int]) -> QuerySet[Game, tuple[int, int, int]]:
    return Game.objects.filter(pk__in=game_ids).values_list("pk", "revision", "chat_revision")


class Room:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.chat_revision = 0
        # Of two drafts from one table only one can be saved, so taps that come together take turns.
        self.drafting = asyncio.Lock()
        self._wait = wait_at(table, timezone.now())
        self._audiences: dict[tuple[Viewer, str], Audience] = {}
        self._is_behind = False
        self._reloading: asyncio.Task[None] | None = None

    @classmethod
    def of(cls, table: Table) -> "Room":
        if table.id not in rooms:
            rooms[table.id] = cls(table)
            bus.subscribe(table_topic(table.id), rooms[table.id].hear)
        return rooms[table.id]

    def add(self, socket: Seated) -> None:
        kind = (viewer_of(self.table, socket.actor), socket.language)
        if kind not in self._audiences:
            self._audiences[kind] = Audience(Showing(self._view(*kind)))
        self._audiences[kind].sockets.append(socket)

    def discard(self, socket: Seated) -> None:
        for kind, audience in list(self._audiences.items()):
            if socket in audience.sockets:
                audience.sockets.remove(socket)
            if not audience.sockets:
                del self._audiences[kind]
        if not self._audiences and rooms.get(self.table.id) is self:
            del rooms[self.table.id]
            bus.unsubscribe(table_topic(self.table.id), self.hear)

    async def send_snapshot(self, socket: Seated) -> None:
        for audience in list(self._audiences.values()):
            if socket in audience.sockets:
                await socket.send_text(self._message(audience.showing.parts, since=None))

    async def hear(self, event: object) -> None:
        if event is not None:
            await self.show(event if isinstance(event, Table) else table_from_json(event))
            return
        # From another build. The bus must not wait for the database.
        self._is_behind = True
        if self._reloading is None or self._reloading.done():
            self._reloading = asyncio.create_task(self._reload_while_behind())

    async def show(self, table: Table) -> None:
        """Send everyone what has changed, unless they have this table or a later one."""
        if table.revision > self.table.revision:
            await self._redraw(table)

    async def reload(self) -> None:
        await self.show(await in_database(GameStore(self.table.id).load))

    async def look_again(self) -> None:
        """Cheaper than `reload` when nothing has changed."""
        for _, revision, chat_revision in await in_database(revisions, [self.table.id]):
            await self.catch_up(revision, chat_revision)

    async def catch_up(self, revision: int, chat_revision: int) -> None:
        self.chat_revision = chat_revision
        if revision > self.table.revision:
            await self.reload()
        elif wait_at(self.table, timezone.now()) != self._wait:
            await self._redraw(self.table)  # time alone has unlocked a button

    async def _reload_while_behind(self) -> None:
        while self._is_behind:
            self._is_behind = False
            with contextlib.suppress(DatabaseTrouble, NoAccess):  # the heartbeat will try again
                await self.reload()

    async def _redraw(self, table: Table) -> None:
        before, self.table = self.table, table
        waited, self._wait = self._wait, wait_at(table, timezone.now())
        change = hand_change(before, table) if waited == self._wait else None
        news = self._follow(change, before.revision) if change else self._draw(before.revision)
        for socket, text in list(news):
            await (socket.send_text(text) if isinstance(text, str) else socket.stop(text))

    def _follow(self, change: HandChange, since: int) -> Iterator[tuple[Seated, str]]:
        drawn: dict[Hashable, display.Parts] = {}
        for audience in self._audiences.values():
            text = self._message(audience.showing.follow(self.table, change, drawn), since)
            for socket in audience.sockets:
                yield socket, text

    def _draw(self, since: int) -> Iterator[tuple[Seated, str | NoAccess]]:
        for (viewer, language), audience in self._audiences.items():
            refusals = [_why_not_shown(self.table, viewer, each.actor) for each in audience.sockets]
            text = ""
            if not all(refusals):
                text = self._message(audience.showing.redraw(self._view(viewer, language)), since)
            yield from zip(audience.sockets, (why or text for why in refusals), strict=True)

    def _view(self, viewer: Viewer, language: str) -> display.View:
        return display.View(self.table, viewer, language, self._wait)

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
