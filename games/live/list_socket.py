"""The socket of My Games, a game's page and an open table: it only says when to look again."""

from games.bus import GAMES_CHANGED, table_topic
from games.live.socket import SiteSocket
from games.live.threads import in_database
from games.models import Connection, Game, SeatRow
from games.models.game import held_by
from games.table import Table, Who, table_from_json
from games.table.authority import awaited_seats
from games.table.refusals import logged_out

FOLLOWED_GAMES = 100


def _open_games(who: Who) -> list[int]:
    newest = SeatRow.objects.filter(held_by(who)).order_by("-game_id")[:FOLLOWED_GAMES]
    rows = newest.values_list("game_id", "game__status")
    return [game_id for game_id, status in rows if status == Game.Status.OPEN]


class ListSocket(SiteSocket):
    def arrive(self) -> Connection:
        self._who = self.identify()
        self._game_ids = _open_games(self._who)
        if self._who.user_id is None and not self._game_ids:
            raise logged_out()
        return self.row()

    async def enter(self) -> None:
        self._summaries: dict[int, object] = {}
        await self.come_in()
        await self._follow(self._game_ids)

    async def user_event(self, event: str) -> None:
        await super().user_event(event)
        if event == GAMES_CHANGED:
            self.soon(self._follow_games())

    async def _follow_games(self) -> None:
        await self._follow(await in_database(_open_games, self._who))

    async def _follow(self, game_ids: list[int]) -> None:
        for game_id in game_ids:
            self.listen(table_topic(game_id), self._table_event)
        await self.tell({"type": "changed"})

    async def _table_event(self, event: object) -> None:
        if event is None:
            await self.tell({"type": "changed"})
            return
        table = event if isinstance(event, Table) else table_from_json(event)
        names = tuple((seat.name, seat.kind, seat.browser, seat.expected) for seat in table.seats)
        summary = (
            table.turn,
            table.movers,
            awaited_seats(table),
            table.rolled,
            table.is_lobby,
            names,
        )
        if self._summaries.get(table.id) != summary:
            self._summaries[table.id] = summary
            await self.tell({"type": "changed"})
