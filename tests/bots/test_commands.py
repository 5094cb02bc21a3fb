"""None of these tests may touch a database, and pytest-django sees to that."""

import json
import re
from dataclasses import replace
from io import StringIO
from statistics import fmean, stdev

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.bots import arrays
from games.bots.bones import solver as bones_solver
from games.bots.lemon import prices
from games.bots.sheet import table_file
from games.bots.simulation import share_of_win
from games.bots.yams import training
from games.record_files import read_records
from games.rules import GAMES
from tests.bots.support import bot_game
from tests.rules.support import CASES, cases


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def test_simulate_prints_the_mean_and_error_of_the_records_that_it_writes(tmp_path):
    output = run("simulate", "lemon", "--bot=normal", "--games=4", "--records", tmp_path / "games")
    records = list(read_records(tmp_path / "games"))
    totals = [record.rules.totals(record.replay().position)[0] for record in records]
    mean, error = fmean(totals), stdev(totals) / 2
    assert output == f"normal: mean {mean:.2f}, standard error {error:.2f}, 4 games\n"
    assert len({record.seed for record in records}) == 4


@pytest.mark.slow
def test_simulate_counts_the_first_seats_wins_at_bones(tmp_path):
    seats = ("--bot=perfect", "--against=normal")
    output = run("simulate", "bones", *seats, "--games=5", "--records", tmp_path / "games")
    records = list(read_records(tmp_path / "games"))
    wins = sum(record.rules.winners(record.replay().position) == (0,) for record in records)
    assert output.startswith(f"perfect: wins {20 * wins}.00% against normal, standard error ")
    assert {record.names for record in records} == {("perfect", "normal")}


@pytest.mark.parametrize("game", GAMES)
def test_pairs_play_each_seed_from_both_seats_and_count_a_tie_as_half(game, tmp_path):
    seats = ("--bot=easy", "--against=easy")
    output = run("simulate", game, *seats, "--pairs=2", "--records", tmp_path / "games")
    assert output == "easy: wins 50.00% against easy, standard error 0.00%, 2 pairs\n"
    one, two, three, four = (record.seed for record in read_records(tmp_path / "games"))
    assert one == two != three == four


def test_a_pair_counts_the_wins_of_the_bot_wherever_it_sits(tmp_path):
    seats = ("--bot=solo", "--against=easy")
    output = run("simulate", "lemon", *seats, "--pairs=3", "--records", tmp_path / "games")
    records = list(read_records(tmp_path / "games"))
    assert [record.names for record in records] == [("solo", "easy"), ("easy", "solo")] * 3
    wins = fmean(share_of_win(r.replay(), r.names.index("solo")) for r in records)
    assert output.startswith(f"solo: wins {100 * wins:.2f}% against easy, standard error ")


def test_a_shared_win_is_half_a_win():
    end = bot_game("lemon", ("easy", "easy"), 0)[1]
    tied = replace(end, position=replace(end.position, sheets=end.position.sheets[:1] * 2))
    assert sorted(share_of_win(end, seat) for seat in (0, 1)) == [0, 1]
    assert share_of_win(tied, 0) == share_of_win(tied, 1) == 0.5


def test_one_game_has_no_standard_error():
    output = run("simulate", "yams", "--bot=easy", "--games=1")
    assert re.fullmatch(r"easy: mean \d+\.00, 1 game\n", output)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            "simulate yams --bot=perfect",
            "no bot 'perfect': choose from beginner, easy, medium, normal",
        ),
        ("simulate bones --bot=easy --against=strong", "no bot 'strong'"),
        ("simulate bones --bot=easy --against=solo", "no bot 'solo'"),
        ("simulate lemon --bot=easy --pairs=0", "--pairs must be from 1"),
        ("simulate lemon --bot=easy --pairs=2 --games=2", "not allowed with"),
        ("simulate lemon --bot=easy --games=0", "--games must be from 1"),
        ("simulate lemon --bot=easy --records=/", "cannot write /"),
        ("simulate chess --bot=easy", "invalid choice"),
        ("solve yams --into=/dev/null/tables", "cannot write to /dev/null/tables"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments.split())


@pytest.mark.slow
def test_review_answers_every_record_and_exits_1_after_a_refusal(capsys):
    with pytest.raises(SystemExit, match="1"):
        call_command("review", str(CASES / "records.jsonl"))
    answers = map(json.loads, capsys.readouterr().out.splitlines())
    for answer, case in zip(answers, cases("records.jsonl"), strict=True):
        expect = case["expect"]
        assert answer.get("refused") == expect.get("refused")
        if "refused" in expect:
            continue
        assert len(answer["lost"]) == len(answer["luck"]) == len(case["seats"])
        resigned = any(move["move"] == "resign" for move in case["moves"])
        if expect["over"] and not resigned and case["game"] != "bones":
            pairs = zip(answer["luck"], answer["lost"], strict=True)
            totals = [answer["expected"] + luck - lost for luck, lost in pairs]
            assert totals == pytest.approx(expect["totals"], abs=1e-5)


def test_review_exits_2_on_what_is_no_record(tmp_path):
    (tmp_path / "notes").write_text("hello")
    with pytest.raises(CommandError, match="line 1") as refusal:
        run("review", tmp_path / "notes")
    assert refusal.value.returncode == 2


@pytest.mark.slow
def test_solve_rebuilds_the_shipped_lemon_table_with_a_progress_bar(tmp_path, capsys):
    assert run("solve", "lemon", "--into", tmp_path) == "Best play averages 257.71.\n"
    assert "100%" in capsys.readouterr().err
    sheets = prices.reachable_sheets()
    rebuilt, shipped = (
        table_file.load("lemon", at)[0](*sheets) for at in (tmp_path, arrays.TABLES)
    )
    assert np.abs(rebuilt - shipped).max() < 0.007


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bones", "yams"])
def test_a_short_solve_writes_a_table_of_the_shipped_shape(game, tmp_path, monkeypatch):
    monkeypatch.setattr(bones_solver, "SWEEPS", 1)
    monkeypatch.setattr(training, "ROUNDS", 1)
    monkeypatch.setattr(training, "GAMES_PER_BATCH", 2)
    run("solve", game, "--into", tmp_path)
    built, shipped = (
        {name: (array.shape, array.dtype) for name, array in arrays.load(game, folder).items()}
        for folder in (tmp_path, arrays.TABLES)
    )
    assert built == shipped


def test_price_boxes_prints_and_writes_the_prices(tmp_path):
    lines = run("price_boxes", "--into", tmp_path).splitlines()
    printed = {name: float(price) for name, price in map(str.split, lines)}
    assert printed == json.loads((tmp_path / prices.FILE).read_text())
    assert printed["chance"] > printed["sixes"] > printed["ones"] > 0
