"""What the board says of a position: every play, the best one's reason, and one's own try."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.bots.playbook import Option, Playbook
from games.rules import Rules
from games.rules.errors import Refusal
from games.rules.tape import Dice
from games.study.advice import board_of
from games.study.advice.address import address, digits, with_fields
from games.study.advice.question import Question
from games.study.puzzles.base import Pick, in_percent
from games.study.reasons import reason
from games.study.units import Unit
from games.study.weights import Weight, hidden_by, valued, weight_of
from games.study.wording import wording_of
from games.study.wording.base import Choice
from games.table.refusals import explain

FIRST_SHOWN = 3


class Play(NamedTuple):
    choice: Choice
    worth: str  # for programs
    figure: str
    behind: str  # empty when it is as good as the best
    weight: Weight
    url: str  # the board with this play tried
    is_minor: bool = False  # folded away at first
    is_tried: bool = False


class Chances(NamedTuple):
    plays: list[Choice]
    lines: list[tuple[str, list[str]]]


class Link(NamedTuple):
    label: str
    choice: Choice
    url: str


class Answer(NamedTuple):
    url: str
    reason: str
    is_hard_to_see: bool
    plays: list[Play]  # best first
    tried: list[Play]
    refusal: str  # of what was tried
    chances: Chances
    onward: Link | None

    @property
    def has_minor(self) -> bool:
        return any(play.is_minor for play in self.plays)


def read_pick(question: Question, dice: Dice) -> Pick | None:
    pick = Pick(
        question.text("play", _("Your choice")),
        question.slots("keep", _("Your choice"), dice),
        bool(question.text("singles", _("Your choice"))),
        question.text("call", _("Your choice")),
    )
    return pick if pick.play or pick.keep else None


def answer(rules: Rules[Any], book: Playbook[Any], position: Any, pick: Pick | None) -> Answer:
    board, wording, unit = board_of(rules), wording_of(rules), Unit(book.in_points)
    options, here = book.options(position), address(rules, board.fields(position) or {})
    best = options[0]
    tried, refusal = _tried(rules, book, position, pick) if pick else ([], "")

    def play(option: Option) -> Play:
        gap = max(unit.rounded(best.value) - unit.rounded(option.value), 0)
        return Play(
            wording.choice(position, option.moves),
            f"{option.value:.4f}",
            unit.plain(option.value),
            unit.signed(-gap) if unit.rounded(gap) else "",
            weight_of(gap, book.in_points),
            with_fields(here, board.pick_fields(position, option.moves)),
        )

    own, plays, endings = list(map(play, tried)), [], set()
    for rank, option in enumerate(options):
        each = play(option)
        is_tried = any((t.choice.text, t.figure) == (each.choice.text, each.figure) for t in own)
        # The best way to stop and the best way to roll on always show.
        is_minor = rank >= FIRST_SHOWN and option.moves[-1] in endings and not is_tried
        endings.add(option.moves[-1])
        plays.append(each._replace(is_minor=is_minor, is_tried=is_tried))
    rivals = [option for option, each in zip(tried, own, strict=True) if each.behind]
    beside = [option for option in tried[:1] if own[0].choice.text != plays[0].choice.text]
    chosen = (*beside, best)[0]
    onward = board.onward(position, chosen.moves)
    return Answer(
        url=with_fields(here, _picked(pick)) if pick else here,
        reason=reason(rules, book, position, best.moves, rivals[0].moves if rivals else None),
        is_hard_to_see=bool(hidden_by(rules, book, position, best.value)),
        plays=plays,
        tried=own,
        refusal=refusal,
        chances=_chances(rules, position, [best, *beside]),
        onward=onward and Link(onward.label, play(chosen).choice, address(rules, onward.fields)),
    )


def _picked(pick: Pick) -> dict[str, object]:
    return pick._asdict() | {"keep": digits(pick.keep), "singles": "on" if pick.singles else None}


def _tried(
    rules: Rules[Any], book: Playbook[Any], position: Any, pick: Pick
) -> tuple[list[Option], str]:
    """The best things that a pick could mean, or why the rules allow none of them."""
    board, legal, refusals = board_of(rules), [], []
    for plan in board.tries(position, pick):
        try:
            legal.append(valued(rules, book, position, plan))
        except Refusal as refusal:
            refusals.append(explain(refusal))
    legal.sort(key=lambda option: -option.value)
    return legal[: board.tries_shown], "" if legal else refusals[0]


def _chances(rules: Rules[Any], position: Any, options: list[Option]) -> Chances:
    board, wording = board_of(rules), wording_of(rules)
    columns = [
        (wording.choice(position, option.moves), chances)
        for option in options
        if (chances := board.chances(position, option.moves))
    ]
    titles = dict.fromkeys(title for _choice, chances in columns for title in chances)
    lines = [
        (
            title,
            [in_percent(chances[title]) if title in chances else "–" for _c, chances in columns],
        )
        for title in titles
    ]
    return Chances([choice for choice, _chances in columns], lines)
