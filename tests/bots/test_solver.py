"""The search of a turn and the solver, against plain recursion that knows only the rules."""

import json
import os
import random
import time
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from django.core.management import CommandError

from games.bots import can_be_solved, playbook, shelf
from games.bots.sheet import table_file
from games.bots.sheet.entries import Entries, before_the_first_roll
from games.rules.design import Fill
from games.rules.game import put
from games.rules.moves import Choose
from games.rules.sheet_position import Hand, Sheet, SheetPosition
from games.rules.sheets import READY_MADE
from tests.bots.sheets import altered_yams, own_shelf, random_rules, rules_from, saved, tiny  # noqa: F401
from tests.bots.support import bot_game, bot_review, erratic_steps, sheet_table, throws
from tests.bots.test_commands import run
from tests.rules.random_sheets import random_sheet

pytestmark = pytest.mark.usefixtures("own_shelf")

OPTIMA = {"american": 254.5877, "scandinavian": 248.4400, "french": 178.0616, "junior": 59.1632}


def turn_by_the_rules(rules, scores, after):
    """A turn's worth, given that of each box and its points. A die is (face, thrown first)."""
    after = cache(after)
    marks = any(rules.box[box].column.fill == Fill.FIRST for box in rules.open_boxes(scores))

    @cache
    def decide(dice, rolls, call):
        first = tuple(slot for slot, die in enumerate(dice) if die[1])
        sheet = Sheet(scores, Hand(tuple(face for face, _ in dice), (), rolls, first, call))
        boxes = rules.choices(sheet)
        ways = [after(box, rules.points_on(sheet, box)) + rules.extra_for(sheet) for box in boxes]
        if rolls < 3:
            calls = {box if rules.needs_call(box) else None for box in boxes}
            holds = {held for size in range(5) for held in combinations(dice, size)}
            ways += (throw(held, rolls, call) for held in holds for call in calls)
        return max(ways)

    @cache
    def throw(held, rolls, call):
        first = marks and not rolls
        return sum(
            odds * decide(tuple(sorted([*held, *((int(f), first) for f in new)])), rolls + 1, call)
            for new, odds in throws(5 - len(held))
        )

    return throw((), 0, None)


@cache
def total_by_the_rules(rules, scores):
    if None not in scores:
        return rules.total(scores)
    return turn_by_the_rules(
        rules,
        scores,
        lambda box, points: total_by_the_rules(rules, put(scores, rules.box[box].place, points)),
    )


def solvable_rules(number):
    chance = random.Random(number)
    while not can_be_solved((rules := rules_from(random_sheet(chance, 1, 3))).design):
        pass
    return rules


def sheets_met(rules, number):
    steps = erratic_steps(rules, number, length=50_000)
    return list(dict.fromkeys(before.sheets[0].scores for before, _, _ in steps))


@pytest.mark.slow
@pytest.mark.parametrize("number", range(12))
def test_a_turn_is_searched_exactly_whatever_its_entries_are_worth(number):
    rules, chance = random_rules(number, most_columns=3, most_rows=4), random.Random(number)
    entries = Entries(rules)
    scores = next(s for s in sheets_met(rules, number) if s.count(None) <= 5)
    worth = entries.points + np.array([chance.uniform(0, 9) for _ in entries.index])
    outlook = entries.search(scores, worth)
    truth = turn_by_the_rules(rules, scores, outlook.entry)
    assert before_the_first_roll(outlook) == pytest.approx(truth)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(10))
def test_the_solver_agrees_with_brute_force_at_the_end_and_turn_by_turn_before_it(number):
    rules = solvable_rules(number)
    playbook(rules).solve(shelf.folder, iter)
    book = playbook(rules)

    def total(scores):
        return book.value(SheetPosition((Sheet(scores),), (False,)), 0)

    sheets = [scores for scores in sheets_met(rules, number) if None in scores]
    assert total(sheets[-2]) == pytest.approx(total_by_the_rules(rules, sheets[-2]), abs=1e-3)
    for scores in sheets[:-2:2]:
        truth = turn_by_the_rules(
            rules, scores, lambda box, points, s=scores: total(put(s, rules.box[box].place, points))
        )
        assert total(scores) == pytest.approx(truth, abs=1e-3)


@pytest.mark.parametrize(("name", "optimum"), OPTIMA.items())
def test_the_ready_made_sheets_ship_solved(name, optimum):
    verdict = bot_review(name, ("perfect",), 0)
    assert (round(verdict.expected, 4), verdict.exact, verdict.lost) == (optimum, True, (0,))
    assert {each for each, rules in READY_MADE.items() if can_be_solved(rules.design)} == {*OPTIMA}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["american", "french", "junior"])
def test_solve_rebuilds_a_shipped_table(name, tmp_path):
    assert run("solve", name, "--into", tmp_path) == f"Best play averages {OPTIMA[name]:.4f}.\n"
    everything = slice(None), slice(None)
    rebuilt, shipped = table_file.load(name, tmp_path)[0], table_file.load(name)[0]
    assert np.abs(rebuilt(*everything) - shipped(*everything)).max() < 0.007


