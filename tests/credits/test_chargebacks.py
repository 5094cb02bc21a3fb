from datetime import timedelta
from itertools import permutations

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from tests.credits.shopping import deliver, purchase_of, sweep, waiting_for

WON, LOST = "RESOLVED_SELLER_FAVOUR", "RESOLVED_BUYER_FAVOUR"


def ago(days):
    return timezone.now() - timedelta(days=days)


@pytest.mark.postgres_too
@pytest.mark.parametrize("outcome", [WON, "CANCELED_BY_BUYER"])
def test_a_chargeback_that_is_won_gives_the_credits_back_once(buyer, boss, outcome):
    order = buyer.buy(40)
    deliver(order.charge_back("5.00"))
    order.capture_status = "REFUNDED"
    assert (buyer.balance, waiting_for(boss)) == (0, ["5.00 USD from ANN was charged back"])
    won = order.end_dispute(outcome)
    assert (deliver(won), deliver(won)) == (200, 200)
    sweep("--all")
    assert (buyer.balance, waiting_for(boss)) == (40, [])
    assert "Payment reinstated" in buyer.read("/profile/")
    assert "Thank you" in buyer.look_at(order)
    deliver(order.refund("1.00"))
    assert buyer.balance == 32


@pytest.mark.slow
def test_the_order_in_which_the_news_arrives_does_not_matter(buyer):
    for count, arrival in enumerate(permutations(range(3)), 1):
        order = buyer.buy(40)
        news = [order.refund("1.00"), order.charge_back("4.00", ago(9))]
        news.append(order.end_dispute(WON, ago(2)))
        for number in arrival:
            deliver(news[number])
        assert buyer.balance == 32 * count


def test_a_win_undoes_no_refund_and_no_later_chargeback(buyer):
    order = buyer.buy(40)
    deliver(order.refund("1.00"))
    deliver(order.end_dispute(WON, ago(9)))
    assert buyer.balance == 32
    deliver(order.charge_back("4.00", ago(5)))
    assert buyer.balance == 0


def test_an_appeal_that_is_lost_takes_the_credits_again(buyer, boss):
    order = buyer.buy(40)
    for event in (order.charge_back("2.50", ago(9)), order.end_dispute(WON, ago(5))):
        deliver(event)
    deliver(order.end_dispute(LOST, ago(1)))
    assert (buyer.balance, waiting_for(boss)) == (20, [])


def test_the_host_says_how_it_ended_where_paypal_does_not(buyer, boss):
    order, other = buyer.buy(40), buyer.buy(20)
    deliver(order.charge_back("5.00"))
    deliver(order.end_dispute("RESOLVED_WITH_PAYOUT"))
    deliver(other.refund("3.00"))
    assert (buyer.balance, len(waiting_for(boss))) == (0, 1)
    chosen = {"_selected_action": [purchase_of(each).pk for each in (order, other)]}
    for action, balance in [("mark_won", 40), ("mark_won", 40), ("mark_lost", 0)]:
        boss.post("/admin/credits/purchase/", chosen | {"action": action})
        sweep("--all")
        assert (buyer.balance, waiting_for(boss)) == (balance, [])
    assert {entry.object_id for entry in LogEntry.objects.all()} == {str(purchase_of(order).pk)}
