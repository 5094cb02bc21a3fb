"""The socket of a television. It only listens, and is sent the whole screen each time."""

from django.utils import timezone

from games.bus import table_topic
from games.display import tv
from games.live.socket import SiteSocket
from games.live.threads import in_database
from games.models import Connection
from games.play.stores.database import GameStore
from games.seats import screens
from games.table import Mode, Table, table_from_json
from games.table.refusals import NoAccess


class ScreenSocket(SiteSocket):
    _revision = -1

    def arrive(self) -> Connection:
        self._token = self.scope["url_route"]["kwargs"]["token"]
        self._game_id = screens.showing(self._token).game_id
        return self.row(self._game_id, Mode.WATCH)

    async def enter(self) -> None:
        await self.come_in()
        self.listen(table_topic(self._game_id), self._table_event)
        self.soon(self._look())

    async def beat(self) -> None:
        await super().beat()
        self.soon(self._look())

    async def _table_event(self, event: object) -> None:
        table = event if event is None or isinstance(event, Table) else table_from_json(event)
        if table is None or table.waiting or table.deleted or table.rematch_id:
            self.soon(self._look())
        else:
            await self._show(table)

    async def _look(self) -> None:
        """Ask the database: whether the screen is still allowed, and for which table."""
        try:
            game_id, revision = await in_database(screens.showing, self._token)
            if game_id != self._game_id:
                await self.hang_up()  # it connects again, to the rematch
            elif revision > self._revision:
                table = await in_database(GameStore(game_id).load)
                await self._show(table, (await in_database(screens.invitation, table)).path)
        except NoAccess as refusal:
            await self.stop(refusal)

    async def _show(self, table: Table, invitation: str = "") -> None:
        if table.revision > self._revision:
            self._revision = table.revision
            html = str(tv.draw(table, self.language, timezone.now()))
            await self.tell({"type": "screen", "html": html, "invitation": invitation})
