"""Why a play is the best, in one sentence. Each family of games has a module of its name here."""

from importlib import import_module
from typing import Any

from django.utils.translation import gettext as _

from games.bots.playbook import Plan, Playbook
from games.rules import Rules


def reason(
    rules: Rules[Any], book: Playbook[Any], position: Any, best: Plan, against: Plan | None = None
) -> str:
    """`against` is a worse play that the reader has in mind."""
    family = import_module(f"{__name__}.{rules.family}")
    play, (first, *more) = family.explain(book, position, best, against)
    if not more:
        return _("%(play)s: %(reason)s.") % {"play": play, "reason": first}
    words = {"play": play, "reason": first, "another": more[0]}
    return _("%(play)s: %(reason)s, and %(another)s.") % words
