from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from msgspec.structs import replace

from accounts.erasure import erase
from games.casual import tidying
from games.models import Entry, Game, Move, Player
from games.play import pipeline
from games.play.stores.database import GameStore
from games.rules.moves import Resign
from tests.accounts.download import everything_about
from tests.casual.steps import (
    BONES,
    DAILY,
    LEMON,
    finish,
    fix_dice,
    log_out,
    make,
    say_mine,
    shown,
    start,
    stats,
    total,
)
from tests.games.playing import ROLL, client_of, new_game

pytestmark = pytest.mark.django_db
NOTHING = ["0", "0", "–"]


def tidy_after(days, monkeypatch):
    later = timezone.now() + timedelta(days=days)
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: later)
        call_command("tidy_games")


@pytest.mark.slow
def test_games_against_bots_count_as_played_won_and_best_for_this_browser_alone(client):
    fix_dice(start(client))
    best = total(finish(client, clever=0))
    assert stats(client) == ["1", "1", str(best)]
    fix_dice(start(client, again="yes"))
    assert total(finish(client, clever=1)) < best
    assert stats(client) == ["2", "1", str(best)]
    assert stats(Client()) == NOTHING


def test_the_daily_counts_as_played_and_for_best_but_is_no_win(client):
    start(client, DAILY)
    score = total(finish(client, DAILY))
    assert stats(client) == ["1", "0", str(score)]


def test_a_game_with_hints_sets_no_best(client):
    store = GameStore(start(client, DAILY).id)
    with store.lock() as table:
        store.save(replace(table, hinted=True))
    finish(client, DAILY)
    assert stats(client) == ["1", "0", "–"]


def test_pass_and_play_and_bones_count_for_nobody(make_user):
    client = client_of(make_user("ANA"))
    start(client, players=["", "Bob"])
    finish(client)
    assert pipeline.submit_bot_move(GameStore(start(client, BONES).id), 0, Resign(1)).over
    assert not Player.objects.filter(played__gt=0).exists()


@pytest.mark.postgres_too
def test_an_accounts_stats_follow_it_are_in_its_data_and_go_with_it(client, make_user):
    ana = make_user("ANA")
    start(client, DAILY)
    client.force_login(ana)
    say_mine(client, "yes")
    score = total(finish(client, DAILY))
    assert stats(client_of(ana)) == ["1", "0", str(score)]
    log_out(client)
    assert stats(client) == NOTHING
    data = everything_about(ana)
    assert data["lemon_dice_stats"]["best"] == score
    assert len(data["daily_attempts"]) == 1
    erase(ana)
    assert not Player.objects.filter(user=ana).exists()


@pytest.mark.postgres_too
def test_idle_games_go_after_90_days_and_their_stats_outlast_them(client, monkeypatch):
    monkeypatch.setattr(tidying, "BATCH", 1)
    start(client, DAILY)
    score = total(finish(client, DAILY))
    make(client, LEMON, start(client), ROLL)
    tidy_after(89, monkeypatch)
    assert Game.objects.count() == 2
    tidy_after(91, monkeypatch)
    assert (Game.objects.count(), Move.objects.count(), Entry.objects.count()) == (0, 0, 0)
    assert stats(client) == ["1", "0", str(score)]
    tidy_after(401, monkeypatch)
    assert not Player.objects.exists()


def test_clearing_spares_an_accounts_stats_its_game_under_way_and_my_games(make_user, monkeypatch):
    ana = make_user("ANA")
    client = client_of(ana)
    under_way, paid = start(client), new_game(ana, "Bob")
    Game.objects.filter(pk=paid).update(status=Game.Status.CLOSED)
    tidy_after(1000, monkeypatch)
    assert shown(client) == under_way
    assert Game.objects.filter(pk=paid).exists()
    assert Player.objects.get().user == ana
