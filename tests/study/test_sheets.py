"""The replay, the review, puzzles and news on sheets with calls, jokers and rules of their own."""

import pytest
from django.utils import translation

from games import bots
from games.bots.sheet.forecast import forecast
from games.rules.moves import Choose, Keep, Pass, Roll
from games.study.history import History
from games.study.puzzles import dealer_of
from games.study.puzzles.base import Pick
from games.study.wording import wording_of
from tests.bots.sheets import random_rules, rules_from, tiny
from tests.bots.support import bot_game, sheet_table
from tests.games.playing import text_of
from tests.study.finishing import begin, finish
from tests.study.test_puzzles import address, mistakes, retry

JSON = {"headers": {"Accept": "application/json"}}


def captions(table, *steps):
    for step in steps:
        before, move = table.position, Roll() if isinstance(step, str) else step
        yield wording_of(table.rules).caption(("Ana",), before, move, table.play(step).position)


def scene_of(table):
    dealer = dealer_of(table.rules, bots.playbook(table.rules))
    return dealer.scene(dealer.undecided(table.position), ("Ana",))


def offers(scene):
    cells = (cell for row in scene["upper"] + scene["lower"] for cell in row.cells)
    return {cell.box: cell.offer for cell in cells if cell.offer is not None}


@pytest.mark.slow
@pytest.mark.parametrize("game", ["american", "balkan", "junior", 2, 3, 7, 11])
def test_a_sheet_is_replayed_reviewed_and_dealt_again(ana, visit, game):
    if isinstance(game, str):
        store = begin(game, ana)
    else:
        store = begin("house", ana, sheet=random_rules(game, most_columns=3, most_rows=5).design)
    table = finish(store, "beginner")
    (total,) = table.rules.totals(table.position)
    review = visit(store, "review/")
    (report,) = review.context["reports"]
    assert (report.cut_short, float(report.shares[-1].figure)) == (False, total)
    is_exact = game in ("american", "junior")
    assert ("estimates" not in review.text) == is_exact
    assert ("estimated accuracy" not in visit(store, "story/", **JSON).json()["html"]) == is_exact
    assert mistakes(store)
    for number, mistake in enumerate(mistakes(store), 1):
        assert visit(store, f"puzzles/?puzzle={number}").status_code == 200
        assert visit(store, address(number, mistake.best)).context["answer"].grade == "best"
        assert visit(store, address(number, mistake.played)).context["answer"].grade == "same"


