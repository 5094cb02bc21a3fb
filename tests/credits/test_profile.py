import re

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from credits import ledger
from credits.models import LedgerEntry
from tests.credits.shopping import text_of


@pytest.fixture
def with_history(make_user):
    def make(name, length):
        user = make_user(name, credits=0)
        LedgerEntry.objects.bulk_create(
            LedgerEntry(user=user, number=n, amount=1, balance=n, kind="adjustment", reason=f"#{n}")
            for n in range(1, length + 1)
        )
        return user

    return make


def test_the_history_is_paged_newest_first(client, with_history):
    client.force_login(with_history("ann", 23))

    def shown(page):
        return [
            int(n) for n in re.findall(r"#(\d+)", text_of(client.get(f"/profile/?history={page}")))
        ]

    assert shown(1) == shown("x") == shown("%00") == list(range(23, 13, -1))
    assert shown(2) == list(range(13, 3, -1))
    assert shown(3) == shown("9" * 30) == [3, 2, 1]


def test_the_profile_costs_the_same_with_5000_entries_as_with_50(client, with_history):
    def cost(user, balance):
        """Queries, and steps of SQLite's virtual machine: a measure of work that needs no clock."""
        client.force_login(user)
        client.get("/profile/")
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        with CaptureQueriesContext(connection) as queries:
            page = client.get("/profile/?history=400")
        connection.connection.set_progress_handler(None, 1)
        assert f"data-credits>{balance}<" in page.text
        return len(queries), len(steps)

    short, long = with_history("ann", 50), with_history("bob", 5000)
    (few_queries, few_steps), (queries, steps) = cost(short, 50), cost(long, 5000)
    assert queries == few_queries
    assert steps < few_steps * 1.2


def test_a_reason_stays_text(client, make_user):
    client.force_login(ann := make_user("ann"))
    ledger.adjust(ann, 1, "<b>Sorry</b>")
    assert "&lt;b&gt;Sorry" in client.get("/profile/").text


@pytest.mark.parametrize(
    ("balance", "warning"),
    [(-3, "is -3"), (0, "no credits left"), (1, "1 credit left"), (7, "7 credits left")],
)
def test_a_low_balance_is_warned_of(balance, warning):
    notice = render_to_string("credits/_low.html", {"balance": balance})
    assert warning in notice
    assert 'href="/credits/buy/"' in notice


def test_enough_for_the_largest_game_is_not_low():
    assert render_to_string("credits/_low.html", {"balance": 8}).strip() == ""


def test_a_charge_costs_the_same_with_5000_entries_as_with_50(with_history):
    def steps_of_a_charge(user):
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        ledger.charge_for_game(user, user.pk, 2)
        connection.connection.set_progress_handler(None, 1)
        return len(steps)

    few_steps = steps_of_a_charge(with_history("ann", 50))
    assert steps_of_a_charge(with_history("bob", 5000)) < few_steps * 1.2
