from datetime import UTC, datetime
from decimal import Decimal

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import translation

from accounts.models import User
from credits import ledger, prices, welcome
from credits.models import Purchase
from tests.credits.shopping import deliver, purchase_of
from yams_site import price_list


def sell(settings, packs, currency):
    settings.CURRENCY = price_list.currency(currency)
    settings.PACKS = price_list.packs(packs, settings.CURRENCY)


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        ("", {20: 300, 40: 500, 100: 1000}),
        ("10:1.5, 30 : 4,", {10: 150, 30: 400}),
        ("１０：０.９９，20:19.99", {10: 99, 20: 1999}),
    ],
)
def test_packs_are_read(typed, cents):
    assert price_list.packs(typed, "EUR") == cents


@pytest.mark.parametrize(
    ("packs", "currency", "cause"),
    [
        ("", "RON", "YAMS_CURRENCY must be one that PayPal takes"),
        ("", "€", "YAMS_CURRENCY must be"),
        ("", "JPY", "YAMS_PACKS: set it"),
        ("20:300.50", "HUF", "YAMS_PACKS: PayPal takes no decimals in HUF"),
        ("20:3.001", "USD", "YAMS_PACKS: PayPal takes two decimals"),
        ("20:3,50", "EUR", "YAMS_PACKS: '50' is not CREDITS:PRICE"),
        ("20:-3", "USD", "is not CREDITS:PRICE"),
        ("20:NaN", "USD", "is not CREDITS:PRICE"),
        (",", "USD", "is not CREDITS:PRICE"),
        ("20:0.00", "USD", "above 0"),
        ("20:1000001", "USD", "at most"),
        ("0:3", "USD", "from 1 to"),
        ("20:3,20:4", "USD", "twice"),
    ],
)
def test_a_wrong_value_is_refused_with_its_cause(settings, packs, currency, cause):
    with pytest.raises(ImproperlyConfigured, match=cause):
        sell(settings, packs, currency)


@pytest.mark.parametrize(
    ("language", "amount", "currency", "full", "short"),
    [
        ("en", "3.00", "USD", "3.00 USD", "3 USD"),
        ("en", "1234.50", "EUR", "€1,234.50", "€1,234.50"),
        ("fr", "1234.50", "EUR", "1 234,50 €", "1 234,50 €"),
        ("fr", "3.00", "EUR", "3,00 €", "3 €"),
        ("ro", "1234.50", "EUR", "1.234,50 EUR", "1.234,50 EUR"),
        ("en", "1500", "JPY", "¥1,500", "¥1,500"),
        ("en", "900", "HUF", "900 HUF", "900 HUF"),
        ("en", "3.00", "CAD", "CA$3.00", "CA$3"),
    ],
)
def test_prices_follow_the_language(language, amount, currency, full, short):
    with translation.override(language):
        written = [prices.written(Decimal(amount), currency, short=s) for s in (False, True)]
    assert [" ".join(text.split()) for text in written] == [full, short]


def test_yen_go_to_paypal_without_decimals_and_refund_in_proportion(buyer, settings, mailoutbox):
    sell(settings, "30:1500", "jpy")
    assert "30 credits 15 games for two Pay ¥1,500" in buyer.read("/credits/buy/")
    order = buyer.buy(30)
    assert order.amount == {"currency_code": "JPY", "value": "1500"}
    assert "Paid through PayPal: ¥1,500" in mailoutbox[0].body
    deliver(order.refund("500"))
    assert buyer.balance == 20


def test_a_purchase_settles_at_the_price_that_it_was_begun_with(buyer, settings):
    order = buyer.order(40).approve()
    sell(settings, "40:900", "JPY")
    page = buyer.come_back(order)
    assert "credited with 40 credits" in page
    assert "5.00 USD" in page


def test_dates_say_that_they_are_in_utc(buyer, mailoutbox):
    order = buyer.order().approve()
    Purchase.objects.update(created_at=datetime(2026, 3, 1, 2, 5, tzinfo=UTC))
    pages = [buyer.come_back(order), buyer.read("/profile/"), mailoutbox[0].body]
    assert all("March 1, 2026, 02:05 UTC" in page for page in pages)
    entry = purchase_of(order).entries.get()
    assert f"{entry.created_at:%Y, %H:%M} UTC +40" in pages[1]


@pytest.mark.parametrize("gift", [0, 7])
def test_the_welcome_gift_is_a_setting(settings, make_user, client, gift):
    settings.WELCOME_CREDITS = gift
    welcome.give_welcome_credits(make_user("ann", credits=0))
    assert ledger.latest(User.objects.get().pk) == (bool(gift), gift)
