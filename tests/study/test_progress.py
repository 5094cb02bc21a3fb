import io
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.erasure import erase
from games import personal_data
from games.casual.tidying import clear_idle
from games.models import Game
from games.models.results import Performance
from games.play.signals import guest_signed_up
from games.rules import GAMES
from games.study import performances
from games.study.reviewer import verdict_of
from games.study.trends import GAMES_ON_A_PAGE, GAMES_ON_PROFILE, recent_trends
from games.table import Venue
from tests.games.playing import PASS, ROLL, choose, client_of, finish_yams, resign, wait
from tests.study.finishing import begin, finish, make


def review_games():
    call_command("review_games", stdout=io.StringIO())


def hurry(store):
    """One roll a turn, alone on a sheet."""
    for box in store.load().rules.boxes:
        make(store, ROLL, choose(box), PASS)
    return store


def add(user, accuracies, kind="lemon", **fields):
    """One a day, the last of them today."""
    Performance.objects.bulk_create(
        Performance(
            user=user,
            kind=kind,
            ended=timezone.now() - timedelta(days=age),
            total=2 * accuracy,
            accuracy=accuracy,
            **fields,
        )
        for age, accuracy in enumerate(reversed(accuracies))
    )


@pytest.mark.slow
@pytest.mark.postgres_too
def test_games_of_every_venue_get_one_point_which_outlasts_them(ana):
    stores = [
        hurry(begin("quick", ana)),
        hurry(begin("quick", ana, venue=Venue.DAILY)),
        hurry(begin("lemon", ana, venue=Venue.CASUAL, hinted=True)),
    ]
    assert "still going through" in client_of(ana).get("/profile/progress/").text
    for store in stores:
        wait(store.game_id, days=100 - store.game_id % 5)
    review_games()
    expected = []
    for store, daily in zip(stores, (False, True, False), strict=True):
        table = store.load()
        (total,), (seat,) = table.rules.totals(table.position), verdict_of(store, table).seats
        expected.append(
            (table.game, table.waiting_since, total, seat.accuracy, daily, table.hinted)
        )
    assert clear_idle() == 2
    assert [game[1:-1] for game in recent_trends(ana.pk).games] == sorted(
        expected, key=lambda g: g[1]
    )
    page = client_of(ana).get("/profile/progress/").text
    assert page.count("/review/") == 1
    assert f"/games/{stores[0].game_id}/review/" in page
    assert "still going through" not in page


@pytest.mark.slow
def test_bones_against_a_bot_is_charted_and_a_shared_device_is_not(ana):
    alone = begin("bones", ana, "@normal", venue=Venue.CASUAL)
    shared = begin("lemon", ana, "Bob", venue=Venue.CASUAL)
    finish(alone, "normal")
    for box in GAMES["lemon"].boxes:
        make(shared, *(ROLL, choose(box), PASS) * 2)
    resigned = begin("quick", ana, "Bob")
    make(resigned, ROLL, choose("any:YM"), PASS, resign(1))
    review_games()
    assert [game.game_id for game in recent_trends(ana.pk).games] == [alone.game_id]
    assert not performances.games_to_chart().exists()


def test_a_game_played_logged_out_is_charted_once_an_account_takes_it(ana):
    store = hurry(begin("quick", ana, venue=Venue.DAILY))
    Game.objects.update(owner=None, browser="b")
    verdict_of(store, store.load())
    review_games()
    assert not Performance.objects.exists()
    Game.objects.update(owner=ana, browser="")
    review_games()
    assert Performance.objects.get().user == ana


@pytest.mark.slow
def test_a_guest_who_signs_up_afterwards_gets_a_point_and_the_host_no_second(ana, make_user):
    store, bob = begin("quick", ana, "Gran"), make_user("BOB")
    finish_yams(store.game_id, ana)
    review_games()
    store.seats.filter(seat=1).update(user=bob, counted=True)
    guest_signed_up.send(Game, game_id=store.game_id, seat=1, user=bob)
    review_games()
    assert sorted(Performance.objects.values_list("user", flat=True)) == [ana.pk, bob.pk]


def test_the_figures_and_the_marks(ana, make_user):
    add(ana, [10, 20, 30, 40, 50, 60])
    add(ana, [100], "quick", hinted=True, daily=True)
    add(make_user("BOB"), [99])
    trends = recent_trends(ana.pk)
    accuracy = trends.accuracy
    assert (accuracy.latest, accuracy.mean, accuracy.best) == (100, 44, 60)
    assert (accuracy.games.count("M"), accuracy.dailies) == (6, "M100.00 0.00h.01")
    assert accuracy.average.split()[0] == "66.67,70.00"  # 30 at the fifth game of seven
    scores = [(str(title), trend.latest, trend.best) for title, trend in trends.scores]
    assert scores == [("Lemon Dice", 120, 120), ("Quick Yams", 200, None)]


@pytest.mark.postgres_too
def test_the_profile_reads_its_latest_games_in_one_bounded_query(ana):
    add(ana, [10] * 200 + [90] * GAMES_ON_PROFILE)
    client = client_of(ana)
    with CaptureQueriesContext(connection) as queries:
        page = client.get("/profile/").text
    (sql,) = (query["sql"] for query in queries if "games_performance" in query["sql"])
    assert sql.endswith(f"LIMIT {GAMES_ON_PROFILE}")
    assert "<dt>Average</dt><dd>90</dd>" in page
    assert "Scores at Lemon Dice" in page
    if connection.vendor == "sqlite":
        plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
        assert "performance_by_time" in plan
        assert "TEMP B-TREE" not in plan


def test_the_page_goes_back_in_time_and_to_one_game(ana):
    add(ana, [10] + [90] * GAMES_ON_A_PAGE)
    add(ana, [70], "bones")
    client = client_of(ana)

    def shown(query):
        return [
            g.accuracy for g in client.get(f"/profile/progress/?{query}").context["trends"].games
        ]

    assert "?game=lemon&amp;page=2" in client.get("/profile/progress/?game=lemon").text
    assert (shown("game=lemon&page=2"), shown("game=bones"), shown("game=yams")) == ([10], [70], [])
    for query in ("game=chess", "page=0", "page=3", "page=²", "page=" + "9" * 30):
        page = client.get(f"/profile/progress/?{query}")
        assert (page.status_code, "There is no such" in page.text) == (404, True)
    assert Client().get("/profile/progress/").status_code == 302


def test_the_points_are_in_the_download_and_go_with_the_account(ana, make_user):
    add(ana, [80])
    add(make_user("BOB"), [70])
    (point,) = personal_data.export(ana)["progress"]
    assert (point["accuracy"], point["total"]) == (80, 160)
    erase(ana)
    assert Performance.objects.get().accuracy == 70
