"""Which games count in a circle, and what its tables, ratings and records make of them."""

import re
from datetime import UTC, datetime

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openskill.models import PlackettLuce

from circles import membership
from circles.models import Circle, RatingChange, Score
from games.models import Game
from games.seats import lobbies, ways_out
from games.table import Mode
from games.table.catalogue import CATALOGUE
from tests.circles.steps import chips, page, short_game, standings, totals, whole_game
from tests.games.playing import (
    at_once,
    client_of,
    finish_yams,
    new_game,
    play,
    resign,
    text_of,
    wait,
)
from tests.support.load import club


def ratings(user, circle):
    return {name: row[-1] for name, row in standings(user, circle).items()}


@pytest.mark.slow
def test_whole_games_fill_the_table_and_the_records(family, ana, bob, cleo):
    games = {table.id: totals(table) for table in (whole_game(ana, bob, seed=n) for n in range(3))}
    rows = standings(cleo, family)
    for seat, name in enumerate(("ANA", "BOB")):
        own = [scores[seat] for scores in games.values()]
        wins = sum(scores[seat] == max(scores) for scores in games.values())
        assert rows[name][:4] == ["3", str(wins), str(round(sum(own) / 3)), str(max(own))]
    assert [row[1] for row in rows.values()] == sorted(
        (row[1] for row in rows.values()), reverse=True
    )
    assert standings(cleo, family, "?period=all") == rows
    assert standings(cleo, family, "?game=yams") == {}
    highest = max((max(scores), -game) for game, scores in games.items())
    widest = max((max(scores) - min(scores), -game) for game, scores in games.items())
    records = re.findall(r'href="replays/(\d+)/">\s*<b>\+?(\d+)', page(cleo, family))
    assert [(int(points), -int(game)) for game, points in records] == [highest, widest]


@pytest.mark.slow
def test_a_member_may_replay_a_record_and_no_other_game(family, ana, bob, cleo, make_user):
    record, other = whole_game(ana, bob).id, short_game(ana, bob).id
    client, replays = client_of(cleo), f"/circles/{family.pk}/replays/"
    shown = text_of(client.get(f"{replays}{record}/?move=5"))
    assert 'id="slider"' in shown
    assert f"/games/{record}/" not in shown
    assert client.get(f"{replays}{record}/?move=6", headers={"Accept": "application/json"}).json()
    assert client.get(f"{replays}{other}/").status_code == 404
    assert client.get(f"/games/{record}/replay/").status_code == 404
    assert client_of(make_user("DAN")).get(f"{replays}{record}/").status_code == 404


def test_a_new_month_starts_afresh_and_keeps_the_rating(family, ana, bob):
    with time_machine.travel(datetime(2027, 1, 31, 23, 50, tzinfo=UTC)):
        short_game(ana, bob)
    with time_machine.travel(datetime(2027, 2, 1, 0, 10, tzinfo=UTC)):
        assert "No games yet this month." in page(ana, family)
        short_game(ana, bob, hinted=True)
        assert standings(ana, family)["ANA"] == ["1", "1", "–", "–", "1053"]
        assert standings(ana, family, "?period=all")["ANA"] == ["2", "2", "–", "–", "1053"]


@pytest.mark.slow
def test_ratings_are_openskills_and_each_change_is_kept(family, ana, bob, cleo):
    table = whole_game(ana, bob, cleo, "Zoë")
    first = list(RatingChange.objects.order_by("user").values())
    short_game(bob, ana)
    model = PlackettLuce()
    teams = model.rate([[model.rating()] for _ in range(3)], scores=list(totals(table)[:3]))
    teams[1], teams[0] = model.rate([teams[1], teams[0]])
    assert ratings(ana, family) == {
        name: str(round(500 + 20 * team[0].mu))
        for name, team in zip(("ANA", "BOB", "CLEO"), teams, strict=True)
    }
    assert list(RatingChange.objects.filter(game_id=table.id).order_by("user").values()) == first
    assert RatingChange.objects.count() == 5


