"""A socket's way to its table: one reading of the game, and no more writing than is needed."""

import pytest
from django.db import connection as database
from django.test.utils import CaptureQueriesContext

from games.live import presence
from games.models import Connection
from games.refusals import NoAccess
from games.table import Actor, Mode
from tests.games.playing import load

pytestmark = pytest.mark.postgres_too


def sit_down(game, user, mode=Mode.LIVE):
    row = Connection(id=presence.new_id(), user=user, device=user.username)
    return presence.sit_down(game, Actor(mode, user.pk), row)[0]


def present(game):
    return [seat.present for seat in load(game).seats if seat.user_id]


def test_the_table_that_an_arrival_gets_is_the_one_that_is_stored(game, bob):
    before = load(game).revision
    assert sit_down(game, bob) == load(game)
    assert (present(game), load(game).revision) == ([False, True], before + 1)


def test_one_who_is_back_after_a_restart_costs_five_queries_and_changes_no_seat(game, ana, bob):
    sit_down(game, ana)
    before = sit_down(game, bob)
    presence.abandon()
    with CaptureQueriesContext(database) as queries:
        assert sit_down(game, ana) == before
    verbs = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert verbs == ["SELECT"] * 4 + ["INSERT"]
    presence.clear_lapsed()
    assert present(game) == [True, False]
    assert Connection.objects.get().user == ana


def test_local_play_claims_neither_the_seat_nor_the_device(game, ana):
    sit_down(game, ana, Mode.LOCAL)
    assert present(game) == [False, False]
    assert Connection.objects.values_list("mode", "device").get() == (Mode.LOCAL, "")


def test_a_stranger_is_not_registered(game, cleo):
    with pytest.raises(NoAccess):
        sit_down(game, cleo)
    assert not Connection.objects.exists()
