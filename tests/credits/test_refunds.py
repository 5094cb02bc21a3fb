from datetime import timedelta

import pytest

from credits import ledger
from credits.models import LedgerEntry
from tests.credits.shopping import deliver, sweep


def amounts():
    return list(LedgerEntry.objects.order_by("number").values_list("amount", flat=True))


@pytest.mark.postgres_too
def test_two_partial_refunds_one_delivered_twice_are_each_taken_back_once(buyer):
    order = buyer.buy(40)
    first = order.refund("1.00")
    assert deliver(first) == 200
    assert [deliver(event) for event in (order.refund("1.50"), first)] == [200, 200]
    assert amounts() == [40, -8, -12]
    assert "2.50 USD of this payment went back" in buyer.look_at(order)
    assert "Partly refunded" in buyer.read("/profile/")


def test_the_running_total_is_rounded_in_the_buyers_favour(buyer):
    order = buyer.buy(20)
    for value, balance in [("0.14", 20), ("0.86", 14), ("1.00", 7), ("1.00", 0)]:
        deliver(order.refund(value))
        assert buyer.balance == balance


def test_a_refund_before_any_news_of_its_capture_credits_and_takes_back(buyer):
    order = buyer.order().approve()
    order.try_to_capture()
    completed = order.capture_event()
    assert (deliver(order.refund("5.00")), deliver(completed)) == (200, 200)
    assert amounts() == [40, -40]


def test_a_chargeback_after_the_credits_are_spent_leaves_a_debt(buyer):
    order = buyer.buy(20)
    ledger.charge_for_game(buyer.user, 1, 8)
    ledger.charge_for_game(buyer.user, 2, 8)
    chargeback = order.charge_back("3.00")
    assert (deliver(chargeback), deliver(chargeback)) == (200, 200)
    sweep("--all")
    assert amounts() == [20, -8, -8, -20]
    assert "Credits left -16" in (profile := buyer.read("/profile/"))
    assert "below zero" in profile
    with pytest.raises(ledger.TooFewCredits):
        ledger.charge_for_game(buyer.user, 3, 2)


def test_a_refund_and_a_chargeback_add_up_but_never_past_the_purchase(buyer):
    order = buyer.buy(40)
    deliver(order.refund("1.00"))
    deliver(order.charge_back("2.00"))
    assert buyer.balance == 16
    deliver(order.charge_back("5.00"))
    assert buyer.balance == 0


def test_a_refund_counts_only_once_it_has_gone_through(buyer):
    order = buyer.buy(40)
    deliver(order.refund("5.00", status="PENDING"))
    assert buyer.balance == 40
    order.refunds[0]["status"] = "COMPLETED"
    sweep()
    assert buyer.balance == 0


def test_the_sweep_finds_refunds_without_a_webhook(buyer):
    order = buyer.buy(100)
    sweep(after=timedelta(days=100))
    order.refund("2.50")
    sweep(after=timedelta(days=7))
    assert buyer.balance == 75
    order.refunds.clear()
    order.capture_status = "REFUNDED"
    sweep(after=timedelta(days=7))
    assert buyer.balance == 0


def test_an_answer_from_before_a_refund_does_not_undo_it(buyer):
    order = buyer.buy(40)
    order.refund("1.00")
    sweep()
    order.refunds.clear()
    order.capture_status = "COMPLETED"
    sweep("--all")
    assert "1.00 USD of this payment went back" in buyer.look_at(order)
    assert amounts() == [40, -8]
