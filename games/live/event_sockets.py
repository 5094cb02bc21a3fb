"""The sockets of an event: of its own page, of a player's table, and of a television."""

import time
from collections.abc import Hashable

from games.events import drawing, hosting
from games.events.drawing import Reader
from games.events.overview import Overview
from games.events.readers import reader_of
from games.live.gate import Gate
from games.live.hall import Hall
from games.live.socket import Message, SiteSocket
from games.live.table_socket import TableSocket
from games.models import Connection
from games.play.attempts import Attempt
from games.seats import codes, screens

# A game's last move is dear, and 200 can come at once. Other tables must find a thread free.
last_moves = Gate(1)


class InHall(SiteSocket):
    event_id = 0
    _shown: Message | None = None

    def line(self) -> Hashable:
        """A room full of phones waits in one line, and so holds up nobody else."""
        return "event", self.scope["url_route"]["kwargs"]["event_id"]

    def draw(self, overview: Overview | None) -> Message:
        raise NotImplementedError

    async def show_event(self, overview: Overview | None) -> None:
        if (message := self.draw(overview)) != self._shown:
            self._shown = message
            await self.tell({**message, "now": round(1000 * time.time())})

    def enter_hall(self) -> None:
        if self.is_open:
            Hall.add(self.event_id, self)

    def leave(self) -> None:
        super().leave()
        Hall.discard(self.event_id, self)


class AtEvent(InHall):
    """For a player or the host. A page whose `stage` is not its own goes on to `url`."""

    reader: Reader
    is_table = False

    def find_reader(self) -> None:
        self.event_id = int(self.scope["url_route"]["kwargs"]["event_id"])
        self.reader = reader_of(self.event_id, self.identity or self.identify(), self.language)

    def draw(self, overview: Overview | None) -> Message:
        if overview is None:
            return {"type": "event", "stage": "gone", "url": f"/events/{self.event_id}/"}
        if self.reader.is_host and not self.is_table:
            html = drawing.for_host(overview, self.reader)
            stage, url = drawing.hosts_stage(overview), overview.event.get_absolute_url()
        else:
            html = drawing.for_player(overview, self.reader, self.is_table)
            stage, url = drawing.stage_of(overview, self.reader)
        return {"type": "event", "html": str(html), "stage": stage, "url": url}


class EventSocket(AtEvent):
    def arrive(self) -> Connection:
        self.find_reader()
        return self.row()

    async def enter(self) -> None:
        await self.come_in()
        await self.beat()
        self.enter_hall()


class EventTableSocket(AtEvent, TableSocket):
    is_table = True

    def arrive(self) -> Connection:
        row = super().arrive()
        self.find_reader()
        return row

    async def enter(self) -> None:
        await super().enter()
        self.enter_hall()

    async def submit_under_lock(self, attempt: Attempt) -> None:
        async with last_moves.turn(self.event_id):
            await super().submit_under_lock(attempt)


class EventScreenSocket(InHall):
    def arrive(self) -> Connection:
        self._token = self.scope["url_route"]["kwargs"]["token"]
        self.identify()
        self.event_id = hosting.shown_on(self._token)
        return self.row()

    async def enter(self) -> None:
        await self.come_in()
        await self.beat()
        self.enter_hall()

    async def show_event(self, overview: Overview | None) -> None:
        if overview is None or self._token not in overview.screens:
            await self.stop(screens.no_longer_shown())
        else:
            await super().show_event(overview)

    def draw(self, overview: Overview | None) -> Message:
        assert overview
        html = drawing.for_television(overview, self.language)
        invitation = overview.code and codes.join_path(overview.code)
        return {"type": "screen", "html": str(html), "invitation": invitation}
