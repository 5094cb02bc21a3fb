"""An event as one element of HTML: for a player's phone, for its host, and for a television."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil

from django.utils import translation
from django.utils.translation import gettext_noop
from markupsafe import Markup

from credits import pricing
from games import limits
from games.display.fragments import render, translate
from games.events.overview import Line, Overview, Player
from games.seats.blocks import Sender
from games.table.seat_names import ERASED_NAME

LEADERS = 3
NEIGHBOURS = 2  # on each side
LINES_ON_TELEVISION = 10
ARRIVALS_ON_TELEVISION = 21
SLOWEST_NAMED = 3
BLOCKED_NAME = gettext_noop("(blocked)")


@dataclass(frozen=True)
class Reader:
    """Whom an event is drawn for. With only a language, the whole room."""

    language: str
    player_id: int | None = None
    sender: Sender = ""  # who held that place, which can pass to another phone
    is_host: bool = False
    hidden: frozenset[Sender] = frozenset()  # those whose names they do not want to read
    balance: int = 0  # a host's


class Scene:
    """What the macros of event.jinja and tv_event.jinja draw from."""

    def __init__(self, overview: Overview, reader: Reader, now: datetime | None) -> None:
        self.overview, self.event, self.reader, self._now = overview, overview.event, reader, now
        own = overview.by_id.get(reader.player_id or 0)
        self.own = own if own and own.sender == reader.sender else None
        self.url = overview.event.get_absolute_url()

    def name(self, player: Player) -> Markup:
        name = BLOCKED_NAME if player.sender in self.reader.hidden else player.name
        if name in (BLOCKED_NAME, ERASED_NAME):
            name = translate(self.reader.language, name)
        return Markup('<bdi translate="no">%s</bdi>') % name

    @property
    def title(self) -> str:
        with translation.override(self.reader.language):
            return str(self.overview.listing.title)

    @property
    def clock(self) -> Markup:
        """Without `now` it has no text, so that it changes only with the deadline."""
        ends = self.event.round_ends_at
        if ends is None:
            return Markup()
        left = max(ceil((ends - self._now).total_seconds()), 0) if self._now else None
        text = "" if left is None else "{}:{:02}".format(*divmod(left, 60))
        tag = Markup('<span id="countdown" class="countdown" role="timer" data-ends="%d">%s</span>')
        return tag % (1000 * ends.timestamp(), text)

    @property
    def is_at_the_door(self) -> bool:
        return any(player is self.own for player in self.overview.at_the_door)

    @property
    def is_to_play(self) -> bool:
        own = self.own
        return bool(
            own and self.event.is_in_round and not (own.has_finished or self.is_at_the_door)
        )

    @property
    def cost(self) -> int:
        """Of starting the next round."""
        return pricing.game_cost(sum(not player.is_paid_for for player in self.overview.players))

    @property
    def may_start(self) -> bool:
        return len(self.overview.players) >= (1 if self.event.round else limits.EVENT_PLAYERS[0])


def for_player(
    overview: Overview, reader: Reader, at_table: bool, now: datetime | None = None
) -> Markup:
    scene = Scene(overview, reader, now)
    if scene.own is None or scene.is_at_the_door or not scene.event.round:
        return render(reader.language, "event.waiting", scene)
    lines = overview.standings(overview.turns_shown_to(scene.own))
    place = next(n for n, line in enumerate(lines) if line.player is scene.own)
    if scene.is_to_play and at_table:
        return render(reader.language, "event.strip", scene, _around(lines, place, 1))
    near = _around(lines, place, NEIGHBOURS)
    leaders = [line for line in lines[:LEADERS] if not any(line is other for other in near)]
    skips = place - NEIGHBOURS > LEADERS and len(lines) > LEADERS + len(near)
    return render(reader.language, "event.card", scene, lines[place], leaders, skips, near)


def for_host(overview: Overview, reader: Reader, now: datetime | None = None) -> Markup:
    """A host may be playing, or be overlooked, and so sees no more than the television."""
    lines = overview.standings(overview.turns_shown_to_all)
    return render(reader.language, "event.host", Scene(overview, reader, now), lines)


def in_full(overview: Overview, reader: Reader) -> Markup:
    scene = Scene(overview, reader, None)
    turns = overview.turns_shown_to(None if scene.is_at_the_door else scene.own)
    return render(reader.language, "event.in_full", scene, overview.standings(turns), turns)


def for_television(overview: Overview, language: str, now: datetime | None = None) -> Markup:
    scene = Scene(overview, Reader(language), now)
    if not scene.event.round:
        return render(language, "tv_event.lobby", scene, overview.players[-ARRIVALS_ON_TELEVISION:])
    lines = overview.standings(overview.turns_shown_to_all)
    if scene.event.is_over:
        return render(language, "tv_event.podium", scene, lines[:LINES_ON_TELEVISION])
    slowest = [one for one in overview.still_playing if one.turns == overview.turns_shown_to_all]
    named = slowest if len(slowest) <= SLOWEST_NAMED else []
    return render(language, "tv_event.race", scene, lines[:LINES_ON_TELEVISION], named)


def stage_of(overview: Overview, reader: Reader) -> tuple[str, str]:
    """A name for the page that a player should have open, and its address."""
    scene = Scene(overview, reader, None)
    if scene.own is None or scene.is_at_the_door:
        return ("door" if scene.own else "out"), scene.url
    return f"round {scene.event.round}", scene.event.play_url if scene.is_to_play else scene.url


def hosts_stage(overview: Overview) -> str:
    """What the host's page shows outside the element that follows the event."""
    return f"{overview.code} {bool(overview.event.round)}"


def _around(lines: list[Line], place: int, each_side: int) -> list[Line]:
    """As many at the top and at the bottom of the standings as in the middle."""
    count = 2 * each_side + 1
    first = max(min(place - each_side, len(lines) - count), 0)
    return lines[first : first + count]
