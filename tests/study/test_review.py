import io
import json
import re
import threading

import pytest
from django.core.management import call_command

from games.bots import coach
from games.models import Game, Move
from games.models.results import Performance
from games.rules.sheets import LEMON
from games.study import reviewer
from games.study.units import Unit
from games.table import Venue
from tests.games.playing import PASS, ROLL, choose, client_of, finish_yams, resign
from tests.study.finishing import begin, finish, make


def figures(page):
    """Each seat's printed shares, by name."""
    return [
        {
            name: float(figure.replace("−", "-").rstrip("%"))
            for name, figure in re.findall(r'data-share-of="([\w-]+)">([^<]+)<', section)
        }
        for section in page.split('class="card report"')[1:]
    ]


def run(*arguments):
    output = io.StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


@pytest.fixture
def reviews(monkeypatch):
    """The name of the thread on which each review ran."""
    threads, review = [], coach.review

    def counted(*arguments):
        threads.append(threading.current_thread().name)
        return review(*arguments)

    monkeypatch.setattr(coach, "review", counted)
    return threads


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "scale"), [("yams", 1), ("lemon", 1), ("bones", 100)])
def test_the_page_adds_up_and_agrees_with_the_command(ana, visit, tmp_path, kind, scale):
    store = begin(kind, ana, "@normal", venue=Venue.CASUAL)
    table = finish(store)
    (tmp_path / "record.json").write_bytes(visit(store, "record.json").content)
    printed = json.loads(run("review", tmp_path / "record.json"))
    page = visit(store, "review/").text

    results = table.rules.totals(table.position)
    if kind == "bones":
        results = [100 * (seat in table.rules.winners(table.position)) for seat in (0, 1)]
    assert [shares["result"] for shares in figures(page)] == list(results)
    for seat, shares in enumerate(figures(page)):
        assert shares["lost"] == pytest.approx(-scale * printed["lost"][seat], abs=0.051)
        assert shares["luck"] == pytest.approx(scale * printed["luck"][seat], abs=0.21)
        assert shares.pop("result") == pytest.approx(sum(shares.values()))
    assert ("These figures are estimates" in page) == (kind == "yams")
    assert ("chances to win" in page) == (kind == "bones")
    assert "Play stopped early" not in page


def test_the_costliest_decisions_come_first_and_link_to_the_dice_as_they_lay(ana, visit):
    store = begin("lemon", ana, venue=Venue.CASUAL)
    for box in reversed(LEMON.boxes):
        make(store, ROLL, choose(box), PASS)
    response = visit(store, "review/")
    (report,) = response.context["reports"]
    decisions = coach.review(
        "lemon", ((s.before.position, s.move, s.after.position) for s in store.record().steps())
    ).decisions
    worst = sorted(decisions, key=lambda decision: -decision.lost)[:5]
    assert [m.difference for m in report.costliest] == [f"−{d.lost:.1f}" for d in worst]
    assert report.choices == 15
    for mistake in report.costliest:
        assert f'href="/games/{store.game_id}/replay/?move={mistake.move}"' in response.text
        then = visit(store, f"replay/?move={mistake.move}")
        assert re.findall(r'data-face="(\d)"', then.text) == [str(d.face) for d in mistake.dice]
        assert mistake.played.text.removeprefix("Score ") in then.context["caption"]
        assert mistake.best.text != mistake.played.text
    luck, skill = report.chart.lines
    assert len(luck.spots) == len(skill.spots) == 16


@pytest.mark.slow
def test_perfect_play_gives_nothing_away(ana, visit):
    store = begin("lemon", ana, venue=Venue.CASUAL)
    finish(store, "perfect")
    page = visit(store, "review/").text
    assert figures(page)[0]["lost"] == 0
    assert "Well played!" in page


