from datetime import timedelta

from credits import sweep as sweeping
from tests.credits.shopping import purchase_of, sweep


def test_a_payment_arrives_with_no_return_and_no_webhook(buyer, mailoutbox):
    order = buyer.order()
    sweep()
    order.approve()
    assert sweep() == "Purchases checked: 1. Left for the next sweep: 0.\n"
    assert (buyer.balance, len(mailoutbox)) == (40, 1)


def test_orders_never_paid_expire_and_are_then_left_alone(buyer):
    waiting, gone, cancelled = buyer.order(), buyer.order(), buyer.order()
    gone.gone = True
    buyer.read(cancelled.cancel_url)
    sweep(after=timedelta(hours=7))
    states = [purchase_of(order).state for order in (waiting, gone, cancelled)]
    assert states == ["expired", "expired", "cancelled"]
    assert sweep(after=timedelta(days=1)) == ""


def test_an_order_approved_while_the_site_was_down_for_a_day_is_still_captured(buyer):
    buyer.order().approve()
    sweep(after=timedelta(days=1))
    assert buyer.balance == 40


def test_a_paid_purchase_is_checked_ever_less_often_and_at_last_not_at_all(buyer):
    buyer.buy()
    assert "checked: 1" in sweep(after=timedelta(days=4))
    assert sweep(after=timedelta(hours=23)) == ""
    assert "checked: 1" in sweep(after=timedelta(days=200))
    assert sweep(after=timedelta(days=200)) == ""
    assert "checked: 1" in sweep("--all")


def test_the_sweep_gives_up_while_paypal_is_down_and_catches_up_later(buyer, paypal):
    for _ in range(5):
        buyer.order(20).approve()
    paypal.trouble("get", 500, times=99)
    assert "Left for the next sweep: 5" in sweep()
    assert len(paypal.called("get")) == 3
    paypal.recover()
    sweep()
    assert buyer.balance == 100


def test_purchases_that_always_fail_do_not_hold_up_the_others(buyer, paypal):
    for _ in range(3):
        buyer.order().approve().refusal = "ORDER_COMPLETION_IN_PROGRESS"
    buyer.order(20).approve()
    sweep()
    sweep()
    assert buyer.balance == 20


def test_an_unforeseen_error_in_one_purchase_does_not_stop_the_sweep(buyer, monkeypatch):
    broken, _ = buyer.order().approve(), buyer.order(20).approve()
    settle = sweeping.settle
    monkeypatch.setattr(
        sweeping, "settle", lambda each: 1 / 0 if each.order_id == broken.id else settle(each)
    )
    assert sweep() == "Purchases checked: 1. Left for the next sweep: 1.\n"
    assert buyer.balance == 20
