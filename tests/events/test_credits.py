from functools import partial

import pytest

from credits import ledger
from credits.audit import find_faults
from credits.models import LedgerEntry
from games.models import EventPlayer, EventRound
from tests.events.steps import hold
from tests.games.playing import ROLL, at_once, client_of, text_of


def test_the_host_pays_once_for_each_player_when_they_start(event, ana):
    event.join("Gone").post(f"{event.url}leave/")
    event.join("Gran"), event.join("Joe")
    assert ledger.balance(ana) == 50
    assert "Start round 1 for 2 credits" in event.page()
    event.press("start")
    event.join("Late"), event.join("Later"), event.join("Never")
    assert ledger.balance(ana) == 48
    event.press("let-in", player=event.id_of("Late"))
    assert ledger.balance(ana) == 47
    event.close()
    event.press("let-in", player=event.id_of("Later"))
    assert ledger.balance(ana) == 47
    event.press("start")
    event.close()
    assert ledger.balance(ana) == 46
    assert f"Players at event {event.id}" in text_of(event.host.get("/profile/"))
    assert find_faults() == []


def test_with_too_few_credits_nothing_starts_and_the_host_is_told(make_user):
    host = make_user("POOR", credits=2)
    event = hold(host)
    gran, _joe, _zoe = (event.join(name) for name in ("Gran", "Joe", "Zoë"))
    assert "Starting needs 3 credits, one for each new player, and you have 2." in event.page()
    assert "Nothing has started. Credits needed: 3. You have 2." in event.press("start")
    assert (event.row.round, ledger.balance(host)) == (0, 2)
    assert gran.get(f"{event.url}play/").url == event.url
    event.about("Zoë", remove="yes", confirmed="yes")
    event.press("start")
    late = event.join("Late")
    assert "Credits needed: 1. You have 0." in event.press("let-in", player=event.id_of("Late"))
    assert "Credits needed: 1. You have 0." in event.press("play-too")
    assert "The host has to let you in" in event.page(late, "play/")
    assert find_faults() == []


def test_free_play_charges_nothing_then_or_later(event, ana, settings):
    settings.FREE_PLAY = True
    event.start("Gran", "Joe")
    event.close()
    settings.FREE_PLAY = False
    event.press("start")
    assert (event.row.round, ledger.balance(ana), find_faults()) == (2, 50, [])


def test_the_audit_finds_a_second_charge_and_a_player_who_was_not_paid_for(event, ana):
    gran, _joe = event.start("Gran", "Joe")
    ledger.charge_for_event(ana, event.id, 1)
    needs = f"Event {event.id} has -3 for user {ana.pk}, but needs -%d for user {ana.pk}."
    assert find_faults() == [needs % 2]
    sneaks = event.join("One"), event.join("Two")
    EventPlayer.objects.update(state="in")
    for phone in gran, *sneaks:
        event.move(phone, ROLL)
    assert find_faults() == [needs % 4]


@pytest.mark.postgres_too
def test_two_taps_at_once_start_one_round_and_charge_once(transactional_db, event, ana):
    gran, _joe = event.join("Gran"), event.join("Joe")
    at_once(*(partial(client_of(ana).post, f"{event.url}start/") for _ in range(3)))
    event.join("Late")
    let_in = f"{event.url}let-in/", {"player": event.id_of("Late")}
    at_once(*(partial(client_of(ana).post, *let_in) for _ in range(3)))
    tables = at_once(*[partial(gran.get, f"{event.url}play/")] * 3)
    assert [table.status_code for table in tables] == [200] * 3
    charges = LedgerEntry.objects.filter(kind="event").order_by("pk")
    assert ([each.amount for each in charges], EventRound.objects.count()) == ([-2, -1], 1)