@pytest.mark.parametrize("kind", ["yams", "bones"])
@pytest.mark.parametrize("rolls", [0, 3])
def test_a_resigned_game_shows_what_was_still_to_be_expected(ana, visit, kind, rolls):
    store = begin(kind, ana, "Bob")
    make(store, *[ROLL] * rolls, resign(1))
    page = visit(store, "review/").text
    assert page.count("Expected when play stopped") == 2
    assert all(shares["result"] > 20 for shares in figures(page))


def test_ones_own_seat_comes_first(ana, make_user):
    bob = make_user("BOB")
    store = begin("yams", ana, bob)
    make(store, resign(0))
    reports = client_of(bob).get(f"/games/{store.game_id}/review/").context["reports"]
    assert [report.name for report in reports] == ["Bob", "Ana"]


def test_a_game_is_reviewed_once_on_the_coachs_thread(ana, visit, reviews):
    store = begin("yams", ana, "Bob")
    make(store, ROLL, resign(1))
    assert figures(visit(store, "review/").text) == figures(visit(store, "review/").text)
    assert reviews == ["coach_0"]


def test_while_the_coach_is_busy_the_page_says_so_and_comes_back(ana, visit, reviews, monkeypatch):
    first, second = begin("yams", ana, "Bob"), begin("yams", ana, "Bob")
    for store in (first, second):
        make(store, ROLL, resign(1))
    free = threading.Event()
    reviewer._thread.submit(free.wait, 60)
    with monkeypatch.context() as impatient:
        impatient.setattr("games.views.study.PATIENCE_SECONDS", 0)
        impatient.setattr(reviewer, "MOST_WAITING", 1)
        waiting = [visit(store, "review/") for store in (first, first, second)]
        queued = len(reviewer._waiting)
    free.set()
    assert [(page.status_code, page["Refresh"]) for page in waiting] == [(202, "1")] * 3
    assert queued == 1
    assert [visit(store, "review/").status_code for store in (first, second)] == [200, 200]
    assert len(reviews) == 2


def test_figures_are_written_with_their_sign_and_unit():
    points, chance = Unit(in_points=True), Unit(in_points=False)
    assert [points.signed(value) for value in (3.26, -3.26, -0.04)] == ["+3.3", "−3.3", "0.0"]
    assert (chance.plain(0.50649), chance.signed(-0.151)) == ("50.6%", "−15.1%")


@pytest.mark.slow
@pytest.mark.postgres_too
def test_the_profile_gets_its_figures_without_a_review_being_opened(ana, caplog):
    whole, broken, resigned = begin("yams", ana), begin("yams", ana), begin("yams", ana, "Bob")
    finish_yams(whole.game_id, ana)
    make(resigned, ROLL, resign(1))
    make(broken, ROLL, resign(0))
    broken.seats.update(counted=True)
    Move.objects.filter(game_id=broken.game_id).update(data={"move": "bank"})

    assert run("review_games") == "Games reviewed: 1\n"
    assert f"game {broken.game_id} breaks the rules" in caplog.text
    assert run("review_games") == "Games reviewed: 0\n"
    (point,) = Performance.objects.all()
    assert point.game_id == whole.game_id
    assert f"<dd>{point.total}</dd>" in client_of(ana).get("/profile/").text
    assert not Game.objects.filter(charted=False).exists()


@pytest.mark.slow
def test_a_review_gives_reasons_weighs_mistakes_and_praises_what_was_not_obvious(ana, visit):
    sharp, childlike = begin("american", ana), begin("american", ana)
    finish(sharp, "perfect")
    finish(childlike, "beginner")
    (praised,), (corrected,) = (visit(s, "review/").context["reports"] for s in (sharp, childlike))
    assert praised.praise
    assert all(float(find.difference) >= 1 for find in praised.praise)
    assert not corrected.praise
    Game.objects.update(hinted=True)
    assert not visit(sharp, "review/").context["reports"][0].praise
    worst = corrected.costliest[0]
    assert worst.weight == "blunder"
    assert worst.reason in visit(childlike, "review/").text
