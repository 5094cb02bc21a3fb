from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.dispatch import Signal

from credits import audit, ledger, triggers
from credits.models import LedgerEntry, Purchase
from tests.credits.shopping import at_once

pytestmark = pytest.mark.postgres_too


@pytest.fixture
def games(monkeypatch):
    """The list of games that the audit is told of."""
    reported, signal = [], Signal()
    signal.connect(lambda **arguments: reported, weak=False)
    monkeypatch.setattr(audit, "game_charges_requested", signal)
    return reported


@pytest.fixture
def ann(make_user, games):
    """Has a sound ledger, with entries of most kinds."""
    user = make_user("ann")
    price = {"credits": 20, "cents": 300, "currency": "USD", "sandbox": False}
    paid = user.purchases.create(**price, state="credited", capture_id="A", refunded_cents=150)
    ledger.match_purchase(paid)
    ledger.charge_for_game(user, 1, 2)
    ledger.charge_for_game(user, 2, 3)
    ledger.refund_game(2)
    games += [(1, user.pk, 2, False), (2, user.pk, 3, True)]
    return user


def faults():
    with pytest.raises(CommandError, match="does not add up"):
        call_command("check_ledger", stdout=(printed := StringIO()))
    return printed.getvalue()


def test_a_sound_ledger_passes(ann, capsys):
    call_command("check_ledger")
    assert capsys.readouterr().out == "The ledger adds up. Entries: 6.\n"


def test_a_wrong_running_balance_and_a_gap_are_found(ann):
    LedgerEntry.objects.create(user=ann, number=8, kind="adjustment", amount=1, balance=99)
    assert "balance of 99, which should be 59" in faults()
    assert "has no entry number 7" in faults()


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"state": "pending"}, "should be 0 and 0"),
        ({"credits": 40}, "should be 40 and 20"),
        ({"refunded_cents": 300}, "should be 20 and 20"),
        ({"capture_id": "B"}, "another user or capture"),
        ({"state": "mismatch"}, "refund it at PayPal"),
    ],
)
def test_a_purchase_that_differs_from_its_entries_is_found(ann, change, fault):
    Purchase.objects.update(**change)
    assert fault in faults()


def test_games_that_differ_from_their_entries_are_found(ann, games):
    games[:] = [(2, ann.pk, 3, False), (3, ann.pk, 2, False)]
    assert "Game 1 does not exist" in (found := faults())
    assert f"Game 2 has -3 for user {ann.pk} and +3 for user {ann.pk}, but needs -3" in found
    assert "Game 3 has no entry" in found


@pytest.mark.django_db(transaction=True)
def test_missing_triggers_are_found(ann):
    triggers.remove()
    assert "ledger_no_delete is missing" in faults()


@pytest.mark.django_db(transaction=True)
def test_a_game_made_during_the_check_is_neither_held_up_nor_a_fault(ann):
    def report_while_a_game_is_made(**arguments):
        assert at_once(lambda: ledger.charge_for_game(ann, 3, 2)) == [None]
        made = LedgerEntry.objects.filter(game_id=3)
        return [(3, ann.pk, 2, False) for _ in made]

    audit.game_charges_requested.connect(report_while_a_game_is_made)
    assert audit.find_faults() == []
    assert ledger.balance(ann) == 56