@pytest.mark.parametrize(("held", "extra"), [(50, 100), (0, 0)])
def test_a_joker_counts_as_made_and_earns_its_extra_unless_the_five_holds_0(held, extra):
    table = sheet_table("american", ["any:SH", "any:N1"], {"any:K5": held}, "66666", rolls=3)
    (only,) = playbook("american").options(table.position)
    assert only.moves[0] == Choose("any:SH")
    table.play(*only.moves)
    assert table.rules.totals(table.position) == (held + 40 + extra,)
    assert only.value == pytest.approx(playbook("american").value(table.position, 0))


def test_solve_puts_a_familys_sheet_where_the_site_finds_it(tmp_path):
    sheet = tiny(extra_five=False, bonus={"at": 50, "points": 20})
    assert playbook(rules_from(sheet)).awaits_solving
    said = run("solve", "house", "--sheet", saved(sheet, tmp_path))
    renamed = playbook(rules_from(sheet | {"name": "Ours"}))
    assert (renamed.exact, said) == (True, f"Best play averages {renamed.expected():.4f}.\n")


def test_solve_says_why_a_larger_sheet_needs_no_table(tmp_path):
    said = run("solve", "house", "--sheet", saved(altered_yams(), tmp_path))
    assert "need no table, and Strong averages about " in said
    assert list(shelf.folder.iterdir()) == []


def test_simulate_and_review_solve_a_sheet_rather_than_estimate(tmp_path):
    records = tmp_path / "games"
    arguments = ("--sheet", saved(tiny(), tmp_path), "--games=2", "--records", records)
    assert run("simulate", "house", "--bot=perfect", *arguments).startswith("perfect: mean ")
    (table,) = shelf.folder.iterdir()
    expected = playbook(rules_from(tiny())).expected()
    table.unlink()
    answers = [json.loads(line) for line in run("review", records).splitlines()]
    assert [(each["expected"], each["lost"]) for each in answers] == [(round(expected, 7), [0])] * 2


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        ("solve house", None, "house needs --sheet FILE"),
        ("simulate french --bot=easy --sheet FILE", "{}", "no other game takes it"),
        ("solve house --sheet FILE", None, "cannot read .*: No such file"),
        ("solve house --sheet FILE", "Dear Ana", "is not JSON"),
        ("solve house --sheet FILE", "[" * 50_000, "is not JSON"),
        ("solve house --sheet FILE", " " * 200_000, "over 100,000 bytes"),
        ("solve house --sheet FILE", json.dumps(tiny(501)), r"bad sheet.rows\[0\].plus: This must"),
        ("simulate house --bot=perfect --sheet FILE", json.dumps(altered_yams()), "no bot 'perf"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_sheet_is_refused_with_its_cause(arguments, content, message, tmp_path):
    if content:
        (tmp_path / "sheet").write_text(content)
    with pytest.raises(CommandError, match=message):
        run(*arguments.replace("FILE", str(tmp_path / "sheet")).split())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_sheet_is_read_as_an_editor_saves_it(encoding, tmp_path):
    (tmp_path / "sheet").write_text(json.dumps(tiny(name="Bună"), ensure_ascii=False), encoding)
    assert "mean" in run(
        "simulate", "house", "--sheet", tmp_path / "sheet", "--bot=easy", "--games=1"
    )


def test_until_its_sheet_is_solved_perfect_plays_as_strong():
    rules = rules_from(tiny(21))
    assert bot_game(rules, ("perfect",), 0)[0].moves == bot_game(rules, ("strong",), 0)[0].moves


def test_the_shelf_drops_what_was_used_longest_ago_and_what_a_kill_left(monkeypatch):
    first, second, third = (rules_from(tiny(points)) for points in (1, 2, 3))
    for rules in (first, second):
        playbook(rules).solve(shelf.folder, iter)
    monkeypatch.setattr(shelf, "MOST_BYTES", 2 * shelf.find(first.kind).stat().st_size)
    (shelf.folder / "killed.1.draft").write_bytes(b"half")
    for age, path in enumerate(
        (shelf.find(second.kind), shelf.find(first.kind), shelf.folder / "killed.1.draft"), 2
    ):
        os.utime(path, (time.time() - age * shelf.HOUR,) * 2)
    assert playbook(first).exact
    playbook(third).solve(shelf.folder, iter)
    assert [playbook(rules).exact for rules in (first, second, third)] == [True, False, True]
    assert len(list(shelf.folder.iterdir())) == 2


@pytest.mark.parametrize("length", [0, 50, 300])
def test_a_damaged_table_counts_as_unsolved_and_goes(length):
    rules = rules_from(tiny())
    playbook(rules).solve(shelf.folder, iter)
    os.truncate(shelf.find(rules.kind), length)
    assert playbook(rules).awaits_solving
    assert list(shelf.folder.iterdir()) == []
