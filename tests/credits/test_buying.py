from datetime import timedelta

import pytest

from accounts.erasure import erase
from credits import views
from credits.models import Purchase
from credits.paypal import config
from tests.credits.shopping import Buyer, deliver, purchase_of, sweep, text_of


@pytest.mark.parametrize(("pack", "price"), [(20, "3.00"), (40, "5.00"), (100, "10.00")])
def test_a_pack_costs_the_servers_price_whatever_the_form_says(buyer, paypal, pack, price):
    buyer.client.post("/credits/buy/", {"pack": pack, "price": "0.01", "cents": 1, "credits": 999})
    [order] = paypal.orders.values()
    assert order.amount == {"currency_code": "USD", "value": price}
    assert order.request["intent"] == "CAPTURE"
    assert buyer.balance == 0

    page = buyer.come_back(order.approve())
    assert f"credited with {pack} credits" in page
    assert f"Your balance now {pack}" in page
    assert buyer.balance == pack


def test_the_page_states_the_packs_and_the_terms(buyer):
    page = buyer.read("/credits/buy/")
    assert "20 credits 10 games for two Pay 3 USD" in page
    assert "100 credits 50 games for two Pay 10 USD" in page
    for promise in ("never expire", "not refunded", "up to 24 hours", "go to PayPal alone"):
        assert promise in page


def test_only_the_buying_page_may_send_a_form_to_paypal(buyer, settings):
    settings.PAYPAL_API_URL = ""
    policy = buyer.client.get("/credits/buy/")["Content-Security-Policy"]
    [directive] = [part.split() for part in policy.split(";") if "form-action" in part]
    assert set(directive) == {"form-action", "'self'", "https://*.paypal.com"}
    assert "paypal" not in buyer.client.get("/profile/")["Content-Security-Policy"]


@pytest.mark.parametrize("pack", ["", "30", "-20", "20.0", "٢٠", "20\0", "9" * 5000])
def test_a_pack_that_does_not_exist_is_refused(buyer, paypal, pack):
    response = buyer.client.post("/credits/buy/", {"pack": pack})
    assert response.status_code == 400
    assert "no such pack" in text_of(response)
    assert not paypal.calls
    assert not Purchase.objects.exists()


def test_buying_is_off_without_settings(client, make_user):
    client.force_login(make_user("ann"))
    assert "Buying is off" in text_of(client.get("/credits/buy/"))
    assert client.post("/credits/buy/", {"pack": 20}).status_code == 403
    assert sweep() == ""


def test_buying_needs_an_account(client, db):
    assert client.post("/credits/buy/", {"pack": 20}).url.startswith("/accounts/login/")


def test_in_the_sandbox_only_staff_can_buy(buyer, paypal, settings, make_user, mailoutbox):
    settings.PAYPAL_MODE = "sandbox"
    response = buyer.client.post("/credits/buy/", {"pack": 20})
    assert response.status_code == 403
    assert "only staff can buy" in text_of(response)
    assert not paypal.calls

    staff = Buyer(make_user("boss", credits=0, is_staff=True), paypal)
    assert purchase_of(staff.buy(20)).sandbox
    assert staff.balance == 20
    assert "No money moved" in mailoutbox[0].body


def test_the_address_follows_the_mode_and_a_sandbox_address_is_never_live(settings):
    assert (config.api_url(), config.is_sandbox()) == ("https://api-m.paypal.com", False)
    settings.PAYPAL_MODE = "sandbox"
    assert (config.api_url(), config.is_sandbox()) == ("https://api-m.sandbox.paypal.com", True)
    settings.PAYPAL_MODE, settings.PAYPAL_API_URL = "live", config.api_url()
    assert config.is_sandbox()


def test_a_live_order_is_not_settled_by_the_sandbox(buyer, settings):
    order = buyer.order().approve()
    settings.PAYPAL_MODE = "sandbox"
    buyer.come_back(order)
    assert (deliver(order.approved_event()), sweep(), buyer.balance) == (200, "", 0)
    settings.PAYPAL_MODE = "live"
    sweep()
    assert buyer.balance == 40


def test_a_receipt_is_mailed_once(buyer, mailoutbox):
    order = buyer.buy()
    buyer.come_back(order)
    deliver(order.capture_event())
    sweep("--all")
    [mail] = mailoutbox
    assert mail.to == ["ann@example.com"]
    assert mail.subject == "Your receipt for 40 Yams credits"
    assert "5.00 USD" in mail.body
    assert order.capture_id in mail.body
    assert buyer.balance == 40


