"""Payments that PayPal holds, and what can happen meanwhile."""

from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from accounts.erasure import erase
from accounts.models import User
from credits import attention
from tests.credits.shopping import deliver, purchase_of, sweep

BY_HAND = "RECEIVING_PREFERENCE_MANDATES_MANUAL_ACTION"


@pytest.fixture
def held(buyer):
    order = buyer.order().approve()
    order.capture_status, order.capture_reason = "PENDING", BY_HAND
    assert "Payment pending" in buyer.come_back(order)
    return order


def test_the_reason_for_a_hold_is_kept_and_explained_to_the_admin(buyer, held, client, make_user):
    held.capture_reason = None
    sweep(after=timedelta(hours=1))
    client.force_login(make_user("boss", is_staff=True, is_superuser=True))
    assert BY_HAND in client.get("/admin/credits/purchase/").text
    page = client.get(f"/admin/credits/purchase/{purchase_of(held).pk}/change/").text
    assert "Accept or refuse it by hand at PayPal" in page

    held.capture_status = "COMPLETED"
    deliver(held.capture_event())
    assert (buyer.balance, purchase_of(held).problem) == (40, "")


def test_the_page_that_deletes_an_account_warns_of_a_pending_payment(buyer, held):
    assert "Your payment of 5.00 USD is still pending" in buyer.read("/profile/delete/")
    held.capture_status = "COMPLETED"
    deliver(held.capture_event())
    assert "pending" not in buyer.read("/profile/delete/")


def test_money_for_a_deleted_account_is_to_be_refunded(buyer, held, settings, mailoutbox, capsys):
    settings.OPERATOR_EMAIL = "host@example.com"
    erase(buyer.user)
    held.capture_status = "COMPLETED"
    assert [deliver(held.capture_event()) for _ in range(2)] == [200, 200]
    assert (buyer.balance, purchase_of(held).state) == (0, "unclaimed")
    [mail] = mailoutbox
    assert mail.to == ["host@example.com"]
    assert held.capture_id in mail.body
    assert list(attention.to_refund()) == [purchase_of(held)]
    with pytest.raises(CommandError):
        call_command("check_ledger")
    assert "refund it at PayPal" in capsys.readouterr().out

    deliver(held.refund("5.00"))
    assert not attention.to_refund()
    call_command("check_ledger")


def test_credits_that_the_last_release_gave_a_deleted_account_are_listed_too(buyer):
    purchase = purchase_of(buyer.buy())
    erase(buyer.user)
    assert not attention.to_refund()
    User.objects.update(erased_at=purchase.created_at)
    assert list(attention.to_refund()) == [purchase]


def test_a_deactivated_buyer_is_credited_since_they_may_come_back(buyer, held):
    User.objects.update(is_active=False)
    held.capture_status = "COMPLETED"
    deliver(held.capture_event())
    assert buyer.balance == 40


@pytest.mark.parametrize("news", ["webhook", "sweep"])
def test_a_held_payment_that_is_denied_is_mailed_once(buyer, held, mailoutbox, news):
    held.capture_status = "DECLINED"
    for _ in range(2):
        deliver(held.capture_event("DENIED")) if news == "webhook" else sweep("--all")
    [mail] = mailoutbox
    assert (mail.to, mail.subject) == (
        ["ann@example.com"],
        "Your payment for Yams did not go through",
    )
    assert "You have not been charged" in mail.body


@pytest.mark.slow
@pytest.mark.parametrize("end", ["refused", "gone"])
def test_an_unanswered_payment_that_fails_is_mailed_too(buyer, paypal, mailoutbox, end):
    order = buyer.order().approve()
    paypal.trouble("get", 500)
    assert "Payment pending" in buyer.come_back(order)
    order.refusal, order.gone = "INSTRUMENT_DECLINED", end == "gone"
    sweep()
    assert [mail.subject for mail in mailoutbox] == ["Your payment for Yams did not go through"]


def test_a_refusal_seen_at_once_needs_no_mail(buyer, mailoutbox):
    order = buyer.order().approve()
    order.refusal = "INSTRUMENT_DECLINED"
    buyer.come_back(order)
    sweep("--all")
    assert mailoutbox == []


def test_that_mail_is_sent_later_if_it_fails(buyer, held, mailoutbox, monkeypatch):
    held.capture_status = "DECLINED"
    with monkeypatch.context() as patch:
        patch.setattr("django.core.mail.EmailMessage.send", lambda mail: 1 / 0)
        deliver(held.capture_event("DENIED"))
    sweep(after=timedelta(hours=2))
    assert len(mailoutbox) == 1
    assert sweep(after=timedelta(hours=2)) == ""


@pytest.mark.parametrize(
    ("refund", "subject", "words"),
    [
        ("5.00", "Your payment for Yams was refunded", "It bought no credits"),
        ("1.00", "Your receipt for 40 Yams credits", "so 8 credits were taken back"),
    ],
)
def test_the_mail_for_a_pending_payment_tells_of_its_refund(
    buyer, mailoutbox, refund, subject, words
):
    order = buyer.order().approve()
    order.capture_status = "PENDING"
    buyer.come_back(order)
    deliver(order.refund(refund))
    sweep("--all")
    [mail] = mailoutbox
    assert (mail.subject, words in mail.body) == (subject, True)
    assert ("credited" in mail.body) == (buyer.balance > 0)


def test_every_page_gives_an_echeck_the_same_time(buyer, boss):
    order = buyer.order().approve()
    order.capture_status, order.capture_reason = "PENDING", "ECHECK"
    pages = [buyer.come_back(order), buyer.read("/credits/buy/"), buyer.read("/terms/")]
    for page in [*pages, boss.get("/admin/").text]:
        assert "a few days" in page
    assert "24 hours" not in pages[0]
