"""Why a play is the best, in one sentence. Each family of games has a module of its name here."""

from importlib import import_module
from typing import Any

from django.utils.translation import gettext as _

from games.bots.playbook import Plan, Playbook
from games.rules import Rules

ROOM = 200


def reason(
    rules: Rules[Any],
    book: Playbook[Any],
    position: Any,
    best: Plan,
    against: Plan | None = None,
    room: int = ROOM,
) -> str:
    """`against` is a worse play that the reader has in mind.

    A second clause comes only if the sentence then fits into `room` characters.
    """
    family = import_module(f"{__name__}.{rules.family}")
    play, (first, *more) = family.explain(book, position, best, against)
    words = {"play": play, "reason": first, "another": next(iter(more), "")}
    whole = _("%(play)s: %(reason)s, and %(another)s.") % words
    return whole if more and len(whole) <= room else _("%(play)s: %(reason)s.") % words
