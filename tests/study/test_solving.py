"""A family's sheet is solved beside the site, and its games go on meanwhile."""

from io import StringIO

import psutil
import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.management import call_command
from filelock import FileLock

from games import bots, limits
from games.bots import shelf
from games.models.results import Performance
from games.rules.design_json import read_design, write_design
from games.rules.sheets import DESIGNS
from games.study import solving
from games.study.reviewer import verdict_of
from tests.bots.sheets import altered_yams, in_disguise, own_shelf, rules_from, saved, tiny  # noqa: F401
from tests.study.finishing import begin, finish
from tests.study.test_puzzles import address
from tests.support.programs import wait_until

pytestmark = pytest.mark.usefixtures("own_shelf")

OURS = tiny(name="Gran’s", bonus={"at": 50, "points": 30})


def waiting():
    return len(list(shelf.folder.glob("*.asked")))


def solve_here(sheet):
    bots.playbook(rules_from(sheet)).solve(shelf.folder, iter)


def test_a_sheet_is_asked_for_once_whatever_its_names_and_solved_by_another_process(ana):
    design = read_design(OURS)
    solving.ask_for(design, ana)
    solving.ask_for(read_design(OURS | {"name": "Ours"}), AnonymousUser())
    (request,) = shelf.folder.iterdir()
    assert "name" not in request.read_text()
    assert solving.best_average(design) is None
    with FileLock(shelf.folder / "lock"):  # another server is at work
        assert not solving.solve_next()
    assert solving.solve_next()
    assert solving.best_average(design) == pytest.approx(102.2009, abs=1e-3)
    solving.ask_for(design, ana)
    assert (waiting(), solving.solve_next()) == (0, False)


def test_a_sheet_that_needs_no_solving_is_not_asked_for(ana):
    for sheet in (altered_yams(), in_disguise("american")):
        solving.ask_for(read_design(sheet), ana)
    assert waiting() == 0
    assert solving.best_average(read_design(altered_yams())) is None
    assert solving.best_average(read_design(in_disguise("american"))) == pytest.approx(254.5877)


def test_solving_is_limited_for_each_user_for_the_site_and_in_its_line(make_user, monkeypatch):
    monkeypatch.setattr(limits, "SOLVES_PER_HOUR", 2)
    monkeypatch.setattr(limits, "SOLVES_PER_HOUR_IN_ALL", 5)
    monkeypatch.setattr("plumbing.rate_limits._counter", lambda key, seconds: key)
    sheets, counts = (read_design(tiny(points)) for points in range(100)), []
    for asker in (make_user("ANA"), None, AnonymousUser(), make_user("BOB")):
        for _ in range(3):
            solving.ask_for(next(sheets), asker)
        counts.append(waiting())
    assert counts == [2, 4, 4, 5]
    monkeypatch.setattr(limits, "SOLVES_PER_HOUR_IN_ALL", 100)
    monkeypatch.setattr(limits, "SHEETS_WAITING", 5)
    solving.ask_for(next(sheets), make_user("EVE"))
    assert waiting() == 5


def test_a_request_that_fails_is_logged_and_holds_up_no_other(ana, monkeypatch, caplog):
    monkeypatch.setattr(solving, "LOOK_EVERY_SECONDS", 0)
    solving.ask_for(read_design(OURS), ana)
    next(shelf.folder.iterdir()).write_text("")
    assert (solving.solve_next(), waiting()) == (True, 0)
    assert "was not solved" in caplog.text


def test_a_folder_that_cannot_be_written_stops_no_game(ana, monkeypatch, caplog):
    shelf.folder.write_text("not a folder")
    solving.ask_for(read_design(OURS), ana)
    assert "cannot be queued" in caplog.text


def test_starting_a_game_asks_unless_its_dice_are_real(ana, django_capture_on_commit_callbacks):
    for real_dice, asked in ((True, 0), (False, 1)):
        with django_capture_on_commit_callbacks(execute=True):
            begin("house", ana, sheet=read_design(OURS), real_dice=real_dice)
        assert waiting() == asked


def test_a_game_goes_on_when_its_sheet_is_solved_and_hints_become_exact(ana, client):
    store = begin("house", ana, "@perfect", sheet=read_design(OURS))
    finish(store, moves=1)
    client.force_login(ana)

    def hint():
        return client.post(f"/games/{store.game_id}/hint/", {"confirmed": "yes"}).text

    assert ("the estimated total" in hint(), waiting()) == (True, 1)
    solve_here(OURS)
    assert "the total to expect" in hint()
    verdict = verdict_of(store, finish(store, "perfect"))
    assert (verdict.exact, [seat.lost for seat in verdict.seats]) == (True, [0, 0])


def test_an_estimate_is_shown_but_never_stored_and_its_puzzles_stay_its_own(ana, visit):
    store, behind = begin("house", ana, sheet=read_design(OURS)), begin("junior", ana)
    estimate = verdict_of(store, finish(store, "beginner"))
    finish(behind)
    assert "until the coach has solved this sheet" in visit(store, "review/").text
    question = visit(store, "puzzles/")
    assert 'name="estimated"' in question.text
    call_command("review_games", stdout=StringIO())
    assert ([each.kind for each in Performance.objects.all()], waiting()) == (["junior"], 1)

    solve_here(OURS)
    answer = visit(store, address(1, estimate.seats[0].costliest[0].best) + "&estimated=on").context
    assert (answer["verdict"], answer["answer"].grade) == (estimate, "best")
    assert "estimated=on" in answer["onward"]
    assert Performance.objects.count() == 1
    call_command("review_games", stdout=StringIO())
    review = visit(store, "review/")
    (exact,) = review.context["verdict"].seats
    assert "estimates" not in review.text
    assert exact.expected == solving.best_average(read_design(OURS)) != estimate.seats[0].expected
    assert Performance.objects.get(game=store.game_id).accuracy == exact.accuracy


@pytest.mark.slow
def test_a_server_solves_at_low_priority_and_takes_it_up_again_after_a_kill(start_site):
    site = start_site()
    sheet = write_design(DESIGNS["american"]) | {"extra_five": 50}
    site.make_user("ANA")
    site.shell(f"""
        from games.rules.design_json import read_design
        from tests.study.finishing import begin
        begin("house", User.objects.get(), sheet=read_design({sheet!r}))
    """)
    folder = site.data_dir / "solved"

    def solver():
        children = psutil.Process(site.process.pid).children()
        return next((child for child in children if child.nice() == 19), None)

    wait_until(solver, "a solver of low priority")
    site.kill()
    assert [path.suffix for path in folder.glob("house-*")] == [".asked"]
    site.start()
    wait_until(lambda: [path.suffix for path in folder.glob("house-*")] == [".npy"], "the table")
    average = site.shell("""
        from games.models import Game
        from games.study.solving import best_average
        print(best_average(Game.objects.get().design))
    """)
    assert 245.8708 < float(average) < 254.5877  # with no extra points, and with twice as many
