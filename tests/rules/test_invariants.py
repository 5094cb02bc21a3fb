"""What holds in every position of games played at random."""

import pickle
import random
from dataclasses import is_dataclass
from itertools import combinations

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from games.rules import GAMES, bones, game, moves, play, record, sheet_position, start, tape
from games.rules.errors import Refusal
from games.rules.moves import Bank, Choose, Keep, Pass, Resign, Roll, write_move
from games.rules.record import Record, Step

KEEPS = [Keep(slots) for size in range(6) for slots in combinations(range(5), size)]
SEEDS = st.binary(min_size=32, max_size=32)


def examples(count):
    # A smaller seed is no simpler game, so there is nothing to shrink.
    return settings(
        max_examples=count, derandomize=True, deadline=None, database=None, phases=[Phase.generate]
    )


def first_legal(state, candidates):
    for move in candidates:
        try:
            return Step(state, move, play(state, move))
        except Refusal:
            continue
    pytest.fail(f"no legal move in {state.position}")


def sheet_candidates(state, chance):
    seats = range(len(state.position.out))
    if chance.random() < 0.004:
        yield Resign(chance.choice(seats))
    for _ in range(200):
        box = chance.choice(state.rules.boxes)
        to = chance.choice([None, *seats])
        yield chance.choice([Roll(), chance.choice(KEEPS), Choose(box), Choose(box), Pass(to)])
    yield from (Roll(), Pass(), *map(Choose, state.rules.boxes))


def bones_candidates(state, chance):
    """Only moves that advance the game, so that a dead end cannot hide behind an idle keep."""
    round_ = state.position.round
    yield from (Bank(), Roll()) if chance.random() < 0.8 else (Roll(), Bank())
    scoring = [keep for keep in KEEPS if bones.points(round_.faces(keep.slots))]
    chance.shuffle(scoring)
    if not round_.kept:
        yield from scoring


def random_game(name, seed, seats):
    chance = random.Random(seed)
    candidates = bones_candidates if name == "bones" else sheet_candidates
    state = start(GAMES[name], seed, seats)
    steps = []
    while state.position.turn is not None:
        assert len(steps) < record.MAX_MOVES
        assert state.rules.winners(state.position) == ()
        steps.append(first_legal(state, candidates(state, chance)))
        state = steps[-1].after
    return steps


@pytest.mark.slow
@pytest.mark.parametrize("name", ["yams", "quick", "lemon"])
@examples(12)
@given(seed=SEEDS, seats=st.integers(1, 4))
def test_sheets_only_fill_and_the_best_seat_still_in_wins(name, seed, seats):
    rules = GAMES[name]
    for step in random_game(name, seed, seats):
        before, after = step.before.position, step.after.position
        inked = [
            (seat, old)
            for seat in range(seats)
            for old, new in zip(before.sheets[seat].scores, after.sheets[seat].scores, strict=True)
            if old != new
        ]
        inks = isinstance(step.move, Pass) and before.sheets[before.turn].hand.pencil
        assert inked == ([(before.turn, None)] if inks else [])
        for seat, (old, new) in enumerate(zip(before.sheets, after.sheets, strict=True)):
            assert old == new or seat == before.turn
            assert rules.total(old.scores) <= rules.total(new.scores)
            assert 0 <= new.hand.rolls <= 3
        if isinstance(step.move, Roll):
            old, new = (position.sheets[before.turn].hand for position in (before, after))
            assert all(old.dice[slot] == new.dice[slot] for slot in old.kept)
            assert all(
                new.dice[slot] == step.after.tape.face(before.turn, after.throw.round, 1, slot)
                for slot in new.first_hand
            )
        if after.turn is not None:
            assert not after.out[after.turn]
            assert None in after.sheets[after.turn].scores
    still_in = {seat: n for seat, n in enumerate(rules.totals(after)) if not after.out[seat]}
    assert len(still_in) <= 1 or all(None not in after.sheets[seat].scores for seat in still_in)
    best = max(still_in.values(), default=None)
    assert rules.winners(after) == tuple(seat for seat in still_in if still_in[seat] == best)


@pytest.mark.slow
@examples(25)
@given(seed=SEEDS)
def test_a_bones_total_is_a_multiple_of_5_never_555_and_at_most_930_until_won(seed):
    for step in random_game("bones", seed, 2):
        position = step.after.position
        winners = bones.BONES.winners(position)
        for seat, standing in enumerate(position.standings):
            assert standing.total % 5 == 0
            assert standing.total != 555
            assert standing.total >= 1000 if seat in winners else 0 <= standing.total <= 930
            assert (standing.total >= 930) == (standing.tank_rounds > 0)
            assert standing.opened or standing.total == 0
        first, second = bones.BONES.totals(position)
        assert first != second or first in (0, 930)
    assert len(winners) == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
@examples(6)
@given(seed=SEEDS)
def test_a_game_replays_from_its_record_and_deals_no_place_on_the_tape_twice(name, seed):
    steps = random_game(name, seed, 2)
    written = Record(GAMES[name], seed, ("A", "B"), tuple(write_move(s.move) for s in steps))
    assert Record.from_json(written.to_json()).replay() == steps[-1].after
    throws = [step.after.position.throw for step in steps if step.move == Roll()]
    assert len({(throw.seat, throw.round, throw.roll) for throw in throws}) == len(throws)


@pytest.mark.parametrize("name", GAMES)
def test_a_position_never_holds_the_seed(name):
    seed = random.Random(name).randbytes(32)
    for step in random_game(name, seed, 2):
        assert type(step.after.position) is GAMES[name].position_type
        everything = pickle.dumps(step.after.position)
        assert seed not in everything
        assert seed.hex().encode() not in everything


@pytest.mark.parametrize("module", [bones, game, moves, record, sheet_position, tape])
def test_every_value_is_immutable_and_without_a_dict(module):
    for value in filter(is_dataclass, vars(module).values()):
        if isinstance(value, type):
            assert value.__dataclass_params__.frozen, value
            assert "__slots__" in vars(value), value
