"""What holds for every bot of every game."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.bots import levels, next_move
from games.bots.arrays import TABLES
from games.rules import GAMES
from games.rules.moves import Bank, Choose, Keep, Pass, Roll
from games.rules.tape import Tape
from tests.bots.support import BOTS, bot_game, erratic_steps, seed, sheet_table, steps_of


def test_each_game_lists_its_levels_weakest_first():
    assert {game: levels(game) for game in GAMES} == {
        "yams": ("beginner", "easy", "medium", "normal", "strong"),
        "quick": ("beginner", "easy", "medium", "normal", "perfect"),
        "lemon": ("beginner", "easy", "medium", "normal", "perfect"),
        "bones": ("beginner", "easy", "medium", "normal", "perfect"),
    }


@pytest.mark.slow
@pytest.mark.parametrize(("game", "level"), BOTS)
def test_from_any_position_a_bot_commits_within_two_legal_steps(game, level):
    rules, tape = GAMES[game], Tape(seed(0))
    positions = [step[0] for n in range(4) for step in erratic_steps(game, n, 900, 0.0005)[::5]]
    assert len(positions) > 100
    for position in positions:
        move = next_move(game, level, position)
        if isinstance(move, Keep | Choose):
            position = rules.play(position, move, tape)
            move = next_move(game, level, position)
        assert move in (Roll(), Pass(), Bank())
        rules.play(position, move, tape)


@pytest.mark.parametrize("level", levels("lemon")[1:])
def test_a_turn_is_a_sequence_of_single_steps(level):
    table, seen = sheet_table("lemon", only=["five-kind", "ones"]), []
    dice = iter(["66623", "64", "6"])
    while table.position.inked is None:
        seen.append(next_move("lemon", level, table.position))
        table.play(next(dice) if seen[-1] == Roll() else seen[-1])
    assert seen == [
        *(Roll(), Keep((0, 1, 2)), Roll(), Keep((0, 1, 2, 3)), Roll()),
        *(Choose("five-kind"), Pass()),
    ]


@pytest.mark.parametrize("level", levels("lemon")[1:])
@pytest.mark.parametrize(("rolls", "move"), [(1, Keep((1, 3))), (3, Choose("five-kind"))])
def test_a_bot_has_a_move_when_only_five_of_a_kind_is_open(level, rolls, move):
    table = sheet_table("lemon", only=["five-kind"], dice="61314", rolls=rolls)
    assert next_move("lemon", level, table.position) == move


def test_a_bot_does_not_swap_a_kept_die_for_its_twin():
    table = sheet_table("lemon", only=["large-straight"], dice="23455").play(Keep((0, 1, 2, 4)))
    assert next_move("lemon", "perfect", table.position) == Roll()


def test_there_is_no_move_once_the_game_is_over():
    _, end = bot_game("lemon", ("easy",), 0)
    with pytest.raises(ValueError, match="over"):
        next_move("lemon", "easy", end.position)


@pytest.mark.parametrize("game", GAMES)
def test_threads_asking_in_any_order_get_the_moves_of_the_game(game):
    level = levels(game)[-1]
    steps = steps_of(bot_game(game, (level, level), 0)[0])[::-1]
    with ThreadPoolExecutor(4) as pool:
        moves = list(pool.map(lambda step: next_move(game, level, step[0]), steps))
    assert moves == [move for _, move, _ in steps]


@pytest.mark.slow
def test_tables_load_on_first_use_and_play_needs_neither_django_nor_a_compiler():
    script = """
import sys
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
from games.bots import coach, levels, simulation
from games.rules import GAMES
def tables():
    return sum(name.endswith(".npz") for name in set(opened))
best = {game: levels(game)[-1] for game in GAMES}
before = tables()
for game, level in best.items():
    simulation.play_out(game, [level, level], bytes(32))
print(before, tables(), {"django"} & set(sys.modules))
"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=TABLES.parents[2])
    assert output.decode().strip() == "0 4 set()"


def test_the_tables_take_at_most_6_mb():
    assert 0 < sum(file.stat().st_size for file in TABLES.iterdir()) <= 6_000_000
