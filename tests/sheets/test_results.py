import io
import re

import pytest
from django.core.management import call_command
from msgspec.structs import replace

from circles import membership
from circles.models import RatingChange
from games import bots
from games.bots import shelf
from games.rules import rules_for
from games.rules.sheets import DESIGNS
from games.sheets import keeping
from games.study.tally import tally_of
from tests.casual.steps import finish, start
from tests.circles.steps import standings
from tests.games.playing import client_of, finish_yams, new_game
from tests.games.test_personal_data import delete_account
from tests.sheets.steps import Tab, house, kept_by, latest_game, play_through, short_sheet
from tests.way_in.steps import PLAY, Form

pytestmark = pytest.mark.django_db


@pytest.fixture
def solved_sheet(tmp_path, monkeypatch):
    """The coach charts no game on a sheet that is still to be solved."""
    monkeypatch.setattr(shelf, "folder", tmp_path)
    bots.playbook(rules_for("house", sheet=short_sheet())).solve(tmp_path, iter)


def results(user):
    page = client_of(user).get("/profile/").text
    found = re.findall(r'class="tally">\s*<h3>(.*?)</h3>.*?<dd>(\d+)</dd>', page, re.S)
    return {title: int(played) for title, played in found if played != "0"}


def tabs(user, circle):
    page = client_of(user).get(circle.get_absolute_url()).text
    return re.findall(r'<a href="\?game=[^"]*period=month"[^>]*><bdi>(.*?)</bdi>', page)


def test_results_are_kept_apart_for_each_set_of_rules_whatever_their_names(ana, bob):
    finish_yams(new_game(ana, bob, kind="junior"), ana, bob)
    play_through(replace(DESIGNS["junior"], name="For Tom"), ana, bob)
    play_through(short_sheet("Old name"), ana, bob)
    same = play_through(short_sheet(), ana, bob)
    other = play_through(short_sheet(points=5), ana, bob)
    assert results(bob) == {"Junior": 2, "Gran’s": 1, "Gran’s (2)": 2}
    assert 'ANA <span class="tag">Gran’s (2)</span>' in client_of(bob).get("/profile/").text
    assert (tally_of(same).games, tally_of(other).games) == (2, 1)
    assert sum(each.won for each in tally_of(other).wins) in (1, 2)
    kept_by(bob, short_sheet("Bob’s name"))
    assert results(bob) == {"Junior": 2, "Gran’s": 1, "Bob’s name": 2}


@pytest.mark.usefixtures("solved_sheet")
def test_strangers_with_the_same_rules_never_see_each_others_names(ana, bob, cleo, make_user):
    dan = make_user("DAN")
    theirs = membership.create(cleo, "Theirs")
    membership.join(theirs.join_token, dan)
    kept_by(ana, short_sheet("Secret"))
    for name, *players in (("Secret", ana, bob), ("", cleo, dan), ("Secret", ana, bob)):
        table = play_through(short_sheet(name), *players)
    call_command("review_games", stdout=io.StringIO())
    progress = f"/profile/progress/?game={table.rules.kind}"
    assert "Scores at Secret" in Tab(client_of(bob), progress).words
    for path in ("/profile/", progress, theirs.get_absolute_url()):
        assert "House rules" in client_of(dan).get(path).text.partition("<footer")[0]
    for path in ("/profile/", progress, "/profile/data.json", theirs.get_absolute_url(), "/games/"):
        assert "Secret" not in client_of(dan).get(path).text


@pytest.mark.usefixtures("solved_sheet")
def test_progress_charts_each_sheet_by_itself_and_names_one_played_alone(ana):
    client = client_of(ana)
    for url, fields in (("/house/", house(short_sheet())), ("/junior/", {})):
        start(client, url, bots=0, **fields)
        finish(client, url)
    call_command("review_games", stdout=io.StringIO())
    tab = Tab(client, "/profile/progress/")
    assert "Scores at Junior" in tab.words
    assert "Scores at Gran’s" in tab.follow("Gran’s").words
    assert "Scores at Junior" not in tab.words
    assert client.get("/profile/progress/?game=house-0123456789abcdef").status_code == 404


