"""An event as it stands, read in a few queries, from which all its pages and screens are drawn."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.contests import standings
from games.events import hosting, rounds
from games.models import Entry, Event, EventEntry, EventPlayer, Screen
from games.seats.blocks import Sender
from games.table.averages import whole_average
from games.table.standings import ranks

State = EventPlayer.State


class Sheet(NamedTuple):
    """A player's part in a round."""

    entry: Entry  # with only its id, its game and its figures
    accuracy: int | None
    awaits_coach: bool


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    sender: Sender
    is_paid_for: bool
    sheets: dict[int, Sheet]  # by round
    latest: Entry | None  # of the round that started last

    @property
    def turns(self) -> int:
        return self.latest.turns if self.latest else 0

    @property
    def has_finished(self) -> bool:
        return bool(self.latest and self.latest.finished)

    def in_round(self, number: int, turns: int | None = None) -> int:
        """A round that they missed counts 0. Only the latest can be cut short."""
        if number not in self.sheets:
            return 0
        entry = self.sheets[number].entry
        return entry.total_after(turns) if entry is self.latest else entry.total

    def total_after(self, turns: int | None) -> int:
        return sum(self.in_round(number, turns) for number in self.sheets)


class Line(NamedTuple):
    rank: int
    player: Player
    total: int


class Overview:
    def __init__(self, event: Event) -> None:
        self.event, self.code = event, hosting.code_of(event.pk)
        self.listing, self.turns = event.listing, event.rules.turns
        self._contest = rounds.contest_of(event) if event.is_in_round else None
        self.screens = set(Screen.objects.filter(event=event).values_list("token", flat=True))
        sheets, by_state = _sheets(event), defaultdict(list)
        rows = event.players.order_by("pk")
        for pk, name, user_id, browser, state, cost in rows.values_list(
            "pk", "name", "user_id", "browser", "state", "cost"
        ):
            own = sheets[pk]
            latest = own[event.round].entry if event.round in own else None
            player = Player(pk, name, user_id or browser, cost is not None, own, latest)
            by_state[state].append(player)
        self.players: list[Player] = by_state[State.IN]
        self.at_the_door: list[Player] = by_state[State.AT_THE_DOOR]
        self.by_id = {player.id: player for player in (*self.players, *self.at_the_door)}
        self._standings: dict[int | None, list[Line]] = {}

    @cached_property
    def still_playing(self) -> list[Player]:
        """Also those who have yet to open their table."""
        is_open = self.event.is_in_round
        return [player for player in self.players if is_open and not player.has_finished]

    @cached_property
    def turns_shown_to_all(self) -> int | None:
        """For the television and the host. None stands for every turn."""
        sheets = [player.latest for player in self.still_playing if player.latest]
        if len(sheets) < len(self.still_playing):
            return 0
        return standings.turns_shown_to_all(self._contest, sheets) if self._contest else None

    def turns_shown_to(self, player: Player | None) -> int | None:
        """Nobody sees the points of a turn that they have not finished themselves."""
        if player is None:
            return self.turns_shown_to_all
        return standings.turns_shown_to(self._contest, player.latest) if self._contest else None

    def standings(self, turns: int | None) -> list[Line]:
        """Best first, with the running round cut after that many turns."""
        if turns not in self._standings:
            totals = [player.total_after(turns) for player in self.players]
            lines = map(Line, ranks(totals), self.players, totals)
            self._standings[turns] = sorted(lines, key=lambda one: (one.rank, -one.player.turns))
        return self._standings[turns]

    @cached_property
    def awaits_coach(self) -> bool:
        return any(sheet.awaits_coach for one in self.players for sheet in one.sheets.values())

    def accuracy_of(self, player: Player) -> int | None:
        """Their rounds' mean, once all is over, if they finished every one."""
        known = [sheet.accuracy for sheet in player.sheets.values() if sheet.accuracy is not None]
        is_whole = self.event.is_over and not self.awaits_coach and len(known) == self.event.round
        return whole_average(sum(known), len(known)) if is_whole else None

    @cached_property
    def most_accurate(self) -> Sequence[tuple[Player, int]]:
        """Those who share the prize."""
        judged = [(one, n) for one in self.players if (n := self.accuracy_of(one)) is not None]
        best = max((accuracy for _, accuracy in judged), default=None)
        return [(player, accuracy) for player, accuracy in judged if accuracy == best]


def _sheets(event: Event) -> defaultdict[int, dict[int, Sheet]]:
    rows = EventEntry.objects.filter(player__event=event, round__lte=event.round)
    figures = ("id", "game_id", "total", "turns", "running_totals", "finished")
    sheets: defaultdict[int, dict[int, Sheet]] = defaultdict(dict)
    for player_id, number, accuracy, awaits_coach, *values in rows.values_list(
        "player_id", "round", "accuracy", "awaits_coach", *(f"entry__{name}" for name in figures)
    ):
        entry = Entry(**dict(zip(figures, values, strict=True)))
        sheets[player_id][number] = Sheet(entry, accuracy, awaits_coach)
    return sheets


def refreshed(event_id: int, known: Overview | None) -> Overview | None:
    """None once the event is gone. Between rounds, one query finds that nothing has changed."""
    event = Event.objects.filter(pk=event_id).first()
    if event and known and not event.is_in_round and event.revision == known.event.revision:
        return known
    return Overview(event) if event else None
