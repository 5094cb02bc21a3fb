"""A second tap on Pay, and news of an approval that comes after its refusal."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from credits import checkout
from credits.models import Purchase
from credits.settlement import settle
from tests.credits.fake_paypal import Hold
from tests.credits.shopping import Buyer, deliver, key_on, purchase_of, sweep

BUY = "/credits/buy/"
MOMENT = timedelta(seconds=1)


def in_thread(pool, job):
    def run():
        try:
            return job()
        finally:
            connection.close()

    return pool.submit(run)


@pytest.fixture
def form(buyer):
    return {"key": key_on(buyer.client.get(BUY)), "pack": 40}


def test_a_second_tap_leads_to_the_same_order_and_then_to_its_outcome(buyer, paypal, form):
    first, second = buyer.client.post(BUY, form), buyer.client.post(BUY, form)
    [order] = paypal.orders.values()
    assert first.url == second.url == order.approval_url
    buyer.come_back(order.approve())
    assert buyer.client.post(BUY, form).url == purchase_of(order).get_absolute_url()
    assert (Purchase.objects.count(), buyer.balance) == (1, 40)


def test_another_pack_page_or_buyer_is_another_purchase(buyer, paypal, form, make_user):
    for change in ({}, {"pack": 20}, {"key": key_on(buyer.client.get(BUY))}):
        buyer.client.post(BUY, form | change)
    Buyer(make_user("bob"), paypal).client.post(BUY, form)
    assert Purchase.objects.count() == len(paypal.orders) == 4


@pytest.mark.postgres_too
def test_a_tap_made_while_paypal_opens_the_order_waits_for_it(buyer, paypal, form, monkeypatch):
    opening = paypal.trouble("create", Hold())
    wait = checkout._wait_for_first_tap
    monkeypatch.setattr(
        checkout, "_wait_for_first_tap", lambda purchase: (opening.release(), wait(purchase))
    )
    with ThreadPoolExecutor() as pool:
        first = in_thread(pool, lambda: buyer.client.post(BUY, form))
        assert opening.reached.wait(30)
        second = Buyer(buyer.user, paypal).client.post(BUY, form)
    assert first.result().url == second.url
    assert Purchase.objects.count() == len(paypal.called("create")) == 1


def test_the_same_form_works_after_paypal_failed_it(buyer, paypal, form):
    paypal.trouble("create", 500)
    assert "not answering" in buyer.client.post(BUY, form).text
    address = buyer.client.post(BUY, form).url
    [order] = paypal.orders.values()
    assert address == order.approval_url
    order.approve()
    sweep()
    assert (Purchase.objects.count(), buyer.balance) == (1, 40)


@pytest.fixture
def declined(buyer):
    """An order refused on the return page, whose card would now be taken."""
    order = buyer.order().approve()
    order.refusal = "INSTRUMENT_DECLINED"
    assert "You have not been charged" in buyer.come_back(order)
    order.refusal = None
    return order


@pytest.mark.slow
@pytest.mark.parametrize("dated", [-MOMENT, None, MOMENT], ids=["before", "undated", "lagging"])
def test_late_news_of_the_first_approval_charges_nothing(buyer, declined, dated):
    buyer.buy(20)
    at = dated and purchase_of(declined).refused_at + dated
    assert deliver(declined.approved_event(at=at)) == 200
    sweep()
    assert (declined.capture_id, purchase_of(declined).state) == (None, "declined")
    assert buyer.balance == 20


def test_events_older_than_the_refusal_count_for_nothing_however_many(buyer, declined):
    for _ in range(3):
        deliver(declined.approved_event(at=purchase_of(declined).refused_at - MOMENT))
    assert declined.capture_id is None


def test_an_approval_after_the_refusal_is_captured(buyer, declined):
    deliver(declined.approved_event(at=timezone.now() + MOMENT))
    assert buyer.balance == 40


def test_a_buyer_who_bought_again_can_still_approve_the_first_order_anew(buyer, declined):
    buyer.buy(20)
    for when in (-MOMENT, MOMENT):
        deliver(declined.approved_event(at=purchase_of(declined).refused_at + when))
    assert buyer.balance == 60


@pytest.mark.postgres_too
@pytest.mark.parametrize("approved_anew", [True, False])
def test_a_refusal_stands_against_a_settling_already_under_way(buyer, paypal, approved_anew):
    order = buyer.order().approve()
    order.refusal = "INSTRUMENT_DECLINED"
    looking, purchase = paypal.trouble("get", Hold(after=True)), purchase_of(order)
    with ThreadPoolExecutor() as pool:
        rival = in_thread(pool, lambda: settle(purchase, approved_anew=approved_anew))
        assert looking.reached.wait(30)
        assert "Payment declined" in buyer.come_back(order)
        order.refusal = None
        looking.release()
        rival.exception()
    assert (order.capture_id, purchase_of(order).state) == (None, "declined")
