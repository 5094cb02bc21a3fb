import pytest
from django.contrib.auth.models import Permission

from credits import ledger
from credits.models import LedgerEntry
from tests.credits.shopping import deliver, purchase_of

LEDGER = "/admin/credits/ledgerentry/"
PURCHASES = "/admin/credits/purchase/"


@pytest.fixture
def boss(client, make_user):
    client.force_login(make_user("boss", credits=0, is_staff=True, is_superuser=True))
    return client


def test_an_admin_grants_and_takes_credits_as_new_entries(boss, make_user):
    ann = make_user("ann")
    for amount in (10, -70):
        form = {"username": " ann ", "amount": amount, "reason": "A prize"}
        if amount < 0:
            assert "The balance is only 60" in boss.post(f"{LEDGER}add/", form).text
            form["below_zero"] = "on"
        assert boss.post(f"{LEDGER}add/", form, follow=True).redirect_chain == [(LEDGER, 302)]
    entries = LedgerEntry.objects.filter(user=ann, reason="A prize").order_by("number")
    assert [(entry.amount, entry.balance) for entry in entries] == [(10, 60), (-70, -10)]


@pytest.mark.parametrize(
    "wrong",
    [{"reason": " "}, {"reason": "a\0"}, {"amount": 0}, {"amount": 10**12}, {"username": "nobody"}],
)
def test_an_adjustment_needs_a_user_a_sensible_amount_and_a_reason(boss, make_user, wrong):
    ann = make_user("ann")
    page = boss.post(f"{LEDGER}add/", {"username": "ANN", "amount": 5, "reason": "Gift"} | wrong)
    assert list(page.context["adminform"].form.errors) == list(wrong)
    assert ledger.balance(ann) == 50


@pytest.mark.postgres_too
def test_the_ledger_can_be_searched_and_read_but_not_changed(boss, make_user):
    ledger.charge_for_game(make_user("ann"), 4242, 2)
    make_user("bob")
    for query, count in [("ann", 2), ("4242", 1), ("bob@example", 1), ("9" * 30, 0)]:
        assert boss.get(LEDGER, {"q": query}).context["cl"].result_count == count
    entry = f"{LEDGER}{LedgerEntry.objects.get(game_id=4242).pk}/"
    assert "4242" in boss.get(f"{entry}change/").text
    assert boss.post(f"{entry}change/", {"amount": 5}).status_code == 403
    assert boss.post(f"{entry}delete/", {"post": "yes"}).status_code == 403


def test_a_purchase_shows_its_ids_and_events(buyer, boss):
    order = buyer.buy()
    deliver(order.refund("1.00"))
    purchase = purchase_of(order)
    assert list(boss.get(PURCHASES, {"q": order.capture_id}).context["cl"].result_list) == [
        purchase
    ]
    page = boss.get(f"{PURCHASES}{purchase.pk}/change/").text
    for fact in (order.id, order.capture_id, order.refunds[0]["id"], "PAYMENT.CAPTURE.REFUNDED"):
        assert fact in page
    assert boss.post(f"{PURCHASES}{purchase.pk}/change/").status_code == 403


def test_an_admin_can_settle_again(buyer, boss, paypal):
    purchase = purchase_of(buyer.order().approve())
    action = {"action": "settle_again", "_selected_action": purchase.pk}
    paypal.trouble("get", 500)
    assert "PayPal gave no answer" in boss.post(PURCHASES, action, follow=True).text
    for _ in range(2):
        assert (
            f"Purchase {purchase.pk}: Credited." in boss.post(PURCHASES, action, follow=True).text
        )
    assert buyer.balance == 40


def test_staff_who_may_only_look_can_neither_grant_nor_settle(buyer, client, make_user):
    clerk = make_user("clerk", is_staff=True)
    views = Permission.objects.filter(codename__in=["view_purchase", "view_ledgerentry"])
    clerk.user_permissions.set(views)
    client.force_login(clerk)
    purchase = purchase_of(buyer.order().approve())
    client.post(PURCHASES, {"action": "settle_again", "_selected_action": purchase.pk})
    form = {"username": "ANN", "amount": 5, "reason": "Gift"}
    assert client.post(f"{LEDGER}add/", form).status_code == 403
    assert (client.get(PURCHASES).status_code, buyer.balance) == (200, 0)
