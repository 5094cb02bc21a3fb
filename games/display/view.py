from django.utils.translation import gettext_noop
from markupsafe import Markup

from games.display.fragments import render, say
from games.table import Mode, SeatKind, Table, Viewer, authority


class View:
    """A table as one kind of viewer sees it, in one language."""

    __slots__ = ("language", "may_play", "names", "own_seat", "table", "viewer", "wait")

    def __init__(
        self,
        table: Table,
        viewer: Viewer,
        language: str,
        wait: authority.Wait = authority.Wait.SHORT,
    ) -> None:
        self.table = table = authority.as_faced(table, viewer)
        self.viewer = viewer
        self.language = language
        self.wait = wait
        self.may_play = authority.why_not_play(table, viewer) is None
        self.own_seat = _own_seat(table, viewer)
        self.names = table.names_in(language)
        if table.open_seats:
            self.names = tuple(name or self.say(gettext_noop("Open seat")) for name in self.names)

    def later(self, table: Table) -> "View":
        """After moves that changed only dice or a pencil, and so not who is who or who may play."""
        view = View.__new__(View)
        view.table = table.facing(self.table.turn) if table.options.together else table
        view.viewer, view.language, view.wait = self.viewer, self.language, self.wait
        view.may_play, view.own_seat, view.names = self.may_play, self.own_seat, self.names
        return view

    @property
    def is_own_turn(self) -> bool:
        return self.own_seat is not None and self.own_seat == self.table.turn

    @property
    def named_seat(self) -> int | None:
        """The seat that this viewer's moves must name, where nobody has the turn."""
        return self.table.turn if self.table.options.together else None

    def draw(self, macro: str, *args: object) -> Markup:
        return render(self.language, macro, *args)

    def say(self, message: str, **values: object) -> str:
        return say(self.language, message, **values)

    def say_of(self, seat: int, to_you: str, by_name: str, **values: object) -> str:
        """A sentence about a seat, in the second person if it is the viewer's."""
        message = to_you if seat == self.own_seat else by_name
        return say(self.language, message, name=self.names[seat], **values)


def _own_seat(table: Table, viewer: Viewer) -> int | None:
    """The seat that "you" can only mean. On a shared device there is none."""
    if viewer.mode == Mode.LIVE:
        return viewer.seat
    if table.seats[0].unnamed:
        return 0
    if viewer.mode == Mode.WATCH or not authority.has_one_person(table):
        return None
    return next(number for number, seat in enumerate(table.seats) if seat.kind != SeatKind.BOT)
