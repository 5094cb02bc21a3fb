"""Whole games between bots, played through the rules."""

from collections.abc import Sequence

from games.bots import Game, playbook, rules_of
from games.rules import State, play, start
from games.rules.moves import write_move
from games.rules.record import Record


def play_out(game: Game, levels: Sequence[str], seed: bytes) -> tuple[Record, State]:
    """The record and the end of a game with one bot in each seat."""
    state = start(rules_of(game), seed, len(levels))
    book, moves = playbook(game), []
    while (seat := state.position.turn) is not None:
        *preparation, commitment = book.plan(levels[seat], state.position)
        needed = [move for move in preparation if not book.is_set(state.position, move)]
        for move in (*needed, commitment):
            moves.append(write_move(move))
            state = play(state, move)
    return Record(state.rules, seed, tuple(levels), tuple(moves)), state


def share_of_win(end: State, seat: int) -> float:
    """1 for a win, 0 for a loss, and an equal part of a shared win."""
    winners = end.rules.winners(end.position)
    return (seat in winners) / len(winners)
