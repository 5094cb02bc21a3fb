import json
from itertools import permutations

import pytest
from django.core import serializers

from credits.models import LedgerEntry, PayPalEvent, Purchase
from tests.credits.fake_orders import Order
from tests.credits.fake_paypal import Delivery
from tests.credits.shopping import deliver, purchase_of


def test_a_buyer_who_approves_and_never_returns_is_credited(buyer, mailoutbox):
    order = buyer.order().approve()
    assert deliver(order.approved_event()) == 200
    assert (buyer.balance, len(mailoutbox)) == (40, 1)
    assert "40 credits 5 USD" in (profile := buyer.read("/profile/"))
    assert "Credited" in profile


def test_the_same_webhook_five_times_credits_once(buyer, paypal, mailoutbox):
    event = buyer.order().approve().approved_event()
    assert [deliver(event) for _ in range(5)] == [200] * 5
    assert (buyer.balance, len(mailoutbox), PayPalEvent.objects.count()) == (40, 1, 1)
    assert len(paypal.called("capture")) == 1


@pytest.mark.parametrize("without", ["links", "supplementary_data"])
def test_a_captures_event_finds_its_order_either_way(buyer, without):
    order = buyer.order().approve()
    order.try_to_capture()
    assert deliver(order.capture_event(without=without)) == 200
    assert buyer.balance == 40


@pytest.mark.slow
def test_events_in_any_order_leave_the_same_balance(buyer):
    for done, sequence in enumerate(permutations(range(3)), start=1):
        order = buyer.order().approve()
        approved = order.approved_event()
        order.try_to_capture()
        events = [approved, order.capture_event(), order.refund("1.00")]
        for index in sequence:
            assert deliver(events[index]) == 200
            assert buyer.balance == 32 * done


@pytest.mark.slow
def test_a_late_pending_event_does_not_undo_a_credit(buyer):
    order = buyer.order().approve()
    order.capture_status = "PENDING"
    order.try_to_capture()
    late = order.capture_event("PENDING")
    order.capture_status = "COMPLETED"
    assert (deliver(order.capture_event()), deliver(late)) == (200, 200)
    assert (purchase_of(order).state, buyer.balance) == ("credited", 40)


def test_an_event_is_only_a_reason_to_ask_paypal(buyer):
    order = buyer.order().approve()
    order.try_to_capture()
    completed = order.capture_event()
    order.capture_status = "PENDING"
    assert (deliver(completed), buyer.balance) == (503, 0)
    order.capture_status = "COMPLETED"
    assert (deliver(completed), buyer.balance) == (200, 40)


def test_a_capture_counts_even_when_its_order_is_gone(buyer):
    order = buyer.order().approve()
    order.try_to_capture()
    order.gone = True
    assert (deliver(order.capture_event()), buyer.balance) == (200, 40)
    assert (deliver(order.refund("2.50")), buyer.balance) == (200, 20)


def test_a_reversed_approval_ends_the_purchase(buyer, paypal):
    order = buyer.order()
    order.status = "VOIDED"
    event = paypal.event("CHECKOUT.PAYMENT-APPROVAL.REVERSED", {"order_id": order.id})
    assert deliver(event) == 200
    assert "Purchase expired You have not been charged" in buyer.look_at(order)


def test_a_true_event_with_odd_spacing_and_foreign_names_verifies(buyer):
    order = buyer.order().approve()
    event = order.approved_event(indent="\t ", separators=(" ,", "  :\r\n"), ensure_ascii=False)
    assert "Ștefănescu 美咲".encode() in event.body
    assert deliver(order.paypal.sign(b"\n " + event.body + b" \n")) == 200
    assert buyer.balance == 40

    rows = [*Purchase.objects.all(), *PayPalEvent.objects.all(), *LedgerEntry.objects.all()]
    stored = serializers.serialize("json", rows)
    assert "nescu" not in stored
    assert "payer@" not in stored


def test_a_bad_signature_is_refused(buyer, paypal):
    event = buyer.order().approve().approved_event()
    assert deliver(Delivery(event.body, event.headers | {"PAYPAL-TRANSMISSION-SIG": "x"})) == 400
    assert deliver(Delivery(event.body + b" ", event.headers)) == 400
    paypal.trouble("verify", 400)
    assert deliver(event) == 400
    assert (buyer.balance, PayPalEvent.objects.count()) == (0, 0)


def test_a_missing_or_oversized_header_is_refused_without_asking_paypal(buyer, paypal):
    event = buyer.order().approve().approved_event()
    for name in event.headers:
        others = {other: value for other, value in event.headers.items() if other != name}
        assert deliver(Delivery(event.body, others)) == 400
        assert deliver(Delivery(event.body, others | {name: "x" * 501})) == 400
    assert not paypal.called("verify")


def test_a_body_that_is_not_one_json_object_is_refused_without_asking_paypal(shop, paypal):
    bodies = [b"", b"pay", b"[]", b"null", b"{}{}", b'{"a": NaN}', b"\xff{}", "{}".encode("utf-16")]
    bodies += [b'{}, "webhook_id": "OTHER"', b"[" * 100_000, b'{"a": %s}' % (b"9" * 5000)]
    assert [deliver(paypal.sign(body)) for body in bodies] == [400] * len(bodies)
    assert not paypal.calls


def test_a_body_may_be_256_kb_and_no_more(buyer, paypal):
    body = buyer.order().approve().approved_event().body
    assert (deliver(paypal.sign(body.ljust(256 * 1024 + 1))), buyer.balance) == (413, 0)
    assert (deliver(paypal.sign(body.ljust(256 * 1024))), buyer.balance) == (200, 40)


def test_events_of_an_order_that_is_not_ours_are_acknowledged(buyer, paypal):
    foreign = Order(paypal, buyer.order().request).approve()
    approved = foreign.approved_event()
    foreign.try_to_capture()
    events = [approved, foreign.capture_event(), foreign.refund("1.00")]
    assert [deliver(event) for event in events] == [200] * 3
    paypal.orders[foreign.id] = foreign
    assert [deliver(event) for event in events] == [200] * 3
    assert (buyer.balance, PayPalEvent.objects.count()) == (0, 0)
    assert not paypal.called("capture")


@pytest.mark.postgres_too
def test_true_events_of_other_kinds_and_shapes_are_acknowledged(buyer, paypal):
    paypal.descriptions = None  # these break the descriptions on purpose
    approved = {"id": "WH-1", "event_type": "CHECKOUT.ORDER.APPROVED"}
    refunded = {"id": "WH-1", "event_type": "PAYMENT.CAPTURE.REFUNDED"}
    bad_link = {"rel": "up", "href": "http://[/"}
    for event in [
        {},
        {"id": "WH-1", "event_type": "BILLING.PLAN.CREATED", "resource": {}},
        approved | {"resource": None},
        approved | {"resource": {"id": "A\0"}},
        approved | {"resource": {"id": "\ud800"}},
        approved | {"resource": {"id": ["A"]}},
        refunded | {"resource": {"id": "A"}},
        refunded | {"resource": {"id": "A", "links": [bad_link]}},
        refunded | {"resource": {"id": "A", "amount": {"currency_code": "USD", "value": "NaN"}}},
    ]:
        assert deliver(paypal.sign(json.dumps(event).encode())) == 200, event
    assert not PayPalEvent.objects.exists()


def test_without_a_webhook_id_events_are_left_for_later(buyer, settings):
    settings.PAYPAL_WEBHOOK_ID = ""
    assert (deliver(buyer.order().approve().approved_event()), buyer.balance) == (503, 0)
