"""The form's list of other players, and the buttons that change it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.http import QueryDict

from accounts.models import User, invitable_users
from games.seats.lineup import INVITATION, as_guest
from games.table import Seat, SeatKind
from games.table.names import split_names

# `add`, `remove` and `swap` each send a name.
EDITS = ("seat_typed", "add", "remove", "swap")
# A longer list stays in the text field, where it is easier to mend.
MOST_ROWS = 16


class Row(NamedTuple):
    entry: str  # empty for a seat that nobody has been named for
    seat: Seat | None  # none if the entry cannot be seated
    instead: str = ""  # the user who may be meant by a guest's name, or the guest by a username


def entries_in(sent: QueryDict) -> tuple[list[str], list[str]]:
    """The names in the form's list, after the button that was pressed, and those in its field."""
    seated = split_names(sent.getlist("seated"))[:MOST_ROWS]
    typed = split_names(sent.getlist("players"))
    if not any(button in sent for button in EDITS):
        return seated, typed
    names = seated + typed
    # A person's chip tapped twice seats them once, but there can be several bots or open seats.
    added = split_names(sent.getlist("add"))
    present = set(names)
    names += [name for name in added if name.startswith("@") or name not in present]
    if len(names) > MOST_ROWS + 1:
        return seated, names[len(seated) :]
    if (unwanted := sent.get("remove", "")) in names:
        names.pop(len(names) - 1 - names[::-1].index(unwanted))
    if (misread := sent.get("swap", "")) in names:
        names[names.index(misread)] = _other_spelling(misread)
    return names[:MOST_ROWS], names[MOST_ROWS:]


def one_by_one(entries: Sequence[str], read: Callable[[str], Seat]) -> list[Row]:
    """For a list with a fault, to show where it lies."""
    rows = []
    for entry in entries:
        try:
            rows.append(Row(entry, read(entry)))
        except ValidationError:
            rows.append(Row(entry, None))
    return rows


def with_other_meanings(rows: Sequence[Row], owner: User) -> list[Row]:
    entries = [row.entry for row in rows]
    spellings = [_other_spelling(entry) for entry in entries]
    known = invitable_users().filter(username__in=[*filter(INVITATION.fullmatch, spellings)])
    users = set(known.exclude(pk=owner.pk).values_list("username", flat=True))
    offered = []
    for row, other in zip(rows, spellings, strict=True):
        means_user = row.seat is not None and row.seat.kind == SeatKind.GUEST and other in users
        means_guest = row.seat is None and bool(INVITATION.fullmatch(row.entry))
        is_offered = (means_user or means_guest) and other not in entries
        offered.append(row._replace(instead=other) if is_offered else row)
    return offered


def _other_spelling(entry: str) -> str:
    """A username as a guest's name, or the other way round."""
    if INVITATION.fullmatch(entry):
        return as_guest(entry)
    return entry.upper() if entry.isascii() and INVITATION.fullmatch(entry.upper()) else entry
