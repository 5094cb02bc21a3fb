"""A daily's rank and histogram, the parting from the bot, and past days."""

import re
from datetime import date

import pytest
from django.db import connection
from django.test import Client

from accounts.erasure import erase
from circles import membership
from circles.models import Membership
from games.contests.daily import open_daily
from games.contests.day_ranks import DayRank
from games.contests.perfect import PerfectGame
from games.models import Contest, Entry
from tests.casual.steps import QUICK_DAILY as DAILY
from tests.casual.steps import make, play_out, shown, start, total
from tests.games.playing import ROLL, client_of, keep
from tests.support.load import crowded_daily

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
FIRST, PAST = f"{DAILY}2020-03-01/", f"{DAILY}2020-02-20/"


def rank(client, url=DAILY):
    found = re.search(r'data-rank="(\d+)" data-players="(\d+)"', client.get(url).text)
    return found and tuple(map(int, found.groups()))


def player(turns=60, clever=None, user=None):
    client = client_of(user) if user else Client()
    client.total = total(play_out(start(client, DAILY), clever, turns))
    return client


@pytest.mark.postgres_too
def test_equal_totals_share_a_rank_and_strangers_are_never_named(make_user):
    stranger = make_user("STRANGER")
    one, two, third = player(clever=0, user=stranger), player(clever=0), player()
    assert one.total == two.total > third.total
    assert [rank(each) for each in (one, two, third)] == [(1, 3), (1, 3), (3, 3)]
    page = third.get(DAILY).text
    assert "stranger" not in page.lower()
    assert re.findall(r"points: ([1-9]) player", page) == ["1", "2"]
    erase(stranger)
    assert rank(third, FIRST) == (3, 3)


@pytest.mark.postgres_too
def test_a_sheet_not_finished_sees_no_totals_and_counts_as_it_stands_at_the_close(clock):
    done, halfway = player(), player(turns=12, clever=0)
    for url in (DAILY, FIRST):
        assert "histogram" not in halfway.get(url).text + Client().get(url).text
    assert rank(done) == (1, 1)
    clock(2, 1)
    assert halfway.total > done.total
    for _again in range(2):
        assert (rank(halfway, FIRST), rank(done, FIRST)) == ((1, 2), (2, 2))


@pytest.mark.parametrize("totals", [[0], [205], [3, 1500], list(range(90, 330, 7))])
def test_the_histogram_holds_every_total_once_in_a_few_bars(totals):
    bars = DayRank(totals[-1], dict.fromkeys(totals, 2)).bars
    assert 7 <= len(bars) <= 16
    assert [bar.players for bar in bars] == [
        2 * sum(bar.first <= each <= bar.last for each in totals) for bar in bars
    ]
    assert sum(bar.players for bar in bars) == 2 * len(totals)
    (own,) = (bar for bar in bars if bar.is_own)
    assert own.first <= totals[-1] <= own.last


def test_a_rank_among_thousands_reads_no_more_rows_than_among_a_hundred():
    client, steps = player(), []
    for entries in (100, 3000):
        crowded_daily.add_entries(Contest.objects.get(), entries)
        client.get(FIRST)
        steps.append(0)
        # SQLite calls this after every 100 steps of a query.
        connection.connection.set_progress_handler(lambda: steps.append(steps.pop() + 1), 100)
        shown_rank = rank(client, FIRST)
        connection.connection.set_progress_handler(None, 0)
        assert shown_rank == (
            1 + Entry.objects.filter(total__gt=client.total).count(),
            Entry.objects.count(),
        )
    assert steps[1] <= steps[0] + 20


def test_the_ending_names_the_turn_at_which_you_and_the_bot_parted():
    bots = PerfectGame.of(open_daily("quick", date(2020, 3, 1))).record().moves
    follower, rebel = Client(), Client()
    make(follower, DAILY, start(follower, DAILY), *bots)
    assert "every choice as the perfect bot did" in follower.get(DAILY).text
    third_turn = [number for number, move in enumerate(bots, 1) if move["move"] == "pass"][1]
    # Dice that are picked up and put back are no choice.
    table = make(
        rebel, DAILY, start(rebel, DAILY), ROLL, keep(1), keep(), *bots[1:third_turn], ROLL
    )
    own = keep(0) if bots[third_turn + 1] != keep(0) else keep(1)
    play_out(make(rebel, DAILY, table, own, ROLL))
    assert 'data-parted="3"' in rebel.get(DAILY).text


@pytest.mark.postgres_too
def test_a_past_day_is_played_once_on_its_own_dice_and_ranks_nowhere(make_user, clock):
    ana, bob = make_user("ANA"), make_user("BOB")
    Membership.objects.create(circle=membership.create(ana, "Family"), user=bob)
    then = player(user=bob)
    clock(2, 0, 30)
    late = client_of(ana)
    assert start(late, FIRST) is None
    assert Entry.objects.count() == 1
    clock(2, 1)
    assert late.post(FIRST).url == f"{FIRST}play/"
    table = shown(late, f"{FIRST}play/")
    assert table.seed_hash == Contest.objects.get(day="2020-03-01").seed_hash
    assert late.post(f"{table.url}hint/").status_code == 403
    play_out(make(late, f"{FIRST}play/", table, ROLL), clever=0)
    late.post(FIRST)
    assert Entry.objects.filter(user=ana).count() == 1
    assert (rank(late, FIRST), rank(then, FIRST)) == (None, (1, 1))
    assert "you have no rank" in late.get(f"{FIRST}play/").text
    for client in (then, late):
        assert re.findall(r'class="who"><bdi>(\w+)', client.get(FIRST).text) == [bob.name]
    assert "Play today’s daily" in late.get(DAILY).text


def test_the_calendar_offers_a_year_of_days_and_shows_your_totals(client):
    assert "Play this day" in client.get(PAST).text
    assert not Contest.objects.exists()
    client.post(PAST)
    points = total(play_out(shown(client, f"{PAST}play/")))

    def month(asked):
        return client.get(f"{DAILY}calendar/?month={asked}").text

    assert len(re.findall(f"{DAILY}2020-02-", month("2020-02"))) == 29
    assert re.search(rf"2020-02-20/[^>]*>\s*20\s*<b>{points}</b>", month("2020-02"))
    for asked in ("", "2020-13", "9999-12", "%00"):
        assert "March 2020" in month(asked)
        assert "2020-03-02" not in month(asked)
    assert "<h2>March 2019" in month("0001-01")