def test_a_receipt_that_fails_costs_no_credits_and_is_sent_later(buyer, mailoutbox, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("django.core.mail.EmailMessage.send", lambda mail: 1 / 0)
        buyer.buy()
    assert (buyer.balance, len(mailoutbox)) == (40, 0)
    sweep()
    assert len(mailoutbox) == 1


def test_cancelling_charges_nothing_and_a_change_of_mind_still_counts(buyer):
    order = buyer.order()
    assert "Purchase cancelled You have not been charged" in buyer.read(order.cancel_url)
    sweep()
    assert (purchase_of(order).state, buyer.balance) == ("cancelled", 0)
    order.approve()
    sweep()
    assert "credited with 40" in buyer.read(order.cancel_url)


def test_the_return_page_gives_nothing_for_an_order_never_approved(buyer, paypal):
    assert "Not paid yet" in buyer.come_back(buyer.order())
    assert buyer.balance == 0
    assert not paypal.called("capture")


def test_another_users_order_shows_and_gives_nothing(buyer, paypal, make_user):
    order = buyer.order().approve()
    other = Buyer(make_user("bob", credits=0), paypal)
    for url in (order.return_url, order.cancel_url, purchase_of(order).get_absolute_url()):
        assert other.client.get(url).status_code == 404
    assert "not for a purchase made by BOB" in other.come_back(order)
    assert purchase_of(order).state == "started"
    buyer.come_back(order)
    assert (buyer.balance, other.balance) == (40, 0)


@pytest.mark.postgres_too
def test_a_made_up_token_is_not_found(buyer, paypal):
    paypal.trouble("create", 500)
    buyer.client.post("/credits/buy/", {"pack": 20})
    for token in ("", "NOPE", "../../v1/oauth2/token", "A%00", "%ED%A0%80", "A" * 5000):
        assert buyer.client.get(f"/credits/paypal/return/?token={token}").status_code == 404
    assert not paypal.called("get")


@pytest.mark.slow
@pytest.mark.parametrize("wrong", [{"value": "4.99"}, {"value": "50.00"}, {"currency_code": "EUR"}])
def test_a_capture_of_the_wrong_amount_or_currency_is_not_credited(buyer, wrong, mailoutbox):
    order = buyer.order().approve()
    order.capture_amount |= wrong
    page = buyer.come_back(order)
    assert "no credits were added" in page
    assert "not been charged" not in page
    assert deliver(order.capture_event()) == 200
    assert deliver(order.refund(order.capture_amount["value"])) == 200
    assert "has been refunded" in buyer.look_at(order)
    assert (buyer.balance, mailoutbox) == (0, [])


def test_an_order_of_the_wrong_amount_is_not_even_captured(buyer):
    order = buyer.order().approve()
    order.amount["value"] = "0.05"
    assert "You have not been charged" in buyer.come_back(order)
    assert (order.capture_id, buyer.balance) == (None, 0)


def test_one_capture_cannot_pay_for_two_purchases(buyer):
    first, second = buyer.buy(), buyer.order().approve()
    second.next_capture_id = first.capture_id
    assert "no credits were added" in buyer.come_back(second)
    assert buyer.balance == 40


def test_a_201_that_holds_a_declined_capture_gives_nothing(buyer):
    order = buyer.order().approve()
    order.capture_status = "DECLINED"
    response = buyer.client.get(order.return_url, follow=True)
    assert "Payment declined" in text_of(response)
    assert b'href="/credits/buy/">Try again' in response.content
    assert deliver(order.capture_event("DECLINED")) == 200
    assert buyer.balance == 0


@pytest.mark.parametrize("issue", ["INSTRUMENT_DECLINED", "PAYER_ACTION_REQUIRED"])
def test_a_declined_card_leads_back_to_the_same_order(buyer, paypal, issue):
    order = buyer.order().approve()
    order.refusal = issue
    response = buyer.client.get(order.return_url, follow=True)
    assert "Payment declined" in text_of(response)
    assert f'href="{order.approval_url}">Try again' in response.text

    order.refusal = None
    sweep()
    assert not order.capture_id, "nobody is charged behind their back after a decline"
    assert "credited with 40" in buyer.come_back(order)


def test_a_second_approval_after_a_decline_needs_no_return(buyer):
    order = buyer.order().approve()
    order.refusal = "INSTRUMENT_DECLINED"
    deliver(first := order.approved_event())
    order.refusal = None
    deliver(first)
    assert buyer.balance == 0
    deliver(order.approved_event())
    assert buyer.balance == 40


@pytest.mark.slow
@pytest.mark.parametrize(
    ("issue", "message"),
    [
        ("TRANSACTION_REFUSED", "Payment declined"),
        ("DUPLICATE_INVOICE_ID", "Payment declined"),
        ("ORDER_EXPIRED", "Purchase expired"),
        ("ORDER_NOT_APPROVED", "Not paid yet"),
        ("ORDER_COMPLETION_IN_PROGRESS", "no need to pay again"),
    ],
)
def test_each_refusal_of_a_capture_gets_a_true_message(buyer, issue, message):
    order = buyer.order().approve()
    order.refusal = issue
    assert message in buyer.come_back(order)
    assert buyer.balance == 0


@pytest.mark.slow
@pytest.mark.parametrize("news", ["webhook", "sweep", "button"])
@pytest.mark.parametrize(
    ("status", "event", "message", "balance"),
    [("COMPLETED", "COMPLETED", "credited with 40", 40), ("DECLINED", "DENIED", "declined", 0)],
)
def test_a_pending_capture_later_completes_or_is_denied(
    buyer, news, status, event, message, balance
):
    order = buyer.order().approve()
    order.capture_status = "PENDING"
    assert "no need to pay again" in buyer.come_back(order)
    assert deliver(order.capture_event("PENDING")) == 200
    sweep(after=timedelta(days=2))
    assert "still pending" in buyer.read("/credits/buy/")
    assert buyer.balance == 0

    order.capture_status = status
    if news == "webhook":
        assert deliver(order.capture_event(event)) == 200
    elif news == "sweep":
        sweep(after=timedelta(hours=1))
    else:
        buyer.client.post(purchase_of(order).get_absolute_url())
    assert message in buyer.look_at(order)
    assert buyer.balance == balance


def test_a_deleted_account_is_not_charged(buyer, mailoutbox):
    order = buyer.order().approve()
    erase(buyer.user)
    sweep()
    assert (order.capture_id, buyer.balance, mailoutbox) == (None, 0, [])


def test_starting_orders_is_rate_limited(buyer, paypal, monkeypatch):
    monkeypatch.setattr(views, "MOST_ORDERS", 2)
    monkeypatch.setattr(views, "LIMIT_SECONDS", 10**9)
    statuses = [buyer.client.post("/credits/buy/", {"pack": 20}).status_code for _ in range(3)]
    assert statuses == [302, 302, 429]
    assert len(paypal.orders) == 2
