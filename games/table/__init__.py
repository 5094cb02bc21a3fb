"""A game in play as one immutable value: what the pipeline judges and the pages draw."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import lru_cache, wraps
from typing import Any, Protocol, TypeVar

import msgspec
from django.utils.functional import cached_property
from django.utils.translation import get_language

from games.rules import Rules, rules_for
from games.rules.design import Design
from games.rules.game import put
from games.rules.options import IN_TURNS, Options
from games.table.seat_names import ERASED_NAME, erased_name_in, tell_apart
from games.table.tempo import Tempo


class Venue(StrEnum):
    MY_GAMES = "my-games"
    DEMO = "demo"
    CASUAL = "casual"
    DAILY = "daily"
    PAD = "pad"
    CHALLENGE = "challenge"
    EVENT = "event"


CONTESTS = (Venue.DAILY, Venue.CHALLENGE, Venue.EVENT)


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


class FirstPlayer(StrEnum):
    """What the owner asked for. Seat 0 always begins, so a lot turns the seats round."""

    UNSAID = ""
    BY_LOT = "lot"
    AS_LISTED = "listed"


class Seat(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    kind: SeatKind = SeatKind.GUEST
    user_id: int | None = None
    level: str = ""
    has_moved: bool = False  # the seat's own account has made a move
    present: bool = False  # at the live table; no part of the game, nor of its revision
    removed: bool = False  # by the others, for keeping them waiting
    borrowed: tuple[str, ...] = ()  # boxes chosen from another account
    by_link: bool = False  # came through the link for joining, and so may be a stranger
    profile_name: str = ""  # a user's; `name` is their username
    deactivated: bool = False  # by an admin
    unnamed: bool = False  # `name` is the word for "You", which cannot be a sentence's subject
    browser: str = ""  # holds the seat of a guest who plays on their own phone
    left_by: int | None = None  # the user whose name this guest's seat still bears
    named_at: datetime | None = None  # if that was after the game was made
    unanswered: bool = False  # an invitation not yet opened
    expected: bool = False  # a place in a rematch, kept for someone who has yet to come
    asks_again: bool = False  # a guest, who cannot pay for one, would like a rematch

    @property
    def has_device(self) -> bool:
        return self.user_id is not None or bool(self.browser)

    @property
    def is_erased(self) -> bool:
        """Its user deleted their account."""
        return self.name == ERASED_NAME

    @property
    def is_hosted(self) -> bool:
        """A guest with no device of their own, whom the owner plays for."""
        return self.kind == SeatKind.GUEST and not self.browser and not self.by_link

    @property
    def has_left(self) -> bool:
        """Its player has walked away from the game, or was sent away."""
        return self.left_by is not None or (self.by_link and not self.has_device)


OPEN_PLACE = Seat("", SeatKind.OPEN)


class Who(Protocol):
    """The one answer to "who is this?": an account, a browser, or both."""

    @property
    def user_id(self) -> int | None: ...
    @property
    def browser(self) -> str: ...


class Holder(msgspec.Struct, frozen=True):
    """Whose an entry of a contest is: an account's, or else a browser's."""

    user_id: int | None = None
    browser: str = ""

    def is_among(self, who: Who) -> bool:
        if self.user_id is not None:
            return self.user_id == who.user_id
        return bool(self.browser) and self.browser == who.browser


class Rematch(msgspec.Struct, frozen=True):
    over: bool
    players: dict[str, bool]  # by `_holder`, whether they are still expected

    @classmethod
    def of(cls, table: "Table") -> "Rematch":
        return cls(table.over, {_holder(s): s.expected for s in table.seats if s.has_device})

    def seats(self, who: Who) -> bool:
        return _holder(who) in self.players

    def expects(self, who: Who) -> bool:
        return self.players.get(_holder(who), False)


def _holder(who: Who) -> str:
    return str(who.user_id or who.browser)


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
    owner_seat: int = 0
    first_player: FirstPlayer = FirstPlayer.UNSAID
    payer_id: int | None = None  # the owner, unless another player asked for this rematch
    auto_turns: bool = False
    live_only: bool = False
    hinted: bool = False
    deleted: bool = False
    refunded: bool = False
    is_lobby: bool = False  # an open table before Start; its spare places are open seats
    closes_at: datetime | None = None  # of its contest
    holder: Holder | None = None  # only of an entry of a contest
    join_token: str = ""
    watch_token: str = ""
    rematch_id: int | None = None
    rematch: Rematch | None = None  # only on a table that a store has loaded
    options: Options = IN_TURNS
    sheet: Design | None = None  # of a game by house rules
    clock: int = 0  # the seconds for a turn, or 0 for no limit
    tempo: Tempo = msgspec.field(default_factory=Tempo)

    @cached_property
    def rules(self) -> Rules[Any]:
        return rules_for(self.game, self.options, self.sheet)

    @cached_property
    def turn(self) -> int | None:
        turn: int | None = self.position.turn
        return turn

    @cached_property
    def over(self) -> bool:
        return self.turn is None

    @property
    def is_entry(self) -> bool:
        return self.holder is not None

    @property
    def contest_under_way(self) -> bool:
        """Others may still have to meet these dice: give no seed, no hint and no advice."""
        return self.closes_at is not None and not self.seed

    @property
    def out_of_time(self) -> bool:
        """Its contest closed before it was finished, so the sheet counts as it stands."""
        return self.closes_at is not None and bool(self.seed) and not self.over

    @property
    def rolled(self) -> bool:
        return self.position.throw is not None

    @property
    def names(self) -> tuple[str, ...]:
        """What people call the seats. A user goes by username only if their name is taken."""
        return self.names_in(get_language())

    @property
    def owner_name(self) -> str:
        return self.names[self.owner_seat]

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
        return _names_of(tuple([(s.profile_name, s.name, s.named_at) for s in self.seats]))

    @cached_property
    def open_seats(self) -> int:
        return sum(seat.kind == SeatKind.OPEN for seat in self.seats)

    @cached_property
    def waiting(self) -> bool:
        """Play has yet to begin: a seat is open, or the owner has not pressed Start."""
        return self.is_lobby or self.open_seats > 0

    @property
    def arrived(self) -> tuple[Seat, ...]:
        """The seats, less an open table's spare places, which come last."""
        return self.seats[: len(self.seats) - self.open_seats] if self.is_lobby else self.seats

    @cached_property
    def movers(self) -> tuple[int, ...]:
        """The seats that can play now: one in turns, and any number all at once."""
        return () if self.waiting or self.deleted else self.rules.movers(self.position)

    @cached_property
    def holding_up(self) -> tuple[int, ...]:
        """The movers for whom the others wait. At their own pace, often nobody has to."""
        lead = self.options.together
        if lead <= 1:
            return self.movers
        sheets = self.position.sheets
        waiting = [
            sheets[number].boxes_left
            for number in self.people
            if number not in self.movers and not self.tempo.of(number).is_away
        ]
        return tuple(
            seat
            for seat in self.movers
            if any(not left or sheets[seat].boxes_left - left >= lead for left in waiting)
        )

    @cached_property
    def people(self) -> tuple[int, ...]:
        """The seats still in that are no bots."""
        seats = enumerate(self.seats)
        return tuple(n for n, s in seats if s.kind != SeatKind.BOT and not self.position.out[n])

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
        return bool(self.clock or self.options.together or self.tempo.seats)

    @cached_property
    def all_away(self) -> bool:
        return bool(self.people) and all(self.tempo.of(seat).is_away for seat in self.people)

    @property
    def paused(self) -> bool:
        return self.tempo.paused or self.all_away

    def _plays_by_itself(self, seat: int) -> bool:
        if self.seats[seat].kind == SeatKind.BOT:
            # The first throw ends the right to a refund, so bots leave it to a person.
            return self.version > 0 or not self.options.together
        pace = self.tempo.of(seat)
        return pace.covered or (pace.is_away and not self.paused and seat in self.holding_up)

    def with_seat(self, number: int, seat: Seat | None = None, **changes: object) -> "Table":
        seat = msgspec.structs.replace(seat or self.seats[number], **changes)
        return msgspec.structs.replace(self, seats=put(self.seats, number, seat))

    def with_present(self, present: Collection[int | None]) -> "Table":
        table = self
        for number, seat in enumerate(self.seats):
            if seat.present != (number in present):
                table = table.with_seat(number, present=not seat.present)
        return table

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

    @property
    def payer_seat(self) -> int:
        """The owner's, if whoever paid has gone."""
        seat = self.seat_of(self.payer_id)
        return self.owner_seat if seat is None else seat

    def seat_held_by(self, who: Who) -> int | None:
        """Their account's seat, or else the one that their browser holds."""
        own = self.seat_of(who.user_id)
        if own is None and who.browser:
            return next((n for n, s in enumerate(self.seats) if s.browser == who.browser), None)
        return own

    def has_left_rematch(self, seat: int) -> bool:
        return self.rematch is not None and not self.rematch.seats(self.seats[seat])