def test_a_game_with_hints_is_not_rated_and_sets_no_record(family, ana, bob):
    table = whole_game(ana, bob, hinted=True)
    assert standings(ana, family)["ANA"][2:] == [str(totals(table)[0]), "–", "–"]
    assert "Records" not in page(ana, family)


@pytest.mark.slow
def test_a_seat_played_from_another_account_counts_for_nobodys_rating(family, ana, bob, cleo):
    finish_yams(new_game(ana, bob, kind="quick"), ana)
    assert not Score.objects.exists()
    finish_yams(new_game(ana, bob, cleo, kind="quick"), ana, bob)
    assert ratings(ana, family) == {"ANA": "–", "BOB": "–"}


def test_being_removed_is_a_loss(family, ana, bob):
    game = new_game(bob, ana, kind="quick")
    finish_yams(game, bob, ana, turns=2)
    wait(game, days=30)
    ways_out.remove(game, ana, 0)
    assert standings(ana, family) == {
        "ANA": ["1", "1", "–", "–", "1053"],
        "BOB": ["1", "0", "–", "–", "947"],
    }


def test_a_game_counts_in_each_circle_that_two_of_its_players_share(family, ana, bob, make_user):
    dan = make_user("DAN")
    office = membership.create(dan, "Office")
    membership.join(office.join_token, ana)
    short_game(ana, dan)
    assert (set(standings(ana, office)), standings(ana, family)) == ({"ANA", "DAN"}, {})
    short_game(ana, bob, dan)
    assert {name: row[0] for name, row in standings(ana, office).items()} == {
        "ANA": "2",
        "DAN": "2",
    }
    assert set(standings(ana, family)) == {"ANA", "BOB"}


def test_leaving_and_coming_back_resets_nothing(family, ana, bob):
    short_game(ana, bob)
    before = standings(ana, family)
    membership.leave(family.pk, bob)
    short_game(ana, bob)
    assert list(standings(ana, family)) == ["ANA"]
    membership.join(family.join_token, bob)
    assert standings(ana, family) == before


@pytest.mark.postgres_only
@pytest.mark.django_db(transaction=True)
def test_games_that_end_together_all_count(family, ana, bob):
    games = [new_game(ana, bob, kind="quick") for _ in range(4)]
    for game in games:
        finish_yams(game, ana, bob, turns=2)
    at_once(*(lambda game=game: play(game, bob, resign(1), mode=Mode.LOCAL) for game in games))
    assert standings(ana, family)["ANA"][:2] == ["4", "4"]
    assert len(set(RatingChange.objects.filter(user=ana).values_list("mu"))) == 4


@pytest.mark.postgres_too
def test_a_large_circle_takes_the_queries_of_a_new_one_and_reads_no_history(db):
    large = Circle.objects.get(pk=club.fill(members=30, games=300)["large"])
    new, client = membership.create(large.owner, "Newer"), client_of(large.owner)
    asked = []
    for circle in (new, new, large):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(circle.get_absolute_url()).status_code == 200
        asked.append([query["sql"] for query in queries])
    assert len(asked[1]) == len(asked[2])
    assert not re.search("ratingchange|games_move", " ".join(asked[2]))
    assert len(chips(large.owner, large)) == 11
    assert len(chips(large.owner, large, "?everyone")) == 29
    everyone = list(standings(large.owner, large, "?everyone"))
    last = large.memberships.get(user__username=everyone[-1]).user
    assert list(standings(last, large)) == [*everyone[:10], everyone[-1]]
    assert len(everyone) == 30


def test_more_games_add_no_work_to_the_pages_queries(family, ana, bob):
    client = client_of(ana)
    lobbies.open_for_a_room(bob, CATALOGUE["quick"])

    def sqlite_steps():
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        try:
            assert "has a table open" in text_of(client.get(family.get_absolute_url()))
        finally:
            connection.connection.set_progress_handler(None, 1)
        return len(steps)

    before = sqlite_steps()
    Game.objects.bulk_create(Game(owner=bob, seat_count=2, status="closed") for _ in range(500))
    assert sqlite_steps() < before + 100
