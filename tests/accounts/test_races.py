from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from accounts import address_changes, first_admin, logins, signups
from accounts.erasure import erase
from accounts.models import Invitation, User, invitable_users
from accounts.signals import account_erasing, account_verified
from tests.accounts.steps import choose, log_in, mailed_password, sign_up

pytestmark = [pytest.mark.postgres_too, pytest.mark.django_db(transaction=True)]


def at_once(*jobs):
    start = Barrier(len(jobs))

    def run(job):
        try:
            connection.ensure_connection()
            start.wait(60)
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_one_of_several_gets_a_username_and_the_rest_are_told():
    answers = at_once(*[lambda n=n: sign_up(Client(), email=f"{n}@example.com") for n in range(4)])
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 302]
    assert sum("That username is taken" in answer.text for answer in answers) == 3
    assert User.objects.count() == 1


@pytest.mark.parametrize("address", ["new@example.com", "bob@example.com"])
def test_sign_ups_with_one_address_leave_one_waiting(bob, address):
    answers = at_once(*[lambda n=n: sign_up(Client(), f"ana{n}", address) for n in range(3)])
    assert [answer.status_code for answer in answers] == [302] * 3
    assert User.objects.exclude(pk=bob.pk).count() == 1


def test_one_of_several_gets_an_invitations_last_place(settings):
    settings.SIGN_UP = "invite"
    link = f"/accounts/invitation/{Invitation.objects.create(most_uses=2).token}/"
    browsers = [Client() for _ in range(5)]
    for browser in browsers:
        browser.get(link)
    sign_up(browsers.pop(), "first", "first@example.com")
    answers = at_once(
        *[partial(sign_up, b, f"ana{n}", f"{n}@example.com") for n, b in enumerate(browsers)]
    )
    assert sum("has been used up" in answer.text for answer in answers) == 3
    assert User.objects.count() == 2


def test_one_of_several_becomes_the_first_admin():
    link = first_admin.link_path()
    at_once(*[partial(choose, Client(), link, username=f"ana{n}", name="Ana") for n in range(4)])
    assert User.objects.count() == 1


def test_first_log_ins_at_once_verify_once(listen):
    verified = listen(account_verified)
    sign_up(Client())
    copies = [User.objects.get() for _ in range(4)]
    assert at_once(*[lambda user=user: logins.verify(user) for user in copies]) == [True] * 4
    assert verified == ["ANA"]


def test_a_log_in_racing_a_correction_never_verifies_the_new_address():
    for n in range(4):
        client = Client()
        sign_up(client, f"eve{n}", f"eve{n}@example.com")
        password = mailed_password()
        at_once(
            lambda n=n, password=password: log_in(Client(), f"eve{n}", password),
            lambda n=n, client=client: client.post(
                "/accounts/confirm-email/", {"email": f"victim{n}@example.com"}
            ),
        )
        assert User.objects.filter(username=f"EVE{n}").count() == 1
    assert not invitable_users().filter(email__startswith="victim")


@pytest.mark.slow
def test_a_log_in_cannot_verify_an_account_that_is_being_displaced(monkeypatch):
    first = signups.sign_up("ANA", "Ana", "ana@example.com")
    discard, answers = signups._discard, []

    def discard_after_a_log_in_tried(user):
        answers.append(pool.submit(at_once, lambda: logins.verify(first)))
        wait(answers, timeout=1)  # without the lock, the log-in gets through meanwhile
        discard(user)

    monkeypatch.setattr(signups, "_discard", discard_after_a_log_in_tried)
    with ThreadPoolExecutor(1) as pool:
        signups.sign_up("EVE", "Eve", "ana@example.com")
    assert answers[0].result() == [False]
    assert User.objects.get().username == "EVE"


def test_of_two_who_confirm_one_address_one_gets_it(make_user):
    users = [make_user("ANA"), make_user("BOB")]
    for user in users:
        address_changes.request_change(user, "new@example.com")
    done = at_once(*[lambda user=user: address_changes.complete_change(user) for user in users])
    assert sorted(done) == [False, True]


def test_deleting_twice_at_once_erases_once(bob, listen):
    erasing = listen(account_erasing)
    at_once(lambda: erase(bob), lambda: erase(bob))
    assert erasing == ["BOB"]


def test_guesses_at_once_cannot_pass_the_limit(bob):
    def guesses():
        return [log_in(Client(), "bob", "a guess").status_code for _ in range(5)]

    assert sum(codes.count(200) for codes in at_once(*[guesses] * 4)) == 10
