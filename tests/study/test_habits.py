import re
from datetime import timedelta
from html import unescape

import pytest
from django.test import Client
from django.utils import timezone

from games import bots, personal_data
from games.bots import coach
from games.models import Game
from games.models.results import Performance
from games.rules.bones import BonesPosition, Round, Standing
from games.rules.moves import Bank, Choose, Keep, Pass, Roll, write_move
from games.study.habits import habit_behind
from games.study.habits.evidence import evidence_on
from games.study.history import History
from tests.bots.support import sheet_table
from tests.games.playing import client_of, text_of
from tests.study.finishing import begin, make
from tests.study.test_progress import review_games
from tests.study.test_puzzles import address


def plan_of(play):
    return (Choose(f"any:{play}"), Pass()) if isinstance(play, str) else (Keep(play), Roll())


@pytest.mark.parametrize(
    ("game", "dice", "rolls", "played", "habit"),
    [
        ("american", "66613", 3, "CH", "chance"),
        ("american", "11256", 3, "N6", "bonus"),
        ("american", "22226", 3, "K4", "bonus"),
        ("quick", "11236", 3, "HV", "extremes"),
        ("american", "11256", 3, "SH", "zeros"),
        ("american", "66613", 1, "N6", "stopping"),
        ("american", "23456", 1, (0, 1, 2), "pushing"),
        ("french", "12466", 1, (0, 1, 2), "chasing"),
        ("american", "23455", 2, (3, 4), "no-straights"),
        ("french", "66612", 1, (0, 1, 2, 3), "hoarding"),
        ("french", "11662", 1, (0, 1), "wrong-number"),
        ("american", "66666", 3, "K4", None),
    ],
)
def test_a_mistake_on_a_sheet_is_of_the_kind_that_a_player_would_call_it(
    game, dice, rolls, played, habit
):
    table, book = sheet_table(game, dice=dice, rolls=rolls), bots.playbook(game)
    best = book.options(table.position)[0].moves
    assert habit_behind(table.rules, book, table.position, plan_of(played), best) == habit


@pytest.mark.parametrize(
    ("dice", "stake", "played", "habit"),
    [
        ((1, 2, 3, 4, 6), 0, (Keep((0,)), Bank()), "banking"),
        ((1, 2), 200, (Keep((0,)), Roll()), "daring"),
        ((1, 5, 2, 3, 3), 0, (Keep((0, 1)), Roll()), "hoarding"),
    ],
)
def test_a_mistake_at_bones_is_too(dice, stake, played, habit):
    round_ = Round((*dice, 0, 0, 0)[:5], tuple(range(len(dice))), stake=stake, rolls=1)
    position = BonesPosition((Standing(200, True), Standing(250, True)), starter=0, round=round_)
    book = bots.playbook("bones")
    best = book.options(position)[0].moves
    assert habit_behind(bots.rules_of("bones"), book, position, played, best) == habit


def add(user, *games, kind="lemon", **fields):
    """Each game is what its habits cost. The first is the latest."""
    for age, costs in enumerate(games):
        habits = {name: {"cost": cost, "worst": cost} for name, cost in costs.items()}
        Performance.objects.create(
            user=user,
            kind=kind,
            ended=timezone.now() - timedelta(days=age),
            total=200,
            accuracy=80,
            **{"slips": {"seat": 0, "in_points": True, "habits": habits}} | fields,
        )


def named(user):
    return [(each.habit, each.cost) for each in evidence_on(user.pk, "lemon").findings]


@pytest.mark.parametrize(
    "games",
    [
        pytest.param([{"chance": 9}] * 4, id="too few games"),
        pytest.param([{"chance": 40}] * 2 + [{}] * 3, id="too few repeats"),
        pytest.param([{"chance": 9}] * 5 + [{}] * 15, id="too small a share"),
        pytest.param([{"chance": 1.5}] * 3 + [{}] * 2, id="too cheap"),
        pytest.param([{}] * 20 + [{"chance": 9}] * 20, id="mended"),
    ],
)
def test_no_habit_is_named_on_too_little_evidence(ana, games):
    add(ana, *games)
    add(ana, *[{"chance": 9}] * 5, hinted=True)
    add(ana, *[{"chance": 9}] * 5, kind="quick")
    add(ana, {}, slips=None)
    assert named(ana) == []
    assert "data-habit" not in client_of(ana).get("/profile/progress/?game=lemon").text


@pytest.mark.postgres_too
def test_the_three_costliest_habits_are_named_with_their_cost_in_an_average_game(ana):
    add(ana, *[{"chance": 5, "bonus": 10, "zeros": 2, "chasing": 4}] * 3, {}, {"bonus": 0.5})
    assert named(ana) == [("bonus", "6.1"), ("chance", "3.0"), ("chasing", "2.4")]
    page = text_of(client_of(ana).get("/profile/progress/"))
    assert "It costs you 6.1 points a game." in page
    assert "Seen in 3 of your last 5 games." in page


def play_hastily(ana, number):
    """Always the best box, but never a second roll."""
    store = begin("junior", ana, seed=f"{number:064x}")
    while not store.load().over:
        options = bots.playbook("junior").options(make(store, write_move(Roll())).position)
        make(store, *map(write_move, next(o.moves for o in options if o.moves[1] == Pass())))
    return store


@pytest.mark.slow
def test_a_habit_is_found_in_real_games_and_has_puzzles_for_just_that(ana, make_user):
    stores, client = [play_hastily(ana, number) for number in range(5)], client_of(ana)
    review_games()
    reviews = {s.game_id: coach.review("junior", History.of(s.record()).steps()) for s in stores}
    (finding,) = evidence_on(ana.pk, "junior").findings
    assert finding.habit == "stopping"
    assert float(finding.cost) == pytest.approx(
        sum(r.lost[0] for r in reviews.values()) / 5, abs=0.06
    )
    assert "stopping" in personal_data.export(ana)["progress"][0]["slips"]["habits"]

    (url,) = re.findall(
        r'href="(/profile/progress/stopping/[^"]*)"', client.get("/profile/progress/").text
    )
    url = unescape(url)
    for number, (game_id, _seat) in enumerate(finding.examples, 1):
        worst = max(reviews[game_id].decisions, key=lambda decision: decision.lost)
        assert tuple(die.face for die in client.get(url).context["scene"]["hand"]) == worst.dice
        pick = address(number, worst.best.moves).partition(f"puzzle={number}")[2]
        url = client.get(url + pick).context["onward"]
    assert "Solved: 5 of 5" in client.get(url).text

    for stranger in (Client(), client_of(make_user("EVE"))):
        assert stranger.get(url).status_code == 302
    Game.objects.filter(pk=stores[0].game_id).update(status=Game.Status.DELETED)
    Game.objects.filter(pk=stores[1].game_id).delete()
    (later,) = evidence_on(ana.pk, "junior").findings
    assert (later.cost, len(later.examples)) == (finding.cost, 3)
