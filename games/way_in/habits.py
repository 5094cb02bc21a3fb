"""What a visitor chose last time and whom they play with, read from their latest games."""

from collections import defaultdict
from enum import StrEnum
from typing import Any, NamedTuple

from games.casual import seats
from games.casual.visitor import Visitor
from games.models import Game, SeatRow
from games.play.stores.columns import seat_in
from games.play.stores.database import seat_rows
from games.seats.blocks import blocked_either_way
from games.seats.lineup import BOT_PREFIX, INVITATION, OPEN_SEAT, as_guest
from games.table import Mode, SeatKind, Venue
from games.table.seat_names import ERASED_NAME

GAMES_LOOKED_AT = 12


class Company(StrEnum):
    """The form's `with`."""

    BOT = "bot"
    ALONE = "alone"
    HERE = "here"
    PHONES = "phones"


class Companion(NamedTuple):
    entry: str  # what the form's `players` takes
    name: str
    is_user: bool = False


class Usual(NamedTuple):
    """The last game in one kind of company."""

    fields: dict[str, str]  # as the form sends them
    players: tuple[Companion, ...] = ()


class Habits(NamedTuple):
    last_game: Game | None
    usual: dict[Company, Usual]  # the latest first
    companions: list[Companion]  # users and guests, the latest first


def habits_of(visitor: Visitor) -> Habits:
    user_id = visitor.user and visitor.user.pk
    if not (user_id or visitor.browser):
        return Habits(None, {}, [])
    made = Game.objects.filter(**visitor.ownership, venue__in=[Venue.MY_GAMES, Venue.CASUAL])
    made = made.exclude(status=Game.Status.DELETED).order_by("-created_at", "-pk")
    own = {game.pk: game for game in made[:GAMES_LOOKED_AT]}
    game_ids, unwanted = list(own), set[int]()
    if user_id:
        joined = SeatRow.objects.filter(user_id=user_id).order_by("-game_id")[:GAMES_LOOKED_AT]
        game_ids += joined.values_list("game_id", flat=True)
        unwanted = {user_id, *blocked_either_way(user_id)}
    tables = defaultdict(list)
    for row in sorted(seat_rows(game_ids), key=lambda row: (-row.game_id, row.seat)):
        tables[row.game_id].append(row)
    stand_ins = {seats.own_seat(visitor.user).name, *map(seats.numbered_name, range(2))}
    players, usual = {}, {}
    for game_id, rows in tables.items():
        game = own.get(game_id)
        if game:  # the owner first
            rows[:] = *rows[game.owner_seat :], *rows[: game.owner_seat]
        is_host = game is not None and rows[0].user_id in (None, user_id)
        players[game_id] = tuple(
            _companion(row)
            for row in rows
            if _can_be_seated_again(row) and row.user_id not in unwanted
            if row.user_id or (is_host and row.name not in stand_ins)
        )
    for game in own.values():
        if rows := tables.get(game.pk, []):  # or it was deleted just now
            company = _company(game, rows)
            if company not in usual:
                usual[company] = Usual(_fields(game, rows), players[game.pk])
    people = (one for group in players.values() for one in group if not one.entry.startswith("@"))
    return Habits(next(iter(own.values()), None), usual, list(dict.fromkeys(people)))


def _company(game: Game, rows: list[Any]) -> Company:
    if sum(row.kind != SeatKind.BOT for row in rows) == 1 and not game.live_only:
        return Company.BOT if rows[1:] else Company.ALONE
    has_users = sum(row.user_id is not None for row in rows) > 1
    is_apart = has_users and rows[0].mode != Mode.LOCAL
    return Company.PHONES if is_apart or game.live_only or _had_link(rows) else Company.HERE


def _fields(game: Game, rows: list[Any]) -> dict[str, str]:
    levels = [row.level for row in rows if row.level]
    fields = {"first": game.first_player, "level": "".join(levels[:1]), "bots": str(len(levels))}
    fields = {name: value for name, value in fields.items() if value not in ("", "0")}
    if game.venue == Venue.MY_GAMES:
        # A link makes a game live only by itself, which says nothing of what the owner likes.
        fields["live_only"] = "on" if game.live_only and not _had_link(rows) else ""
        fields["auto_turns"] = "on" if game.auto_turns else ""
        fields["clock"] = str(game.clock or "")
        if game.listing.plays_together:
            fields["together"] = str(game.together or "")
    return fields


def _had_link(rows: list[Any]) -> bool:
    return any(row.by_link or row.kind == SeatKind.OPEN for row in rows)


def _can_be_seated_again(row: Any) -> bool:
    if row.user_id:
        return bool(row.active)
    return row.name != ERASED_NAME and row.left_by_id is None


def _companion(row: Any) -> Companion:
    if row.user_id:
        return Companion(row.name, row.profile_name or row.name, is_user=True)
    if row.kind == SeatKind.BOT:
        return Companion(BOT_PREFIX + row.level, row.name)
    if not seat_in(row).is_hosted:  # they come by a link again
        return Companion(OPEN_SEAT, "")
    # Round one device, a name in capitals meant no user.
    return Companion(as_guest(row.name) if INVITATION.fullmatch(row.name) else row.name, row.name)
