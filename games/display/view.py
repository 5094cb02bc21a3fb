from collections.abc import Hashable

from markupsafe import Markup

from games import authority
from games.display.fragments import draw
from games.table import Mode, Table, Viewer

Parts = dict[str, Markup]


class View:
    """A table as one kind of viewer sees it, in one language."""

    __slots__ = ("language", "may_play", "table", "viewer", "wait")

    def __init__(
        self,
        table: Table,
        viewer: Viewer,
        language: str,
        wait: authority.Wait = authority.Wait.SHORT,
    ) -> None:
        self.table = table
        self.viewer = viewer
        self.language = language
        self.wait = wait
        self.may_play = authority.why_not_play(table, viewer) is None

    @property
    def is_own_turn(self) -> bool:
        """Whether "your turn" is unambiguous: on a shared device it takes a name."""
        if self.viewer.mode == Mode.SOLO:
            return self.may_play and authority.has_one_person(self.table)
        return self.viewer.mode == Mode.LIVE and self.viewer.seat == self.table.turn

    def draw(self, macro: str, *args: Hashable) -> Markup:
        return draw(self.language, macro, *args)