@lru_cache(maxsize=1024)
def _names_of(seats: tuple[tuple[str, str, datetime | None], ...]) -> tuple[str, ...]:
    """Whoever had a name first keeps it."""
    choices = [(own, name.capitalize()) if own else (name,) for own, name, _ in seats]
    since = [named_at.timestamp() if named_at else 0 for _, _, named_at in seats]
    order = sorted(range(len(seats)), key=since.__getitem__)
    names = dict(zip(order, tell_apart(choices[number] for number in order), strict=True))
    return tuple(names[number] for number in range(len(seats)))


T = TypeVar("T")


def once_per_table(question: Callable[[Table], T]) -> Callable[[Table], T]:
    """As `cached_property`, for a function in another module."""

    name = f"{question.__module__}.{question.__name__}"

    @wraps(question)
    def answer(table: Table) -> T:
        known: dict[str, T] = table.__dict__
        if name not in known:
            known[name] = question(table)
        return known[name]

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


def write_position(position: object) -> str:
    return msgspec.json.encode(position).decode()


def read_position(rules: Rules[Any], text: str) -> Any:
    return msgspec.json.decode(text, type=rules.position_type)


def table_from_json(fields: Any) -> Table:
    table = msgspec.convert(fields, Table, str_keys=True)
    position = msgspec.convert(table.position, table.rules.position_type)
    return msgspec.structs.replace(table, position=position)
