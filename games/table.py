"""A game in play as one immutable value: what the pipeline judges and the pages draw."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import lru_cache, wraps
from typing import Any, Protocol, TypeVar

import msgspec
from django.utils.functional import cached_property
from django.utils.translation import get_language

from games.rules import GAMES, Rules, rules_for
from games.rules.options import IN_TURNS, Options
from games.seat_names import ERASED_NAME, erased_name_in, tell_apart
from games.tempo import Tempo


class Venue(StrEnum):
    MY_GAMES = "my-games"
    DEMO = "demo"
    CASUAL = "casual"
    DAILY = "daily"
    PAD = "pad"


class SeatKind(StrEnum):
    USER = "user"
    GUEST = "guest"
    BOT = "bot"
    OPEN = "open"


class Mode(StrEnum):
    LIVE = "live"
    LOCAL = "local"
    SOLO = "solo"  # a game without an account: whoever holds it plays it
    WATCH = "watch"


OWNER_SEAT = 0


class Seat(msgspec.Struct, frozen=True):
    name: str
    kind: SeatKind = SeatKind.GUEST
    user_id: int | None = None
    level: str = ""
    has_moved: bool = False  # the seat's own account has made a move
    present: bool = False  # at the live table
    removed: bool = False  # by the others, for keeping them waiting
    borrowed: tuple[str, ...] = ()  # boxes chosen from another account
    by_link: bool = False  # came through the link for joining, and so may be a stranger
    profile_name: str = ""  # a user's; `name` is their username
    deactivated: bool = False  # by an admin
    unnamed: bool = False  # `name` is the word for "You", which cannot be a sentence's subject
    browser: str = ""  # holds the seat of a guest who plays on their own phone

    @property
    def is_erased(self) -> bool:
        """Its user deleted their account."""
        return self.name == ERASED_NAME

    @property
    def is_hosted(self) -> bool:
        """A guest with no device of their own, whom the owner plays for."""
        return self.kind == SeatKind.GUEST and not self.browser


class Who(Protocol):
    """The one answer to "who is this?": an account, a browser, or both."""

    @property
    def user_id(self) -> int | None: ...
    @property
    def browser(self) -> str: ...


class Rematch(msgspec.Struct, frozen=True):
    over: bool
    user_ids: tuple[int, ...]
    browsers: tuple[str, ...] = ()


class Table(msgspec.Struct, frozen=True, dict=True):
    game: str
    venue: Venue
    position: Any  # of the game's own type
    seats: tuple[Seat, ...]
    seed_hash: str
    waiting_since: datetime
    id: int = 0
    version: int = 0  # the number of moves
    revision: int = 0  # counts every change, moves included
    seed: str = ""  # empty for as long as it is secret
    auto_turns: bool = False
    live_only: bool = False
    hinted: bool = False
    deleted: bool = False
    gathering: bool = False  # an open table before Start; its spare places are open seats
    closes_at: datetime | None = None
    watch_token: str = ""
    rematch_id: int | None = None
    rematch: Rematch | None = None  # only on a table that a store has loaded
    options: Options = IN_TURNS
    clock: int = 0  # the seconds for a turn, or 0 for no limit
    tempo: Tempo = msgspec.field(default_factory=Tempo)

    @cached_property
    def rules(self) -> Rules[Any]:
        return rules_for(self.game, self.options)

    @cached_property
    def turn(self) -> int | None:
        turn: int | None = self.position.turn
        return turn

    @cached_property
    def over(self) -> bool:
        return self.turn is None

    @property
    def rolled(self) -> bool:
        return self.position.throw is not None

    @property
    def names(self) -> tuple[str, ...]:
        """What people call the seats. A user goes by username only if their name is taken."""
        return self.names_in(get_language())

    def names_in(self, language: str) -> tuple[str, ...]:
        if ERASED_NAME not in self._stored_names:
            return self._stored_names
        erased = erased_name_in(language)
        return tell_apart(
            (erased if seat.is_erased else name,)
            for seat, name in zip(self.seats, self._stored_names, strict=True)
        )

    @cached_property
    def _stored_names(self) -> tuple[str, ...]:
        return _names_of(tuple([(seat.profile_name, seat.name) for seat in self.seats]))

    @cached_property
    def open_seats(self) -> int:
        return sum(seat.kind == SeatKind.OPEN for seat in self.seats)

    @cached_property
    def waiting(self) -> bool:
        """Play has yet to begin: a seat is open, or the owner has not pressed Start."""
        return self.gathering or self.open_seats > 0

    @property
    def arrived(self) -> tuple[Seat, ...]:
        """The seats, less an open table's spare places, which come last."""
        return self.seats[: len(self.seats) - self.open_seats] if self.gathering else self.seats

    @cached_property
    def movers(self) -> tuple[int, ...]:
        """The seats that can play now: one in turns, and any number all at once."""
        return () if self.waiting or self.deleted else self.rules.movers(self.position)

    @cached_property
    def bot_seats(self) -> tuple[int, ...]:
        """The movers that a bot or the stand-in plays."""
        return tuple(filter(self._plays_by_itself, self.movers))

    @cached_property
    def thinking(self) -> tuple[int, ...]:
        """The movers that wait for a person."""
        others = (seat for seat in self.movers if seat not in self.bot_seats)
        return tuple(seat for seat in others if self.seats[seat].kind != SeatKind.BOT)

    @cached_property
    def bot_to_move(self) -> bool:
        return bool(self.bot_seats)

    @property
    def is_timed(self) -> bool:
        """Whether its tempo is kept for each seat."""
        return bool(self.clock or self.options.together)

    @cached_property
    def all_away(self) -> bool:
        away = [
            self.tempo.of(number).is_away
            for number, seat in enumerate(self.seats)
            if seat.kind != SeatKind.BOT and not self.position.out[number]
        ]
        return bool(away) and all(away)

    @property
    def paused(self) -> bool:
        return self.tempo.paused or self.all_away

    def _plays_by_itself(self, seat: int) -> bool:
        if self.seats[seat].kind == SeatKind.BOT:
            # The first throw ends the right to a refund, so bots leave it to a person.
            return self.version > 0 or not self.options.together
        pace = self.tempo.of(seat)
        return pace.covered or (pace.is_away and not self.paused)

    def facing(self, seat: int | None) -> "Table":
        """The table as a seat meets it: where nobody has the turn, as if that seat had."""
        position = self.rules.facing(self.position, seat)
        if position is self.position:
            return self
        return msgspec.structs.replace(self, position=position)

    def has_moved_on(self, version: int) -> bool:
        """Whether a page at that version is out of date. All at once, only `turn`'s moves count."""
        if self.turn is None or not self.options.together:
            return version != self.version
        return not self.tempo.of(self.turn).moved <= version <= self.version

    @cached_property
    def url(self) -> str:
        """The address under which the game's record, replay and review are found."""
        return "/demo/" if self.venue == Venue.DEMO else f"/games/{self.id}/"

    def seat_of(self, user_id: int | None) -> int | None:
        if user_id is not None:
            for number, seat in enumerate(self.seats):
                if seat.user_id == user_id:
                    return number
        return None

    def seat_held_by(self, who: Who) -> int | None:
        """Their account's seat, or else the one that their browser holds."""
        own = self.seat_of(who.user_id)
        if own is None and who.browser:
            return next((n for n, s in enumerate(self.seats) if s.browser == who.browser), None)
        return own

    def has_left_rematch(self, seat: int) -> bool:
        own, rematch = self.seats[seat], self.rematch
        if rematch is None:
            return False
        return own.user_id not in rematch.user_ids and own.browser not in rematch.browsers


