import base64
import logging

import pytest

from credits.paypal import transport
from tests.credits.fake_paypal import CLIENT_ID, CLIENT_SECRET, LOSE_REPLY, Hold
from tests.credits.shopping import deliver, purchase_of, sweep, text_of

TROUBLES = [401, 429, 500, b"<html>Maintenance</html>", b"{}", "hang"]


@pytest.fixture
def break_paypal(paypal, monkeypatch):
    def arrange(name, trouble):
        if trouble == "hang":
            trouble = Hold()
            monkeypatch.setattr(transport, "READ_SECONDS", 0.3)
        paypal.trouble(name, trouble, times=99)

        def mend():
            monkeypatch.setattr(transport, "READ_SECONDS", 15)
            paypal.recover()

        return mend

    return arrange


def test_a_capture_whose_reply_is_lost_is_credited_at_once(buyer, paypal):
    order = buyer.order().approve()
    paypal.trouble("capture", LOSE_REPLY)
    assert "credited with 40" in buyer.come_back(order)
    assert len(paypal.called("capture")) == 1


def test_a_lost_reply_and_then_silence_is_pending_until_the_sweep(buyer, paypal):
    order = buyer.order().approve()
    paypal.trouble("capture", LOSE_REPLY)
    paypal.trouble("get", None)
    paypal.trouble("get", 500)
    assert "no need to pay again" in buyer.come_back(order)
    assert (bool(order.capture_id), buyer.balance) == (True, 0)
    sweep()
    assert (len(paypal.called("capture")), buyer.balance) == (1, 40)


def test_the_token_is_kept_until_paypal_refuses_it(buyer, paypal):
    buyer.buy()
    assert len(paypal.called("token")) == 1
    paypal.tokens.clear()
    buyer.buy()
    assert (len(paypal.called("token")), buyer.balance) == (2, 80)


def test_a_token_past_its_time_is_replaced_before_use(buyer, paypal):
    paypal.token_seconds = 0
    buyer.buy()
    assert [call.name for call in paypal.calls[::2]] == ["token"] * 3
    assert buyer.balance == 40


def test_endless_401s_are_tried_twice_and_no_more(buyer, paypal):
    paypal.trouble("create", 401, times=99)
    buyer.client.post("/credits/buy/", {"pack": 20})
    assert [call.name for call in paypal.calls] == ["token", "create", "token", "create"]


def test_a_redirect_from_paypal_is_not_followed(buyer, paypal):
    paypal.trouble("create", 307)
    buyer.client.post("/credits/buy/", {"pack": 20})
    assert (len(paypal.called("create")), paypal.orders) == (1, {})


@pytest.mark.slow
@pytest.mark.parametrize("trouble", TROUBLES)
def test_an_order_that_cannot_be_opened_says_so(buyer, break_paypal, trouble):
    break_paypal("create", trouble)
    page = text_of(buyer.client.post("/credits/buy/", {"pack": 20}))
    assert "PayPal is not answering. You have not been charged." in page
    assert "20 credits" not in buyer.read("/profile/")


@pytest.mark.slow
@pytest.mark.parametrize("trouble", TROUBLES)
@pytest.mark.parametrize("step", ["get", "capture"])
def test_trouble_on_the_return_page_is_pending_and_heals(
    buyer, paypal, break_paypal, step, trouble
):
    order = buyer.order().approve()
    mend = break_paypal(step, trouble)
    assert "no need to pay again" in buyer.come_back(order)
    assert buyer.balance == 0
    mend()
    sweep()
    assert "credited with 40" in buyer.look_at(order)
    assert len({call.headers["PayPal-Request-Id"] for call in paypal.called("capture")}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("trouble", TROUBLES)
@pytest.mark.parametrize("step", ["verify", "capture"])
def test_trouble_during_a_webhook_asks_for_it_again(buyer, break_paypal, step, trouble):
    event = buyer.order().approve().approved_event()
    mend = break_paypal(step, trouble)
    assert (deliver(event), buyer.balance) == (503, 0)
    mend()
    assert (deliver(event), buyer.balance) == (200, 40)


@pytest.mark.parametrize("trouble", [404, 401, b"{}"])
def test_trouble_with_the_token_is_not_mistaken_for_news_of_the_order(buyer, paypal, trouble):
    order = buyer.order().approve()
    paypal.tokens.clear()
    paypal.trouble("token", trouble, times=99)
    sweep()
    assert purchase_of(order).state == "started"
    paypal.recover()
    sweep()
    assert buyer.balance == 40


def test_a_second_card_is_captured_even_if_paypal_is_down_at_the_return(buyer, paypal):
    order = buyer.order().approve()
    order.refusal = "INSTRUMENT_DECLINED"
    buyer.come_back(order)
    order.refusal = None
    paypal.trouble("get", 500)
    assert "no need to pay again" in buyer.come_back(order)
    sweep()
    assert buyer.balance == 40


def test_no_secret_reaches_a_log(buyer, paypal, settings, caplog):
    settings.PAYPAL_MODE = "sandbox"
    buyer.user.is_staff = True
    buyer.user.save()
    with caplog.at_level(logging.DEBUG):
        order = buyer.buy()
        paypal.trouble("verify", 401, times=2)
        deliver(order.capture_event())
    assert "401" in caplog.text
    basic = base64.b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
    for secret in (CLIENT_SECRET, basic, *paypal.tokens, "payer@example.org"):
        assert secret not in caplog.text