def test_a_circle_has_a_table_ratings_and_records_for_each_set_of_rules(ana, bob, cleo, family):
    finish_yams(new_game(ana, bob, kind="junior"), ana, bob)
    first = play_through(short_sheet(), ana, bob)
    play_through(short_sheet(), ana, bob)
    play_through(short_sheet(points=5), ana, bob)
    assert tabs(cleo, family) == ["Yams", "Quick Yams", "Bones", "Junior", "Gran’s", "Gran’s (2)"]
    assert standings(cleo, family)["ANA"][0] == "1"
    assert standings(cleo, family, f"?game={first.rules.kind}")["ANA"][0] == "2"
    assert RatingChange.objects.values("kind").distinct().count() == 3
    tab = Tab(client_of(cleo), f"/circles/{family.pk}/?game={first.rules.kind}")
    replay = next(e["href"] for e in tab.page.having("class", "record"))
    assert f"?game={first.rules.kind}#records" in tab.client.get(tab.path + replay).text
    tab.press("Play<").press(PLAY)
    assert (latest_game().design, latest_game().seat_count) == (short_sheet(), 3)


@pytest.fixture
def house_sheet(ana, family):
    kept = keeping.keep(ana, short_sheet())
    Tab(client_of(ana), f"/sheets/own-{kept.pk}/").press("Make it the house sheet")
    return kept


def first_offered(user):
    tab = Tab(client_of(user), "/games/")
    assert tab.games[0][0] == tab.games[1]
    tab.press(PLAY, {"with": "phones"})
    return latest_game().design


def test_a_circles_house_sheet_is_offered_first_to_its_members(bob, cleo, family, house_sheet):
    kept_by(bob, short_sheet("Bob’s own", 5))
    assert tabs(bob, family)[0] == "Gran’s"
    assert first_offered(bob) == short_sheet()
    assert "Bob has a table open Gran’s" in Tab(client_of(cleo), f"/circles/{family.pk}/").words
    Tab(client_of(cleo), f"/circles/{family.pk}/").press("Open a table")
    assert (latest_game().owner, latest_game().design) == (cleo, short_sheet())
    membership.leave(family.pk, bob)
    assert client_of(bob).get(f"/sheets/circle-{family.pk}/").status_code == 404


def test_only_the_member_in_charge_chooses_a_house_sheet_which_can_be_ready_made(ana, bob, family):
    url = f"/circles/{family.pk}/sheet/"
    assert (
        "Only the member in charge"
        in client_of(bob).post(url, {"game": "french"}, follow=True).text
    )
    assert "Bones has no sheet" in client_of(ana).post(url, {"game": "bones"}, follow=True).text
    tab = Tab(client_of(ana), f"/circles/{family.pk}/").follow("Choose a house sheet")
    tab.press("Save", {"game": "balkan"})
    assert tabs(bob, family) == ["Balkan", "Yams", "Quick Yams", "Bones"]
    Form(client_of(bob), "/games/").play()
    assert latest_game().kind == "balkan"
    tab.open(url).press("Save", {"game": "none"})
    assert tabs(bob, family) == ["Yams", "Quick Yams", "Bones"]


def test_a_house_sheet_follows_its_authors_edits_only_while_they_are_in_charge(
    ana, bob, cleo, family, house_sheet
):
    play_through(short_sheet(), ana, bob)
    tab = Tab(client_of(ana), f"/circles/{family.pk}/").follow("See the sheet")
    tab.follow("Change the rules").press("keep", {"bonus-points": "5"})
    assert "“The Pops” now plays by the new rules" in tab.words
    assert first_offered(cleo) == short_sheet(points=5)
    assert tabs(bob, family) == ["Gran’s", "Yams", "Quick Yams", "Bones", "Gran’s (2)"]
    membership.hand_over(family.pk, ana, bob.pk)
    keeping.change(ana, house_sheet.pk, short_sheet(points=6))
    assert first_offered(bob) == short_sheet(points=5)


@pytest.mark.parametrize("event", ["deletes it", "leaves", "is erased"])
def test_a_circle_keeps_its_house_sheet_whatever_its_author_does(
    ana, bob, family, house_sheet, event
):
    {
        "deletes it": house_sheet.delete,
        "leaves": lambda: membership.leave(family.pk, ana),
        "is erased": lambda: delete_account(ana),
    }[event]()
    assert first_offered(bob) == short_sheet()
