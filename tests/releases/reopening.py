"""Runs beside a site whose data came from a frozen release, on the day of the freezing."""

import gzip
import io
import json
from pathlib import Path

import time_machine
from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.test import Client, override_settings

from accounts.models import User
from circles.models import ALL_TIME, Circle
from credits import audit, ledger
from credits.models import Purchase
from games import bots
from games.bots import shelf
from games.contests.day_ranks import DayRank
from games.contests.entries import entry_of
from games.management.commands.review_games import GAMES_AT_A_TIME
from games.models import Block, Contest, Entry, Event, Game, KeptSheet, SeatRow
from games.models.results import Performance
from games.rules import rules_for
from games.rules.design_json import design_in
from games.study.performances import games_to_chart
from tests.circles.steps import page, short_game, standings
from tests.events.steps import Held, totals_on
from tests.games.playing import client_of, load, text_of
from tests.releases.seats import Seat, facts_of, play_on
from tests.sheets.steps import Tab, sheets_of
from tests.support import PASSWORD

PLAIN_FILES = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}


def frozen_facts(release):
    return json.loads(
        gzip.decompress((Path(__file__).parent / release / "facts.json.gz").read_bytes())
    )


def rows_in(backup):
    """Each table's rows, by the names of their columns."""
    tables = {}
    for line in map(json.loads, gzip.decompress(backup.read_bytes()).splitlines()[1:]):
        if isinstance(line, dict):
            fields, rows = line["fields"], tables.setdefault(line["table"], [])
        else:
            rows.append(dict(zip(fields, line, strict=True)))
    return tables


def reopen(release):
    facts = frozen_facts(release)
    with (
        time_machine.travel(facts["frozen_at"]),
        override_settings(STORAGES=settings.STORAGES | {"staticfiles": PLAIN_FILES}),
    ):
        check_the_money(facts)
        check_the_circles(release)
        if release in ("1.0", "1.1"):
            check_the_moved_dailies(release)
        else:
            check_the_kept_sheets(facts["sheets"])
            check_the_event(**facts["event"])
        check_the_ranks()
        seats = {game["name"]: reopen_game(game) for game in facts["games"]}
        if "challenge" in facts:
            check_the_challenge(seats["open challenge"], **facts["challenge"])
        talked = seats["Yams with a parked turn"]
        assert "<b>Bine</b>" in read(talked, f"/games/{talked.game_id}/chat/")
        log_in = {"login": "alice", "password": PASSWORD}
        assert Client().post("/accounts/login/", log_in).status_code == 302
        read_the_admin()
        assert not Game.objects.filter(status=Game.Status.OPEN).exists()
        assert not Event.objects.filter(ended_at=None).exists()
        check_the_ranks()
        check_the_charts()
        check_the_money(facts)
    return len(seats)


def check_the_circles(release):
    """The standings, records and link are as stored, and the next game builds on them."""
    if release == "1.0":
        assert not Circle.objects.exists()
        return
    alice, bob, dan = (User.objects.get(username=name) for name in ("ALICE", "BOB", "DAN"))
    circle = Circle.objects.get(name="Les Popescu", owner=alice)
    stored = {score["user_id"]: score for score in stored_scores(release, circle)}

    def shown():
        lines = standings(bob, circle, "?game=quick&period=all")
        return {user: lines[user.name.upper()] for user in (alice, bob)}

    before = shown()
    for user, cells in before.items():
        score = stored[user.pk]
        columns = "played", "won", "completed_points", "best", "rating"  # of a single game
        assert cells == [str(score[column]) for column in columns], user
    replay = f"/circles/{circle.pk}/replays/{stored[alice.pk]['best_game_id']}/"
    assert client_of(bob).get(replay).status_code == 200

    with transaction.atomic():
        short_game(bob, alice)
        after = shown()
        assert [after[user][0] for user in (alice, bob)] == ["2", "2"]
        assert int(after[bob][-1]) > int(before[bob][-1])
        # Two newcomers would end up as far from 1000 as these two began.
        assert abs(int(after[bob][-1]) - 1000) < abs(int(before[bob][-1]) - 1000)
        Block.objects.filter(blocked=dan).delete()
        client_of(dan).post(f"/circles/join/{circle.join_token}/")
        assert "Les Popescu" in page(dan, circle)
        transaction.set_rollback(True)


def stored_scores(release, circle):
    scores = rows_in(Path(__file__).parent / release / "backup.gz")["circles_score"]
    return [row for row in scores if (row["circle_id"], row["period"]) == (circle.pk, ALL_TIME)]


