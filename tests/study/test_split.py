import re

import pytest
from msgspec.structs import replace

from games import bots
from games.bots import coach
from games.models import Move
from games.rules.moves import write_move
from games.study.history import History
from games.study.reviewer import verdict_of
from games.study.split import consolation, parts_of
from tests.games.playing import PASS, ROLL, choose, resign
from tests.study.finishing import begin, finish, make

JSON = {"headers": {"Accept": "application/json"}}


def figures(story):
    rows = re.findall(r"<tr>\s*<th scope=\"row\">(.*?)</tr>", story.partition("split")[2], re.S)
    return [[int(n.replace("−", "-")) for n in re.findall(r">(−?\d+)<", row)] for row in rows]


@pytest.fixture
def upset(ana):
    """Ana plays best, and Bob like a child, on dice with which he still wins."""
    store = begin("junior", ana, "Bob", seed=f"{1:064x}")
    table = store.load()
    while not table.over:
        move = bots.next_move(table.rules, ("perfect", "beginner")[table.turn], table.position)
        table = make(store, write_move(move))
    return store


@pytest.mark.slow
def test_the_parts_add_up_to_each_total_and_prove_that_the_loser_played_better(upset, visit):
    table = upset.load()
    review = coach.review(table.rules, History.of(upset.record()).steps())
    story = visit(upset, "story/", **JSON).json()["html"]
    bob, ana = figures(story)
    assert (ana[2], bob[2]) == table.rules.totals(table.position)
    for seat, (dice, cost, total) in enumerate((ana, bob)):
        assert dice + cost == total
        assert dice == pytest.approx(review.expected + review.luck[seat], abs=0.51)
    assert f"Ana played better than Bob: choices cost 0 points, against {-bob[1]}" in story
    assert not consolation(replace(table, hinted=True), verdict_of(upset, table))


@pytest.mark.slow
def test_nobody_is_consoled_for_choices_that_were_no_better_or_were_the_stand_ins(ana, upset):
    even = begin("junior", ana, "Bob")
    table = finish(even, "perfect")
    assert not consolation(table, verdict_of(even, table))
    Move.objects.filter(game_id=upset.game_id, number=1).update(data=ROLL | {"stand_in": True})
    assert not consolation(upset.load(), verdict_of(upset, upset.load()))


def test_an_estimate_or_a_sheet_cut_short_is_not_split(ana):
    for game in ("quick", "yams"):
        store = begin(game, ana, "Bob")
        table = make(store, ROLL, choose("any:YM"), PASS, resign(1))
        verdict = verdict_of(store, table)
        assert (parts_of(table, verdict), consolation(table, verdict)) == ([], "")
