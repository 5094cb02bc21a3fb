import random
from dataclasses import replace

import pytest

from games import bots
from games.bots import coach
from games.rules import GAMES, play, start
from games.rules.moves import write_move
from games.rules.record import Record
from games.study.accuracy import accuracy
from games.study.history import History
from games.study.verdict import judge
from tests.games.playing import ROLL, resign
from tests.study.finishing import SEED, begin, make


def decision(lost, at_stake):
    return coach.Decision(0, 0, 1, (1,) * 5, None, None, lost, 0, at_stake)


def record_of(game, level):
    """Every seat plays at that level, or picks blindly."""
    rules, book, blind = GAMES[game], bots.playbook(game), random.Random(1)
    seats, moves = rules.seat_counts[0], []
    state = start(rules, bytes.fromhex(SEED), seats)
    while (position := state.position).turn is not None and len(moves) < 400:
        if level == "best":
            plan = book.options(position)[0].moves
        elif level == "blind":
            plan = blind.choice(book.options(position)).moves
        else:
            plan = book.bots[level](position)
        for move in plan:
            moves.append(write_move(move))
            state = play(state, move)
    return Record(rules, bytes.fromhex(SEED), ("",) * seats, tuple(moves))


def first_seat(record):
    history = History.of(record)
    return judge(history, bots.playbook(history.rules), history.steps()).seats[0]


def test_it_is_the_square_of_the_share_that_was_kept():
    assert accuracy([decision(1, 4), decision(0, 6)]) == 81
    assert accuracy([decision(30, 10)]) == 0
    assert accuracy([decision(0, 10)]) == 100
    assert accuracy([decision(0.001, 10)]) == 99
    assert accuracy([decision(0, 0)]) is accuracy([]) is None


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_best_play_gets_100_medium_clearly_less_and_blind_play_next_to_nothing(game):
    best, medium, blind = (
        first_seat(record_of(game, level)).accuracy for level in ("best", "medium", "blind")
    )
    assert best == 100
    assert blind <= 20
    assert blind < medium < 95


def test_what_the_stand_in_chose_is_not_the_players():
    record = record_of("lemon", "blind")
    half = len(record.moves) // 2
    covered = tuple({**move, "stand_in": True} for move in record.moves[half:])
    own = first_seat(replace(record, moves=record.moves[:half]))
    helped = first_seat(replace(record, moves=record.moves[:half] + covered))
    assert (helped.costliest, helped.choices) == (own.costliest, own.choices)
    assert helped.lost == first_seat(record).lost > own.lost
    all_covered = tuple({**move, "stand_in": True} for move in record.moves)
    assert first_seat(replace(record, moves=all_covered)).accuracy is None


def test_a_game_cut_short_is_judged_on_the_decisions_that_were_made(ana, visit):
    store = begin("quick", ana, "Bob")
    table = make(store, ROLL)
    make(store, *map(write_move, coach.hints("quick", table.position)[0].moves), resign(1))
    page = visit(store, "review/")
    assert [report.accuracy for report in page.context["reports"]] == [100, None]
    assert page.text.count("data-accuracy") == 1
    assert page.text.index("data-accuracy>100%") < page.text.index("data-share-of")
