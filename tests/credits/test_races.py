from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import IntegrityError, connection
from django.db.models import QuerySet

from credits import ledger
from credits.models import LedgerEntry
from tests.credits.fake_paypal import Hold
from tests.credits.shopping import Buyer, at_once, deliver, purchase_of

pytestmark = [pytest.mark.postgres_too, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def collide(monkeypatch):
    """Two writers that have both decided to write wait for each other, if the lock lets them."""

    def arrange(patience):
        meeting, append = Barrier(2), ledger._append

        def append_together(*arguments, **details):
            with suppress(BrokenBarrierError):
                meeting.wait(patience)
            return append(*arguments, **details)

        monkeypatch.setattr(ledger, "_append", append_together)

    return arrange


@pytest.fixture
def locks_off(monkeypatch):
    monkeypatch.setattr(QuerySet, "select_for_update", lambda rows, **options: rows)


@contextmanager
def constraints_off():
    with connection.schema_editor() as editor:
        for constraint in LedgerEntry._meta.constraints:
            editor.remove_constraint(LedgerEntry, constraint)
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("ALTER TABLE credits_ledgerentry DISABLE TRIGGER USER")
            cursor.execute("DELETE FROM credits_ledgerentry")
            cursor.execute("ALTER TABLE credits_ledgerentry ENABLE TRIGGER USER")
        with connection.schema_editor() as editor:
            for constraint in LedgerEntry._meta.constraints:
                editor.add_constraint(LedgerEntry, constraint)


def race_webhook_and_return(buyer):
    order = buyer.order().approve()
    order.try_to_capture()
    return at_once(partial(deliver, order.capture_event()), partial(buyer.come_back, order))


def race_two_games(user):
    return at_once(*(partial(ledger.charge_for_game, user, game, 2) for game in (1, 2)))


def amounts():
    return sorted(LedgerEntry.objects.values_list("amount", flat=True))


def test_the_same_webhook_five_times_at_once_credits_once(buyer, mailoutbox):
    event = buyer.order().approve().approved_event()
    assert at_once(*[partial(deliver, event)] * 5) == [200] * 5
    assert (amounts(), len(mailoutbox)) == ([40], 1)


def test_the_same_refund_five_times_at_once_is_taken_back_once(buyer):
    event = buyer.buy().refund("1.00")
    assert at_once(*[partial(deliver, event)] * 5) == [200] * 5
    assert amounts() == [-8, 40]


@pytest.mark.slow
def test_a_webhook_racing_the_return_page_credits_once(buyer, collide, mailoutbox):
    collide(patience=1)
    status, page = race_webhook_and_return(buyer)
    assert (status, amounts(), len(mailoutbox)) == (200, [40], 1)
    assert "Your balance now 40" in page


@pytest.mark.postgres_only
def test_with_the_locks_off_the_database_alone_refuses_the_second_credit(buyer, collide, locks_off):
    collide(patience=30)
    results = race_webhook_and_return(buyer)
    assert any(isinstance(result, IntegrityError) for result in results)
    assert amounts() == [40]


@pytest.mark.postgres_only
def test_with_every_guard_off_that_race_credits_twice(shop, paypal, make_user, collide, locks_off):
    collide(patience=30)
    with constraints_off():
        race_webhook_and_return(Buyer(make_user("ann", credits=0), paypal))
        assert amounts() == [40, 40]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stale", "later", "expected"),
    [
        ("unpaid", "PENDING", ("pending", 0)),
        ("unpaid", "COMPLETED", ("credited", 40)),
        ("pending", "COMPLETED", ("credited", 40)),
        ("pending", "DECLINED", ("declined", 0)),
    ],
)
def test_an_answer_that_was_overtaken_changes_nothing(buyer, paypal, stale, later, expected):
    order = buyer.order()
    if stale == "pending":
        order.capture_status = "PENDING"
        order.approve().try_to_capture()
    slow = paypal.trouble("get", Hold(after=True))
    with ThreadPoolExecutor() as pool:
        pool.submit(at_once, partial(buyer.come_back, order))
        assert slow.reached.wait(30)
        order.capture_status = later
        order.approve().try_to_capture()
        assert deliver(order.capture_event(later)) == 200
        slow.release()
    assert (purchase_of(order).state, buyer.balance) == expected


@pytest.mark.slow
def test_racing_games_never_overdraw(make_user, collide):
    user = make_user("ann", credits=3)
    collide(patience=1)
    assert {type(result) for result in race_two_games(user)} == {type(None), ledger.TooFewCredits}
    assert amounts() == [-2, 3]


@pytest.mark.postgres_only
def test_with_every_guard_off_racing_games_overdraw(make_user, collide, locks_off):
    user = make_user("ann", credits=3)
    collide(patience=30)
    with constraints_off():
        race_two_games(user)
        assert amounts() == [-2, -2, 3]


@pytest.mark.slow
def test_racing_refunds_of_a_game_give_back_once(make_user, collide):
    ledger.charge_for_game(make_user("ann", credits=3), 1, 2)
    collide(patience=1)
    assert at_once(*[partial(ledger.refund_game, 1)] * 2) == [None, None]
    assert amounts() == [-2, 2, 3]
