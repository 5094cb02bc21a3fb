"""Whole games between bots, played through the rules."""

from collections.abc import Sequence

from games.bots import next_move
from games.rules import GAMES, State, play, start
from games.rules.moves import write_move
from games.rules.record import Record


def play_out(game: str, levels: Sequence[str], seed: bytes) -> tuple[Record, State]:
    """The record and the end of a game with one bot in each seat."""
    state = start(GAMES[game], seed, len(levels))
    moves = []
    while (seat := state.position.turn) is not None:
        move = next_move(game, levels[seat], state.position)
        moves.append(write_move(move))
        state = play(state, move)
    return Record(state.rules, seed, tuple(levels), tuple(moves)), state
