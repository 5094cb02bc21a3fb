import asyncio
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import include, path

from games.contests import entries
from games.contests.standings import turns_shown_to, turns_shown_to_all
from games.live.threads import in_database
from games.models import Entry, Game
from games.play import pipeline
from games.play.attempts import Attempt
from games.play.stores import writer
from games.play.stores.database import GameStore
from games.seats.browser import COOKIE
from games.table import Actor, Mode
from games.table.refusals import NotAllowed
from games.table.standings import ranks
from games.views.entries import serve_entry
from tests.casual.steps import start, total
from tests.contests.steps import browser, contest_of, enter, phone, play
from tests.games.playing import ROLL, at_once, load, post_move
from tests.games.sockets import connect, until

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]

urlpatterns = [
    path("use/<int:pk>/", lambda request, pk: serve_entry(request, Entry.objects.get(pk=pk))),
    path("", include("yams_site.urls")),
]


@pytest.fixture
def contest():
    return contest_of()


def test_equal_totals_share_a_rank_and_the_next_is_skipped():
    assert ranks([200, 250, 250, 90, 200]) == [3, 1, 1, 5, 3]


def test_everyone_meets_the_same_dice_and_enters_once(contest):
    ana, bob = enter(contest, "Ana"), enter(contest, "Bob")
    assert enter(contest, "Ana") == ana != bob
    assert play(ana).total == play(bob).total == total(load(ana.game_id)) > 0
    assert (ana.turns, ana.finished) == (13, True)


@pytest.mark.postgres_too
def test_an_entry_keeps_its_total_after_each_turn(contest):
    ana = enter(contest, "Ana")
    seen = [0, *(play(ana, 1).total for _ in range(13))]
    assert [ana.total_after(turns) for turns in range(14)] == seen


def test_a_move_touches_no_row_that_entries_share(contest):
    ana = enter(contest, "Ana")
    with CaptureQueriesContext(connection) as queries:
        play(ana, 2)
    assert not [query for query in queries if "games_contest" in query["sql"]]
    assert sum(query["sql"].startswith('UPDATE "games_entry"') for query in queries) == 2


def test_standings_stop_at_the_turns_that_their_reader_has_finished(contest):
    ana, bob = play(enter(contest, "Ana"), clever=0), play(enter(contest, "Bob"), 4)
    assert [turns_shown_to(contest, own) for own in (None, bob, ana)] == [0, 4, None]
    assert turns_shown_to_all(contest, [ana, bob]) == 4
    assert ana.total_after(4) < ana.total
    assert bob.total_after(4) == bob.total
    assert ana.total_after(0) == bob.total_after(0) == 0
    entries.close(contest)
    assert turns_shown_to(contest, None) is turns_shown_to_all(contest, [bob]) is None


def test_only_its_holder_plays_an_entry_by_form_and_without_hints(contest):
    ana, _ = enter(contest, "Ana"), enter(contest, "Bob")
    url = f"/use/{ana.pk}/"
    assert phone("Bob").get(url).status_code == 404
    assert post_move(phone("Bob"), url, ROLL, 0).status_code == 404
    assert post_move(phone("Ana"), url, ROLL, 0).url == url
    assert phone("Ana").post(f"/games/{ana.game_id}/hint/").status_code == 403
    entries.rename(ana, "Anna")
    entries.hand_over(ana, browser("New"))
    assert phone("Ana").get(url).status_code == 404
    assert phone("New").get(url).context["table"].names == ("Anna",)
    assert entries.entry_of(contest, None, browser("New")) == ana


def test_the_seed_is_on_no_page_until_the_contest_closes(contest):
    ana, client = play(enter(contest, "Ana")), phone("Ana")
    game = f"/games/{ana.game_id}/"
    secret = [f"/use/{ana.pk}/", f"{game}check/", f"{game}record.json"]
    for url in (
        *secret,
        f"{game}replay/",
        f"{game}replay/?move=1",
        f"{game}review/",
        f"{game}story/",
        f"{game}puzzles/",
    ):
        for accept in ("text/html", "application/json"):
            text = client.get(url, headers={"Accept": accept}).text
            assert not re.search(f"{contest.seed}|/advice/", text), url
    assert load(ana.game_id).contest_under_way
    entries.close(contest)
    assert not load(ana.game_id).contest_under_way
    assert "/advice/?" in client.get(f"{game}review/").text
    assert all(contest.seed in client.get(url).text for url in secret[1:])


def test_a_sheet_counts_as_it_stands_and_a_closed_contest_stays_closed(contest):
    ana = play(enter(contest, "Ana"), 3)
    store, actor = GameStore(ana.game_id), Actor(Mode.SOLO, browser=browser("Ana"))
    table = store.load()
    draft = pipeline.judge(table, store.tape, actor, Attempt(ROLL, "late", table.version))
    entries.close(contest)
    assert not writer.write([draft])
    late = post_move(phone("Ana"), f"/use/{ana.pk}/", ROLL, table.version)
    assert (late.status_code, "Time is up" in late.text) == (403, True)
    assert contest.seed in phone("Ana").get(f"/games/{ana.game_id}/check/").text
    with pytest.raises(NotAllowed):
        enter(contest, "Bob")
    closed_at = contest.closes_at
    entries.close(contest)
    assert load(ana.game_id).closes_at == contest.closes_at == closed_at


@pytest.mark.postgres_too
@pytest.mark.django_db(transaction=True)
def test_nobody_who_enters_as_it_closes_plays_on(contest):
    def fresh():
        return type(contest).objects.get()

    at_once(*[lambda n=n: enter(fresh(), n) for n in "AABB"], lambda: entries.close(fresh()))
    assert Entry.objects.count() <= 2
    assert not Game.objects.exclude(closes_at=fresh().closes_at)


@pytest.mark.postgres_too
@pytest.mark.django_db(transaction=True)
def test_an_entrys_socket_moves_hears_of_the_close_and_stops_when_it_is_taken_away(contest):
    ana = enter(contest, "Ana")
    casual = start(phone("Ana"), bots="1")

    async def visit():
        for game, name in ((ana.game_id, "Bob"), (casual.id, "Bob")):
            other = await connect(game, f"{COOKIE}={name}", "solo")
            assert (await other.receive_json_from(30))["type"] == "stop"
            await other.disconnect()
        socket = await connect(ana.game_id, f"{COOKIE}=Ana", "solo")
        await until(socket, "table")
        await socket.send_json_to({"type": "move", "id": "first", "version": 0, "move": ROLL})
        assert contest.seed not in str(await until(socket, "table", 1))
        await in_database(entries.close, contest)
        assert "Time is up" in str(await until(socket, "table"))
        await in_database(entries.hand_over, ana, "")
        await until(socket, "stop")
        await socket.disconnect()

    asyncio.run(visit())
    assert entries.entry_of(contest, None, browser("Ana")) is None
