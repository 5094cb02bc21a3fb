import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.erasure import erase
from circles import membership
from circles.models import Circle
from games.contests.daily import today
from games.models import Entry
from games.seats import blocks
from tests.casual.steps import DAILY, QUICK_DAILY, log_out, make, play_out, say_mine, start
from tests.games.playing import ROLL, client_of
from tests.support.load import club

pytestmark = pytest.mark.django_db
LINE = r'class="place[^>]*>(\d+)<.*?<bdi>(.*?)</bdi>(.*?)<b>(\d+)</b>'


def lines(client, url):
    """Rank, name and total, with a star for a second try."""
    return [
        f"{rank} {name.upper()} {total}" + "*" * ("second try" in mark)
        for rank, name, mark, total in re.findall(LINE, client.get(url).text)
    ]


def score(client, total, url=QUICK_DAILY):
    """Notes a result without the moves, which the circle's page never reads."""
    table = start(client, url)
    Entry.objects.filter(game=table.id).update(total=total, finished=True)
    return client


@pytest.mark.slow
@pytest.mark.parametrize("url", [QUICK_DAILY, DAILY])
def test_the_results_show_everywhere_once_you_have_finished_and_not_before(family, ana, bob, url):
    score(client_of(bob), 999, url)
    client, pages = client_of(ana), [url, f"{url}{today()}/", family.get_absolute_url()]
    assert [lines(client, page) for page in pages] == [[]] * 3
    table = play_out(start(client, url), turns=12)
    assert [lines(client, page) for page in pages] == [[]] * 3
    (total,) = table.rules.totals(play_out(table).position)
    assert [lines(client, page) for page in pages] == [["1 BOB 999", f"2 ANA {total}"]] * 3


def test_one_daily_opens_neither_the_other_nor_another_day(family, ana, bob, time_machine):
    time_machine.move_to("2020-03-01 12:00 +0000")
    for url in (QUICK_DAILY, DAILY):
        score(client_of(bob), 300, url)
    client = score(client_of(ana), 200, DAILY)
    assert lines(client, family.get_absolute_url()) == ["1 BOB 300", "2 ANA 200"]
    time_machine.move_to("2020-03-02 12:00 +0000")
    score(client_of(bob), 310, DAILY)
    assert lines(client, family.get_absolute_url()) == []


@pytest.mark.postgres_too
@pytest.mark.parametrize("url", [QUICK_DAILY, DAILY])
def test_a_second_try_on_a_tablet_is_marked_and_yields_a_tie(family, ana, bob, cleo, url):
    tablet = score(client_of(ana), 200, url)
    tablet.force_login(bob)
    score(tablet, 250, url)
    score(client_of(cleo), 250, url)
    assert lines(tablet, family.get_absolute_url()) == ["1 CLEO 250", "1 BOB 250*", "3 ANA 200"]


def test_a_look_at_the_dice_while_logged_out_makes_a_second_try(family, ana):
    client = Client()
    start(client, QUICK_DAILY)
    client.force_login(ana)
    say_mine(client, "no")
    assert lines(score(client, 200), family.get_absolute_url()) == ["1 ANA 200*"]


@pytest.mark.parametrize(("moves", "mark"), [((), ""), ((ROLL,), "*")])
def test_going_on_at_a_tablet_that_has_shown_the_dice_is_marked_but_looking_is_not(
    family, ana, bob, moves, mark
):
    phone, tablet = client_of(bob), client_of(ana)
    start(phone, QUICK_DAILY)
    anas = start(tablet, QUICK_DAILY)
    tablet.force_login(bob)
    make(tablet, QUICK_DAILY, start(tablet, QUICK_DAILY), *moves)
    log_out(tablet)
    tablet.force_login(ana)
    make(tablet, QUICK_DAILY, anas, ROLL)
    score(phone, 250)
    assert lines(score(tablet, 200), family.get_absolute_url()) == [f"1 BOB 250{mark}", "2 ANA 200"]


@pytest.mark.parametrize("parting", ["blocks", "is blocked", "leaves", "deactivated", "deleted"])
def test_whoever_is_out_of_the_circles_sight_has_no_line(family, ana, bob, make_user, parting):
    client = score(client_of(ana), 200)
    score(client_of(bob), 250)
    score(client_of(make_user("STRANGER")), 300)
    assert lines(client, family.get_absolute_url()) == ["1 BOB 250", "2 ANA 200"]
    {
        "blocks": lambda: blocks.block(bob, ana),
        "is blocked": lambda: blocks.block(ana, bob),
        "leaves": lambda: membership.leave(family.pk, bob),
        "deactivated": lambda: type(bob).objects.filter(pk=bob.pk).update(is_active=False),
        "deleted": lambda: erase(bob),
    }[parting]()
    assert lines(client, family.get_absolute_url()) == ["1 ANA 200"]


def test_a_large_circle_shows_ten_lines_and_your_own_in_no_more_queries(db):
    made = club.fill(members=30, games=30)
    new, large = (Circle.objects.get(pk=made[size]) for size in ("new", "large"))
    client, counts = client_of(large.owner), []
    for circle in (new, new, large):
        with CaptureQueriesContext(connection) as queries:
            shown = lines(client, circle.get_absolute_url())
        counts.append(len(queries))
    assert counts[1] == counts[2]
    assert len(shown) == 2 * 11
    assert shown[10].startswith("30 MEMBER0 ")
    assert len(lines(client, f"{large.get_absolute_url()}?everyone")) == 2 * 30
