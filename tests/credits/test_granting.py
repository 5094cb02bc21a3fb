import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.erasure import erase
from accounts.models import User
from credits import ledger
from credits.grants import GrantForm
from plumbing import pacing
from tests.credits.shopping import at_once, key_on

ADD = "/admin/credits/ledgerentry/add/"
USERS = "/admin/accounts/user/"


def log_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def owner(make_user):
    return make_user("boss", credits=0, is_staff=True, is_superuser=True)


@pytest.fixture
def boss(owner):
    return log_in(owner)


def confirm_grant(boss, users, **choices):
    """Returns the page that asks, and the form that answers it."""
    action = {"action": "grant_credits", "_selected_action": [user.pk for user in users]}
    page = boss.post(USERS, action | {"index": 0} | choices)
    form = {"amount": 10, "reason": "Sunday"}
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text):
        form.setdefault(name, []).append(value)
    return page, form


@pytest.mark.parametrize(("amount", "balance"), [(10, 60), (-50, 0)])
def test_a_form_sent_three_times_counts_once(boss, make_user, amount, balance):
    ann = make_user("ann")
    form = {"key": key_on(boss.get(ADD)), "username": "ann", "amount": amount, "reason": "Prize"}
    for _ in range(3):
        assert f"for ANN, who now has {balance}." in boss.post(ADD, form, follow=True).text
    assert (ledger.balance(ann), LogEntry.objects.count()) == (balance, 1)


def test_a_new_form_or_other_choices_on_the_old_one_count_again(boss, make_user):
    ann, bob = make_user("ann"), make_user("bob")
    form = {"key": key_on(boss.get(ADD)), "username": "ann", "amount": 10, "reason": "Prize"}
    for change in ({}, {"key": key_on(boss.get(ADD))}, {"amount": 1}, {"username": "bob"}):
        boss.post(ADD, form | change)
    assert (ledger.balance(ann), ledger.balance(bob)) == (71, 60)


@pytest.mark.postgres_too
@pytest.mark.django_db(transaction=True)
def test_clicks_that_arrive_together_count_once(boss, owner, make_user):
    ann = make_user("ann")
    form = {"key": key_on(boss.get(ADD)), "username": "ann", "amount": -50, "reason": "Oops"}
    clients = [log_in(owner) for _ in range(4)]
    answers = at_once(*(lambda client=client: client.post(ADD, form) for client in clients))
    assert [answer.status_code for answer in answers] == [302] * 4
    assert ledger.balance(ann) == 0


def test_a_users_page_shows_the_balance_and_grants(boss, make_user):
    ann = make_user("ann")
    page = boss.get(address := f"{USERS}{ann.pk}/change/")
    assert "data-credits>50<" in page.text
    [action] = re.findall(r'class="grant" method="post" action="([^"]+)"', page.text)
    form = {"key": key_on(page), "username": "ANN", "amount": 7, "reason": "Prize"}
    boss.post(action, form)
    page = boss.post(action, form, follow=True)
    assert page.redirect_chain == [(address, 302)]
    assert "data-credits>57<" in page.text
    [history] = re.findall(r'href="([^"]+)">History of credits', page.text)
    make_user("joanna")
    assert boss.get(history).context["cl"].result_count == 2
    assert '"field-balance">57<' in boss.get(USERS).text


@pytest.mark.postgres_too
def test_a_grant_to_many_asks_first_names_them_and_counts_once(boss, make_user):
    ann, bob, cat = make_user("ann"), make_user("bob", credits=0), make_user("cat")
    page, form = confirm_grant(boss, [ann, bob])
    assert "They go to ANN, BOB." in page.text
    assert "greater than or equal to 1" in boss.post(USERS, form | {"amount": -5}).text
    assert ledger.balance(ann) == 50
    for _ in range(2):
        assert "10 credits were granted to ANN, BOB." in boss.post(USERS, form, follow=True).text
    assert [ledger.balance(user) for user in (ann, bob, cat)] == [60, 10, 50]


def test_a_grant_can_go_to_everyone_beyond_the_page(boss, make_user):
    users = [make_user(f"u{number:02}", credits=0) for number in range(24)]
    page, form = confirm_grant(boss, users[:1], select_across=1)
    assert "U18 and 5 others" in page.text
    boss.post(USERS, form)
    assert {ledger.balance(user) for user in users} == {10}


def test_nothing_goes_to_a_deleted_account_or_an_unverified_one(boss, make_user):
    ann, gone = make_user("ann"), make_user("gone")
    new = make_user("new", 0, verified_at=None, temporary_password_expires_at=timezone.now())
    _, form = confirm_grant(boss, [ann, gone, new])
    erase(gone)
    name = f"DELETED-{gone.pk}"
    assert f"never verified: {name}, NEW." in boss.post(USERS, form, follow=True).text
    one = {"username": name, "amount": 5, "reason": "Gift"}
    assert "This account was deleted." in boss.post(ADD, one).text
    assert 'class="grant"' not in boss.get(f"{USERS}{gone.pk}/change/").text
    # As for a user who goes while a long grant is under way.
    late = GrantForm(one)
    assert late.is_valid()
    assert late.grant_to(gone) is None
    assert [ledger.balance(user) for user in (ann, gone, new)] == [60, 50, 0]


@pytest.mark.django_db(transaction=True)
def test_a_grant_to_many_commits_for_each_and_lets_other_writers_in(boss, make_user, monkeypatch):
    users = [make_user(name) for name in ("ann", "bob", "cat")]
    _, form = confirm_grant(boss, users)
    pauses = []

    def pause(seconds):
        assert not connection.in_atomic_block
        pauses.append(sum(map(ledger.balance, users)))

    monkeypatch.setattr(pacing, "WORK_SECONDS", 0)
    monkeypatch.setattr(pacing.time, "sleep", pause)
    boss.post(USERS, form)
    assert pauses == [160, 170, 180]


def test_staff_without_the_right_neither_see_balances_nor_grant(make_user):
    clerk, ann = make_user("clerk", is_staff=True), make_user("ann")
    clerk.user_permissions.set(Permission.objects.filter(codename="change_user"))
    client = log_in(clerk)
    action = {"action": "grant_credits", "_selected_action": ann.pk, "post": "yes"}
    client.post(USERS, action | {"amount": 10, "reason": "Gift"})
    assert ledger.balance(User.objects.get(username="ANN")) == 50
    assert "data-credits" not in client.get(f"{USERS}{ann.pk}/change/").text
