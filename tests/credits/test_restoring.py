"""Payments made after the backup from which the site was restored."""

from datetime import timedelta

import pytest
from django.db.models import F

from accounts.models import User
from credits import gaps, triggers
from credits.models import Gap, LedgerEntry, PayPalEvent, Purchase, StrayPayment
from credits.paypal import calls
from tests.credits.shopping import at_once, deliver, sweep, waiting_for
from tests.support.visitor import Visitor

STRAY = "A payment of 5.00 USD belongs to no purchase"
GAP = "Payments may be missing"
LOOK_UP = "/admin/credits/straypayment/add/"


def lose_all_purchases():
    triggers.remove()
    for model in (LedgerEntry, PayPalEvent, Purchase):
        model.objects.all().delete()
    triggers.install()


def test_a_restored_site_asks_paypal_what_it_missed(
    start_site, new_site, prepare, paypal, tmp_path
):
    site = start_site(**paypal.environment, SECRET_KEY="")
    ann, backup = site.make_user("ANN"), tmp_path / "before.backup"
    site.run("backup", backup)
    visitor = Visitor(site.url)
    visitor.log_in("ANN", ann.password)
    page = visitor.open("/credits/buy/")
    visitor.submit(page, page.having("name", "pack")[0], pack="40")
    [order] = paypal.orders.values()
    assert visitor.open(order.approve().return_url).having("data-purchase", "credited")
    order.capture_event()
    site.stop()

    restored = prepare(new_site(**paypal.environment))
    restored.run("restore", backup)
    restored.run("sweep_payments")
    assert restored.shell("print(LedgerEntry.objects.latest('pk').balance)") == "90"
    assert "adds up" in restored.run("check_ledger").stdout
    assert len(paypal.called("capture")) == 1


@pytest.mark.postgres_too
@pytest.mark.parametrize("order_is_gone", [False, True])
def test_a_late_event_credits_the_proven_buyer_once(buyer, boss, order_is_gone):
    order = buyer.buy(40)
    lose_all_purchases()
    order.gone, event = order_is_gone, order.capture_event()
    assert at_once(*[lambda: deliver(event)] * 3) == [200] * 3
    assert (buyer.balance, waiting_for(boss)) == (40, [])
    deliver(order.refund("1.00"))
    assert buyer.balance == 32


def test_a_buyer_who_was_at_paypal_meanwhile_comes_back_to_their_credits(buyer):
    order = buyer.order().approve()
    lose_all_purchases()
    assert "credited with 40" in buyer.come_back(order)


@pytest.mark.parametrize("doubt", ["another account", "another pack", "another key", "no label"])
def test_a_payment_that_cannot_be_proved_is_listed_until_it_is_handled(
    buyer, boss, settings, doubt
):
    order = buyer.buy(40)
    lose_all_purchases()
    unit, key = order.request["purchase_units"][0], settings.SECRET_KEY
    if doubt == "another account":  # with the same number, and even the same username
        User.objects.update(date_joined=F("date_joined") + timedelta(days=1))
    elif doubt == "another pack":
        unit["custom_id"] = unit["custom_id"].replace(".40.", ".400.")
    elif doubt == "another key":
        settings.SECRET_KEY = "another"
    else:
        del unit["custom_id"]
    assert deliver(order.capture_event()) == 200
    settings.SECRET_KEY = key
    assert (buyer.balance, waiting_for(boss)) == (0, [STRAY])
    page = f"/admin/credits/straypayment/{StrayPayment.objects.get().pk}/change/"
    assert order.capture_id in boss.get(page).text
    boss.post(page, {"handled": "on"})
    assert waiting_for(boss) == []


def test_a_refund_clears_a_stray_payment_and_another_shops_is_never_one(buyer, boss):
    ours, theirs = buyer.buy(40), buyer.buy(20)
    lose_all_purchases()
    del ours.request["purchase_units"][0]["custom_id"]
    theirs.request["purchase_units"][0] |= {"custom_id": "socks", "invoice_id": "17"}
    deliver(ours.capture_event()), deliver(theirs.capture_event())
    assert waiting_for(boss) == [STRAY]
    deliver(ours.refund("5.00"))
    assert waiting_for(boss) == []


def test_more_events_than_a_page_are_all_replayed_once_paypal_answers(
    buyer, boss, paypal, monkeypatch
):
    monkeypatch.setattr(calls, "EVENTS_AT_ONCE", 2)
    orders, unpaid = [buyer.buy(20) for _ in range(4)], buyer.order().approve()
    unpaid.approved_event()
    for order in orders:
        order.capture_event()
    orders[0].charge_back("3.00")
    paypal.events = [(at - timedelta(days=n), e) for n, (at, e) in enumerate(paypal.events)]
    lose_all_purchases()
    gaps.note_restore()
    paypal.trouble("list_events", 500)
    sweep()
    assert (buyer.balance, waiting_for(boss)) == (0, [GAP])
    sweep()
    assert (buyer.balance, waiting_for(boss)) == (60, ["3.00 USD from ANN was charged back"])
    assert not unpaid.capture_id
    Gap.objects.update(began_at=F("began_at") - timedelta(days=1))
    assert GAP in waiting_for(boss)


def test_without_a_webhook_the_host_is_told_and_looks_each_payment_up(buyer, boss, settings):
    settings.PAYPAL_WEBHOOK_ID = ""
    order = buyer.buy(40)
    lose_all_purchases()
    gaps.note_restore()
    sweep()
    assert waiting_for(boss) == [GAP]
    assert "no such payment" in boss.post(LOOK_UP, {"transaction": "NOPE"}).text
    for typed in (f" {order.capture_id.lower()}\n", order.id):
        page = boss.post(LOOK_UP, {"transaction": typed}, follow=True)
        assert "Credited. The buyer is ANN" in page.text
        assert buyer.balance == 40
