"""A user's own sheets: keeping, changing, sharing and deleting them."""

import secrets
from collections.abc import Collection
from datetime import timedelta
from itertools import count
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from accounts.locks import lock_users
from accounts.models import User
from games import limits
from games.models import KeptSheet
from games.rules.design import Design
from games.rules.design_json import NAME_LENGTH, as_text
from games.sheets.signals import sheet_changed
from games.table.refusals import NotAllowed

WAITS_FOR = timedelta(days=30)


class NameTaken(ValidationError):
    def __init__(self, name: str) -> None:
        taken = _("You already have a sheet called “%(name)s”. Give this one another name.")
        super().__init__(taken % {"name": name})


def sheets_of(user_id: int) -> list[KeptSheet]:
    return list(KeptSheet.objects.filter(owner=user_id).order_by("-changed_at", "-pk"))


@transaction.atomic
def keep(user: User, design: Design, numbering: bool = False) -> KeptSheet:
    """The same sheet again gives the same row, so that a double tap keeps one.

    A name that is taken raises NameTaken, unless it may be numbered, as a default one always is.
    """
    own = _locked_sheets(user)
    numbering = numbering or not design.name
    by_name = {each.design.name.casefold(): each for each in own}
    for number in count(1):
        named = replace(design, name=_numbered(design.name or _("Our rules"), number))
        namesake = by_name.get(named.name.casefold())
        if namesake is None:
            break
        if namesake.design == named:
            return namesake
        if not numbering:
            raise NameTaken(design.name)
    if len(own) >= limits.KEPT_SHEETS:
        full = gettext_noop("You have as many sheets as one can (%(limit)d). Delete one first.")
        raise NotAllowed(full, limit=limits.KEPT_SHEETS)
    return KeptSheet.objects.create(owner=user, sheet=as_text(named))


@transaction.atomic
def change(user: User, sheet_id: int, design: Design) -> tuple[KeptSheet, list[str]]:
    """Also gives sentences about what has changed with it. One deleted meanwhile is kept anew."""
    others = {each.pk: each for each in _locked_sheets(user)}
    kept = others.pop(sheet_id, None)
    if kept is None:
        return keep(user, design), []
    before, after = kept.design, replace(design, name=design.name or kept.design.name)
    _check_name(after.name, others.values())
    if after == before:
        return kept, []
    kept.sheet, kept.changed_at = as_text(after), timezone.now()
    KeptSheet.objects.filter(pk=kept.pk).update(sheet=kept.sheet, changed_at=kept.changed_at)
    answers: Any = sheet_changed.send(KeptSheet, user=user, before=before, after=after)
    return kept, [line for _receiver, lines in answers for line in lines]


def share(sheet_id: int) -> None:
    """A link that has been sent stays as it is."""
    KeptSheet.objects.filter(pk=sheet_id, token="").update(token=_new_token())


def withdraw(sheet_id: int) -> None:
    KeptSheet.objects.filter(pk=sheet_id).update(token="")


def set_aside(design: Design) -> KeptSheet:
    """For someone who has yet to log in, perhaps in the browser that their mail opens."""
    return KeptSheet.objects.create(sheet=as_text(design), token=_new_token())


def unclaimed() -> QuerySet[KeptSheet]:
    return KeptSheet.objects.filter(owner=None, changed_at__lt=timezone.now() - WAITS_FOR)


def _new_token() -> str:
    return secrets.token_hex(16)


def _locked_sheets(user: User) -> list[KeptSheet]:
    if not all(row.is_active for row in lock_users(user.pk)):
        raise NotAllowed(gettext_noop("This account can no longer keep sheets."))
    return sheets_of(user.pk)


def _check_name(name: str, others: Collection[KeptSheet]) -> None:
    if any(each.design.name.casefold() == name.casefold() for each in others):
        raise NameTaken(name)


def _numbered(name: str, number: int) -> str:
    ending = f" {number}" if number > 1 else ""
    return name[: NAME_LENGTH - len(ending)].rstrip() + ending
