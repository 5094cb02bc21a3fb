"""Televisions: the code that lets one in, what it shows, and switching it off."""

from typing import NamedTuple

from django.core.cache import cache
from django.urls import reverse
from django.utils.translation import gettext_noop

from games.models import Game, Screen
from games.models.game import held_by
from games.play.stores.database import GameStore, table_from
from games.seats import codes
from games.seats.blocks import sender_of, unwelcome_at
from games.table import Table, Who
from games.table.refusals import NoAccess

# The fewer codes are valid at once, the less there is to guess. A lost one is asked for again.
CODE_SECONDS = 15 * 60


class Showing(NamedTuple):
    game_id: int
    revision: int


class Invitation(NamedTuple):
    """How people join a table: an address and, at an open table, a code."""

    path: str = ""
    code: str = ""


def code_of(game_id: int) -> str:
    """The code that a television can be given now, or ""."""
    return str(cache.get(f"tv-code-of:{game_id}", ""))


def issue_code(game_id: int) -> None:
    _withdraw_code(game_id)
    code = codes.random_code()
    while codes.find(code) or not cache.add(f"tv-code:{code}", game_id, CODE_SECONDS):
        code = codes.random_code()
    cache.set(f"tv-code-of:{game_id}", code, CODE_SECONDS)


def admit(typed: str, who: Who) -> Screen | None:
    """An open table's own code will do too: whoever knows it could take a seat and see more."""
    joining = codes.find(typed)
    if joining and joining.game_id and joining.seat is None:
        game_id = joining.game_id
    else:
        game_id = cache.get(f"tv-code:{codes.read_code(typed)}", 0)
    game = Game.objects.exclude(status=Game.Status.DELETED).filter(pk=game_id).first()
    if game is None or sender_of(who) in unwelcome_at(table_from(game)):
        return None
    own = {"game": game, "user_id": who.user_id, "browser": who.browser}
    return Screen.objects.filter(**own).first() or Screen.objects.create(**own)


def take_from(game_id: int, who: Who) -> None:
    Screen.objects.filter(held_by(who), game_id=game_id).delete()


def is_shown(game_id: int) -> bool:
    return Screen.objects.filter(game_id=game_id).exists()


def switch_off(game_id: int) -> None:
    store = GameStore(game_id)
    with store.lock() as table:
        _withdraw_code(game_id)
        Screen.objects.filter(game_id=game_id).delete()
        if table.is_lobby:  # or its code would let them all in again
            codes.renew(game_id)
            store.save(table)


def showing(token: str) -> Showing:
    screens = Screen.objects.filter(token=token).exclude(game__status=Game.Status.DELETED)
    game_id, revision = screens.values_list("game_id", "game__revision").first() or (None, 0)
    if game_id is None:
        raise no_longer_shown()
    return Showing(game_id, revision)


def no_longer_shown() -> NoAccess:
    return NoAccess(gettext_noop("That table is no longer shown here. Type a new code."))


def invitation(table: Table) -> Invitation:
    if not table.open_seats or table.over:
        return Invitation()
    if code := codes.code_of(table.id):
        return Invitation(codes.join_path(code), code)
    return Invitation(
        reverse("join", args=[table.id, table.join_token]) if table.join_token else ""
    )


def _withdraw_code(game_id: int) -> None:
    cache.delete_many([f"tv-code:{code_of(game_id)}", f"tv-code-of:{game_id}"])
