"""The coach's review, cut down to what its page shows: small, and without names or words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Any

from games.bots import coach
from games.bots.playbook import Plan, Playbook
from games.rules.moves import Move
from games.study.accuracy import accuracy
from games.study.habits import Habit, habit_behind
from games.study.history import History
from games.study.units import Unit
from games.study.weights import hidden_by

COSTLIEST = 5
FINDS = 2


@dataclass(frozen=True, slots=True)
class Mistake:
    version: int
    position: Any
    played: Plan
    best: Plan
    lost: float


@dataclass(frozen=True, slots=True)
class Slip:
    """All of a seat's mistakes of one kind."""

    habit: Habit
    cost: float
    worst: Mistake


@dataclass(frozen=True, slots=True)
class Find:
    """A best play that was not the obvious one."""

    version: int
    position: Any
    played: Plan
    gained: float


@dataclass(frozen=True, slots=True)
class SeatVerdict:
    expected: float
    luck: float
    lost: float
    outlook: float
    luck_so_far: tuple[float, ...]  # after no turn, one turn, two…
    lost_so_far: tuple[float, ...]
    choices: int
    best_choices: int
    costliest: tuple[Mistake, ...]
    accuracy: int | None = None
    finds: tuple[Find, ...] = ()
    slips: tuple[Slip, ...] = ()
    was_covered: bool = False  # the stand-in made some of its moves


@dataclass(frozen=True, slots=True)
class Verdict:
    in_points: bool
    exact: bool
    seats: tuple[SeatVerdict, ...]
    provisional: bool = False  # an estimate, made while the sheet waits to be solved

    def worth_mentioning(self, seat: int) -> tuple[Mistake, ...]:
        """A seat's costliest decisions, less any whose cost would be printed as 0."""
        unit = Unit(self.in_points)
        return tuple(each for each in self.seats[seat].costliest if unit.rounded(each.lost))


def judge(history: History, book: Playbook[Any], steps: Iterable[tuple[Any, Move, Any]]) -> Verdict:
    """`steps` are the history's own, at whatever pace the caller likes."""
    seats = len(history.positions[0].out)
    gains: dict[int, float] = {}

    def noting_gains() -> Iterator[tuple[Any, Move, Any]]:
        """While the book still remembers the turn."""
        for version, (before, move, after) in enumerate(steps):
            yield before, move, after
            if (
                before.turn is not None
                and (made := book.commitment(before, move))
                and any(made.dice)
            ):
                gains[version] = hidden_by(history.rules, book, before, made.played.value)

    review = coach.review(history.rules, noting_gains(), seats, book)
    verdicts = tuple(_seat_verdict(history, book, review, seat, gains) for seat in range(seats))
    return Verdict(review.in_points, review.exact, verdicts, book.awaits_solving)


def _seat_verdict(
    history: History,
    book: Playbook[Any],
    review: coach.Review,
    seat: int,
    gains: Mapping[int, float],
) -> SeatVerdict:
    own = [decision for decision in review.decisions if decision.seat == seat]
    turns = [list(turn) for _, turn in groupby(own, key=lambda decision: decision.round)]
    choices = [d for d in own if any(d.dice) and d.version not in history.covered]
    mistakes = [
        Mistake(d.version, history.before(d.version + 1), d.played.moves, d.best.moves, d.lost)
        for d in sorted(choices, key=lambda d: -d.lost)
        if d.lost > 0
    ]
    finds = sorted(
        (d for d in choices if not d.lost and gains[d.version]), key=lambda d: -gains[d.version]
    )
    return SeatVerdict(
        expected=review.opening[seat],
        luck=review.luck[seat],
        lost=review.lost[seat],
        outlook=review.outlook[seat],
        luck_so_far=tuple(accumulate((sum(d.luck for d in t) for t in turns), initial=0.0)),
        lost_so_far=tuple(accumulate((sum(d.lost for d in t) for t in turns), initial=0.0)),
        choices=len(choices),
        best_choices=len(choices) - len(mistakes),
        costliest=tuple(mistakes[:COSTLIEST]),
        accuracy=accuracy(choices),
        slips=_slips(history, book, mistakes),
        was_covered=any(d.version in history.covered for d in own),
        finds=tuple(
            Find(d.version, history.before(d.version + 1), d.played.moves, gains[d.version])
            for d in finds[:FINDS]
        ),
    )


def _slips(history: History, book: Playbook[Any], mistakes: list[Mistake]) -> tuple[Slip, ...]:
    """`mistakes` come costliest first."""
    alike: dict[Habit, list[Mistake]] = {}
    for each in mistakes:
        if habit := habit_behind(history.rules, book, each.position, each.played, each.best):
            alike.setdefault(habit, []).append(each)
    return tuple(
        Slip(habit, sum(each.lost for each in made), made[0]) for habit, made in alike.items()
    )
