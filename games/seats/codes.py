"""Short codes, which people read off one screen and type on another."""

import re
import secrets
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from games.models import JoinCode, SeatRow
from games.models.game import held_by
from games.table import Who
from games.table.refusals import NoAccess
from plumbing.text import plain

# Letters alone need no second keyboard, and without vowels they spell nothing.
ALPHABET = "BCDFGHJKMNPRSTWXZ"
LENGTH = 6
LONGEST_TYPED = 300  # a link, with the message that it came in
HANDOVER_LASTS = timedelta(minutes=15)
REMEMBERED_FOR = timedelta(days=7)
_MISREAD = str.maketrans("8652", "BGSZ")
_IN_LINK = re.compile(r"(?:/join/|[?&]code=)([\w-]+)", re.IGNORECASE)
_GAMES_LINK = re.compile(r"/games/[0-9]+/(?:join|watch)/[\w-]+", re.ASCII)


def random_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    """The code that is meant, whatever its case and punctuation, or "" if this cannot be one."""
    text = plain(typed[:LONGEST_TYPED])
    in_link = _IN_LINK.search(text)
    code = re.sub(r"[\W_]", "", in_link[1] if in_link else text).upper().translate(_MISREAD)
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else ""


def pasted_link(typed: str) -> str:
    """The path of a game's link to a seat or for watching, which has no code; or ""."""
    link = _GAMES_LINK.search(typed[:LONGEST_TYPED])
    return f"{link[0]}/" if link else ""


def issue(game_id: int, seat: int | None = None) -> str:
    return issue_for(game_id=game_id, seat=seat)


def issue_for(**target: object) -> str:
    while True:
        row, is_new = JoinCode.objects.get_or_create(code=random_code(), defaults=target)
        if is_new:
            return row.code


def withdraw(game_id: int, seat: int | None = None) -> None:
    JoinCode.objects.filter(game_id=game_id, seat=seat).update(ended=True)


def withdraw_all(game_id: int) -> None:
    JoinCode.objects.filter(game_id=game_id).update(ended=True)


def renew(game_id: int, seat: int | None = None) -> None:
    """Whoever knows the old code gets no further with it."""
    withdraw(game_id, seat)
    issue(game_id, seat)


def own_game(typed: str, who: Who) -> int | None:
    """The game of a code, ended or not, if this person has a seat in it."""
    games = JoinCode.objects.filter(code=read_code(typed)).values("game_id")
    seats = SeatRow.objects.filter(held_by(who), game_id__in=games)
    return seats.values_list("game_id", flat=True).first()


def find(typed: str) -> JoinCode | None:
    return valid().filter(code=read_code(typed)).first()


def unknown() -> NoAccess:
    """The same for a code that has ended as for one that never was, so a guess learns nothing."""
    return NoAccess(
        gettext_noop(
            "No open table has this code. Check the letters, or ask whether the game has "
            "already started: a code ends then."
        )
    )


def code_of(game_id: int, seat: int | None = None) -> str:
    """An open table's code, or that for handing a seat over; "" if there is none."""
    return valid().filter(game_id=game_id, seat=seat).values_list("code", flat=True).first() or ""


def join_path(code: str) -> str:
    return f"/join/{code}/"


def expired() -> QuerySet[JoinCode]:
    return JoinCode.objects.filter(_spent(), made_at__lt=timezone.now() - REMEMBERED_FOR)


def valid() -> QuerySet[JoinCode]:
    return JoinCode.objects.exclude(_spent())


def _spent() -> Q:
    hands_over = Q(seat__isnull=False) | Q(player__isnull=False)
    return Q(ended=True) | (hands_over & Q(made_at__lt=timezone.now() - HANDOVER_LASTS))