@lru_cache(maxsize=1024)
def _names_of(seats: tuple[tuple[str, str], ...]) -> tuple[str, ...]:
    return tell_apart((own, name.capitalize()) if own else (name,) for own, name in seats)


T = TypeVar("T")


def once_per_table(question: Callable[[Table], T]) -> Callable[[Table], T]:
    """As `cached_property`, for a function in another module."""

    @wraps(question)
    def answer(table: Table) -> T:
        known: dict[Any, T] = table.__dict__
        if question.__name__ not in known:
            known[question.__name__] = question(table)
        return known[question.__name__]

    return answer


@dataclass(frozen=True, slots=True)
class Actor:
    """Someone at a table: who they are, and how they opened it."""

    mode: Mode
    user_id: int | None = None
    watch_token: str = ""
    browser: str = ""


@dataclass(frozen=True, slots=True)
class Viewer:
    """All that decides what an actor may do and see at one table."""

    mode: Mode
    seat: int | None = None

    @property
    def is_owner(self) -> bool:
        return self.seat == OWNER_SEAT


def write_position(position: object) -> str:
    return msgspec.json.encode(position).decode()


def read_position(game: str, text: str) -> Any:
    return msgspec.json.decode(text, type=GAMES[game].position_type)


def table_from_json(fields: Any) -> Table:
    table = msgspec.convert(fields, Table, str_keys=True)
    position = msgspec.convert(table.position, table.rules.position_type)
    return msgspec.structs.replace(table, position=position)
