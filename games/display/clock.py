"""The time left for a turn, and the buttons that keep a table moving."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.display.pieces import Part
from games.display.view import View
from games.table import authority
from games.table.deadlines import clock_ends


class Clock(Part, frozen=True):
    macro = "clock.clock"
    seconds: int = 0  # 0 while there is nothing to show
    ends: int = 0  # in milliseconds since 1970
    paused: bool = False
    is_own: bool = False


class Remedies(Part, frozen=True, kw_only=True):
    """In the menu and, where it hides nothing that the viewer needs, over the board."""

    macro = "clock.remedies"
    id: str
    url: str = ""
    names: tuple[str, ...] = ()
    own_seat: int | None = None
    all_away: bool = False
    paused: bool = False
    may_pause: bool = False
    away: tuple[int, ...] = ()
    idle: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()  # those of them whom one more stand-in's turn makes away


def pieces(view: View) -> Iterator[Part]:
    table, viewer = view.table, view.viewer
    yield _clock(view)
    idle, away = authority.idle_seats(table, viewer, view.wait), authority.away_seats(table, viewer)
    if table.over or not (table.clock or idle or away):
        yield from (Remedies(id="remedies"), Remedies(id="prompt"))
        return
    in_menu = Remedies(
        id="remedies",
        url=table.url,
        names=view.names,
        own_seat=viewer.seat,
        paused=table.tempo.paused,
        may_pause=authority.may_pause(table, viewer),
        away=away,
        idle=idle,
        missed=tuple(seat for seat in idle if table.tempo.of(seat).missed),
    )
    yield in_menu
    if view.may_play and not table.tempo.of(table.position.turn).is_away:
        yield Remedies(id="prompt")
    else:
        may_resume = in_menu.may_pause and in_menu.paused
        yield replace(in_menu, id="prompt", all_away=table.all_away, may_pause=may_resume)


def _clock(view: View) -> Clock:
    """The viewer's own time, or else the longest that they may have to wait."""
    table = view.table
    if not table.clock or not table.holding_up:
        return Clock()
    ends = clock_ends(table)
    is_own = view.may_play and table.turn in ends
    end = ends[table.position.turn] if is_own else max(ends.values(), default=None)
    return Clock(table.clock, round(end.timestamp() * 1000) if end else 0, table.paused, is_own)
