"""Hints, and the review that splits a result into best play, luck and what was given away."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from games.bots import Game, playbook, rules_of
from games.bots.playbook import Option, Playbook
from games.rules.game import Position
from games.rules.moves import Move, Resign

__all__ = ["Decision", "Option", "Review", "hints", "review"]

HINTS = 3


@dataclass(frozen=True, slots=True)
class Decision:
    """A move that could not be taken back. A turn's first roll is one, with nothing to lose."""

    version: int  # the number of moves before it
    seat: int
    round: int
    dice: tuple[int, ...]  # as they lay; zeros before the first roll
    played: Option
    best: Option
    lost: float
    luck: float
    at_stake: float = 0.0  # what picking any option blindly would lose, on average


@dataclass(frozen=True, slots=True)
class Review:
    """In points, a seat's outlook is expected + luck − lost.

    In chances to win, one seat's gain is the other's loss: the outlook is the seat's opening
    chance, plus its own luck − lost, less its opponent's luck − lost.
    """

    expected: float  # in chances to win, the starter's
    lost: tuple[float, ...]
    luck: tuple[float, ...]
    opening: tuple[float, ...]  # what each seat could expect before the first decision
    outlook: tuple[float, ...]  # the result, or what was still to be expected when play stopped
    in_points: bool
    exact: bool
    decisions: tuple[Decision, ...]


def hints(game: Game, position: Position, count: int = HINTS) -> list[Option]:
    """The best choices of the seat that has the dice, best first; none once the game is over."""
    return [] if position.turn is None else playbook(game).options(position)[:count]


def _judge(
    book: Playbook[Any], version: int, before: Position, move: Move, after: Position
) -> Decision | None:
    seat = before.turn
    if seat is None or (commitment := book.commitment(before, move)) is None:
        return None
    options = book.options(before)
    played, best = commitment.played, options[0]
    gaps = (best.value - option.value for option in options)
    at_stake = sum(gap for gap in gaps if gap > 2 * book.tolerance) / len(options)
    # The bot's pick of equal dice and its pick of equal options may each be one tolerance off.
    if best.value - played.value <= 2 * book.tolerance:
        played = best = Option(played.moves, best.value)
    lost, luck = best.value - played.value, book.value(after, seat) - played.value
    return Decision(
        version, seat, commitment.round, commitment.dice, played, best, lost, luck, at_stake
    )


def review(
    game: Game,
    steps: Iterable[tuple[Position, Move, Position]],
    seats: int | None = None,
    book: Playbook[Any] | None = None,
) -> Review:
    """Judge a game from its first move. `seats` is needed only when there may be no steps.

    One playbook judges all of it, even if the sheet is solved meanwhile.
    """
    book, rules = book or playbook(game), rules_of(game)
    first = last = rules.start(seats or rules.seat_counts[0])
    decisions: list[Decision] = []
    for version, (before, move, after) in enumerate(steps):
        # Resigning stops play where it stood: it is neither luck nor a mistake.
        last = before if isinstance(move, Resign) else after
        if decision := _judge(book, version, before, move, after):
            first = first if decisions else before
            decisions.append(decision)
    every_seat = range(len(last.out))
    return Review(
        expected=book.expected(),
        lost=tuple(sum((d.lost for d in decisions if d.seat == s), 0.0) for s in every_seat),
        luck=tuple(sum((d.luck for d in decisions if d.seat == s), 0.0) for s in every_seat),
        opening=tuple(book.value(first if decisions else last, seat) for seat in every_seat),
        outlook=tuple(book.value(last, seat) for seat in every_seat),
        in_points=book.in_points,
        exact=book.exact,
        decisions=tuple(decisions),
    )
