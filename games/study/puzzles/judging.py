"""A puzzle's answer: the new choice and the game's own, beside the best."""

from enum import StrEnum
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.bots.playbook import Option, Playbook
from games.rules import Rules
from games.study.puzzles import dealer_of
from games.study.puzzles.base import Pick
from games.study.reasons import reason
from games.study.units import Unit
from games.study.verdict import Mistake
from games.study.weights import Weight, hidden_by, valued, weight_of
from games.study.wording import wording_of
from games.study.wording.base import Choice


class Grade(StrEnum):
    BEST = "best"
    BETTER = "better"
    SAME = "same"
    WORSE = "worse"


class Line(NamedTuple):
    labels: tuple[str, ...]
    choice: Choice
    prospect: str
    behind: str  # empty for the best
    is_new: bool
    weight: Weight


class Answer(NamedTuple):
    grade: Grade
    lines: tuple[Line, ...]  # best first
    reason: str
    against: Choice  # what `figures` compare the best play with
    figures: list[str]
    was_hard_to_see: bool


def answer(rules: Rules[Any], book: Playbook[Any], mistake: Mistake, pick: Pick) -> Answer:
    """`book` is the one that found the mistake."""
    dealer, wording, unit = dealer_of(rules, book), wording_of(rules), Unit(book.in_points)
    position = dealer.undecided(mistake.position)
    new, old, best = (
        valued(rules, book, position, plan)
        for plan in (dealer.plan(pick), mistake.played, mistake.best)
    )

    def loss(option: Option) -> float:
        return max(unit.rounded(best.value - option.value), 0)

    def words(option: Option) -> Choice:
        return wording.choice(position, option.moves)

    if not loss(new):
        grade = Grade.BEST
    elif loss(new) == loss(old):
        grade = Grade.SAME
    else:
        grade = Grade.BETTER if loss(new) < loss(old) else Grade.WORSE
    # A choice that is as good as the coach's own takes its place.
    shown, beaten = (new, old) if grade == Grade.BEST else (best, new)
    alike: dict[tuple[str, float], list[tuple[str, Option]]] = {}
    for label, option in (
        (pgettext("the best choice", "Best"), shown),
        (_("Your choice now"), new),
        (_("In the game"), old),
    ):
        alike.setdefault((words(option).text, loss(option)), []).append((label, option))
    lines = []
    for (_text, lost), labelled in sorted(alike.items(), key=lambda item: item[0][1]):
        labels, options = zip(*labelled, strict=True)
        prospect = dealer.prospect(position, options[0].moves)
        behind = unit.signed(-lost) if lost else ""
        weight = weight_of(lost, book.in_points)
        is_new = any(option is new for option in options)
        lines.append(Line(labels, words(options[0]), prospect, behind, is_new, weight))
    return Answer(
        grade,
        tuple(lines),
        reason(rules, book, position, shown.moves, beaten.moves),
        words(beaten),
        dealer.figures(position, Option(shown.moves, best.value), beaten),
        bool(hidden_by(rules, book, position, best.value)),
    )