def check_the_moved_dailies(release):
    """Every day has its seed, and every attempt is still its player's."""
    stored = rows_in(Path(__file__).parent / release / "backup.gz")
    players, attempts = {row["id"]: row for row in stored["games_player"]}, 0
    for kind, table in (("lemon", "games_daily"), ("quick", "games_quickdaily")):
        for day in stored.get(table, ()):
            daily = Contest.objects.get(kind=kind, day=day["day"])
            assert (daily.seed, daily.perfect_total) == (day["seed"], day.get("perfect_total"))
        for attempt in stored.get(f"{table}attempt", ()):
            daily, player = (
                Contest.objects.get(kind=kind, day=attempt["daily_id"]),
                players[attempt["player_id"]],
            )
            entry = entry_of(
                daily, User.objects.filter(pk=player["user_id"]).first(), player["browser"]
            )
            assert (entry.game_id, entry.game.closes_at) == (attempt["game_id"], daily.closes_at)
            attempts += 1
    assert attempts > Entry.objects.count() >= 2  # an account and its browser share an entry


def check_the_kept_sheets(sheets):
    for username, texts in sheets.items():
        owner = User.objects.get(username=username)
        assert sheets_of(owner) == list(map(design_in, texts)) != []
        assert all(
            sheet.name in Tab(client_of(owner), "/sheets/").words for sheet in sheets_of(owner)
        )


def check_the_event(host, url, standings):
    event = Held(User.objects.get(username=host), url)
    assert event.row.is_in_round
    assert event.standings() == list(map(tuple, standings)) != []


def check_the_challenge(taker, url, totals):
    shown = totals_on(" ".join(read(taker, url).split()))
    assert {name: shown[name] for name in totals} == totals


def check_the_ranks():
    for entry in Entry.objects.all():
        game = load(entry.game_id)
        assert (entry.total, entry.finished) == (*game.rules.totals(game.position), game.over)
        if not entry.contest.day:
            continue
        finished = entry.contest.entries.filter(finished=True)
        standing = DayRank.of(entry.contest, entry.total)
        assert standing.players == finished.count()
        assert standing.rank == 1 + finished.filter(total__gt=entry.total).count()


def check_the_charts():
    for kept in KeptSheet.objects.all():  # whose games are charted once it is solved
        bots.playbook(rules_for("house", sheet=kept.design)).solve(shelf.folder, iter)
    for _ in range(0, games_to_chart().count(), GAMES_AT_A_TIME):
        call_command("review_games", stdout=io.StringIO())
    charted = set(Performance.objects.values_list("user", "game"))
    assert charted >= set(SeatRow.objects.filter(counted=True).values_list("user", "game")) != set()


def check_the_money(facts):
    for username, balance in facts["balances"].items():
        assert ledger.balance(User.objects.get(username=username)) == balance
    assert dict(Purchase.objects.values_list("order_id", "state")) == facts["purchases"]
    # The audit is right to name money that was paid for nothing.
    assert [fault for fault in audit.find_faults() if "refund it" not in fault] == []
    for purchase in Purchase.objects.filter(user__is_active=True):
        client = Client()
        client.force_login(purchase.user)
        assert client.get(purchase.get_absolute_url()).status_code == 200


def reopen_game(game):
    seat = Seat(game["name"], Client(), game["url"], game["id"])
    seat.client.cookies.load(game["cookies"])
    table, record = seat.store.load(), seat.store.record()
    assert facts_of(table) == game["facts"], seat.name
    assert record.to_json()["moves"] == game["record"]["moves"], seat.name
    assert table.position == record.replay().position, seat.name
    assert f'data-version="{table.version}"' in read(seat, seat.url), seat.name
    if table.open_seats:
        seat.client.post(f"{table.url}guest/", {"name": "Late guest"})
    play_on(seat)
    table = seat.store.load()
    assert table.over, seat.name
    assert table.position == seat.store.record().replay().position, seat.name
    if table.options.real_dice:
        return seat
    if "daily" not in seat.name and "challenge" not in seat.name:  # whose seeds are still secret
        assert game["record"]["seed"] in read(seat, f"{table.url}record.json"), seat.name
    for path in ("replay/", "check/"):
        assert seat.client.get(table.url + path).status_code == 200, seat.name
    return seat


def read(seat, url):
    answer = seat.client.get(url, follow=True)
    assert answer.status_code == 200, f"{seat.name}: {answer.status_code}"
    return text_of(answer)


def read_the_admin():
    admin = Client()
    admin.force_login(User.objects.get(username="DAN"))
    for path in ("", "chat/report/", "credits/purchase/", "games/game/", "accounts/user/"):
        assert admin.get(f"/admin/{path}").status_code == 200, path