@pytest.mark.slow
@pytest.mark.parametrize("game", ["american", "balkan", 0, 1, 4, 5])
def test_a_forecast_is_worth_what_the_coach_says_of_a_keep_or_a_call(game):
    rules = bots.rules_of(game) if isinstance(game, str) else random_rules(game, most_columns=2)
    book, positions = bots.playbook(rules), History.of(bot_game(rules, ("easy",), 0)[0]).positions
    rolled = [each for each in positions if each.sheets[0].hand.rolls in (1, 2)]
    for position in rolled[:: len(rolled) // 3]:
        rolling = [option for option in book.options(position) if option.moves[-1] == Roll()]
        option = max(rolling, key=lambda option: len(option.moves))
        ahead = forecast(book, position.sheets[0], option.moves)
        worth = sum(end.chance * end.value for end in ahead.endings)
        assert worth == pytest.approx(option.value, abs=0.02)


def test_the_replay_tells_of_a_call_and_of_what_the_roll_made_it_pay():
    table = sheet_table("balkan", only=["called:ST", "any:N1"], dice="12346")
    assert list(captions(table, Choose("called:ST"), Keep((0, 1, 2, 3)), "5", Pass())) == [
        "Ana: pencilled 0 in Straight, Called.",
        "Ana: kept 1, 2, 3, 4.",
        "Ana, roll 2 of 3, calling Straight: 1, 2, 3, 4, 5.",
        "Ana: scored 56 in Straight, Called.",
    ]


def test_the_replay_a_hint_and_the_news_tell_of_a_joker():
    table = sheet_table("american", ["any:SH", "any:N1"], {"any:K5": 50}, "66666")
    wording = wording_of(table.rules)
    choice = wording.choice(table.position, (Choose("any:SH"), Pass()))
    assert choice.text == "Score 40 in Large Straight, and 100 for the joker"
    scene = scene_of(table)
    assert (offers(scene), "joker" in scene["question"]) == ({"any:SH": 40}, True)
    assert list(captions(table, Choose("any:SH"), Pass())) == [
        "Ana: pencilled 40 in Large Straight.",
        "Ana: scored 40 in Large Straight. The joker earns 100 extra points.",
    ]
    assert wording.news(("Ana", "Bob"), table.position, 1) == [
        "Ana scored 40 in Large Straight. The joker earns 100 extra points."
    ]


def test_a_sheets_own_bonus_is_told_also_in_a_column_that_counts_twice():
    columns = [{"id": "any", "fill": "any", "times": 2}]
    rules = rules_from(tiny(columns=columns, bonus={"at": 30, "points": 7}))
    table = sheet_table(rules, ["any:N6", "any:N1", "any:FH"], {"any:N5": 10}, "66661", rolls=3)
    judged = retry(rules, table.position, (Choose("any:N1"), Pass()), Pick("any:N1"))
    assert judged.figures[-1].startswith("This turn adds 62 to the total, against 2.")
    *_, scored = captions(table, Choose("any:N6"), Pass())
    assert scored == "Ana: scored 24 in Sixes. That earns the bonus."


def test_a_puzzle_offers_a_call_only_after_the_first_roll_and_then_only_the_called_box():
    table = sheet_table("balkan", only=["called:N6", "called:K5", "any:N1"], dice="66613")
    scene = scene_of(table.play(Choose("called:N6")))
    assert scene["calls"] == {"called:N6": "Sixes", "called:K5": "Five of a Kind"}
    assert (len(offers(scene)), scene["must_call"]) == (3, False)
    scene = scene_of(table.play(Keep((0, 1, 2)), "61"))
    assert (scene["calls"], offers(scene)) == ({}, {"called:N6": 24})


def test_a_puzzle_explains_a_call():
    position = sheet_table("balkan", only=["called:N6", "called:K5"], dice="66613").position
    played = (Choose("called:K5"), Keep(()), Roll())
    judged = retry("balkan", position, played, Pick("roll", (0, 1, 2), call="called:N6"))
    assert [line.choice.text for line in judged.lines][-1] == (
        "Call Five of a Kind and roll all five again"
    )
    assert "Call Sixes, keep 6, 6, 6 and roll" in [x.choice.text for x in judged.lines]


def test_a_puzzle_says_that_the_ones_multiply_the_difference_in_the_readers_language():
    filled = {"any:HV": 26, "any:LV": 6}
    position = sheet_table("balkan", ["any:N1", "any:K4"], filled, "11114", rolls=3).position
    arguments = ("balkan", position, (Choose("any:K4"), Pass()), Pick("any:K4"))
    assert "is multiplied by the same column’s “Ones”." in " ".join(retry(*arguments).figures)
    with translation.override("fr"):
        assert "est multiplié par" in " ".join(retry(*arguments).figures)


def test_a_rows_name_stays_text(ana, visit):
    sheet = tiny(rows=[{"id": "x", "needs": "any", "adds": "all", "name": "<b>%(box)s %d"}])
    store = begin("house", ana, sheet=rules_from(sheet).design)
    finish(store, "beginner")
    pages = [visit(store, "review/"), visit(store, "puzzles/")]
    pages += (visit(store, address(n, each.played)) for n, each in enumerate(mistakes(store), 1))
    assert all("<b>%" not in page.text for page in pages)
    assert "<b>%(box)s %d" in text_of(pages[1])
