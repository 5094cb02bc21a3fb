import json

import pytest

from accounts import address_changes, logins, signups
from accounts.erasure import erase
from accounts.signals import account_verified
from credits import ledger
from credits.models import UsedMailbox
from credits.welcome import mailbox_digest
from tests.accounts.download import everything_about

pytestmark = pytest.mark.django_db


def join(username, address):
    user = signups.sign_up(username, "A Player", address)
    assert ledger.balance(user) == 0
    assert logins.verify(user)
    return user


def move(user, address):
    address_changes.request_change(user, address)
    assert address_changes.complete_change(user)


def test_verifying_gives_50_credits_once():
    ann = join("ANN", "ann@example.com")
    ann.email = "another@example.com"
    account_verified.send(None, user=ann)
    assert ledger.balance(ann) == 50


@pytest.mark.parametrize(
    ("first", "second", "credits"),
    [
        ("ann@example.com", "ann+again@example.com", 0),
        ("ann+a@example.com", "ann+b+c@example.com", 0),
        ("ann+a@example.com", "ann@example.com", 0),
        ("ann.lee@gmail.com", "annlee@googlemail.com", 0),
        ("ann.lee@example.com", "annlee@example.com", 50),
        ("ann@example.com", "ann@example.org", 50),
    ],
)
def test_each_mailbox_is_welcomed_once(first, second, credits):
    assert ledger.balance(join("ANN", first)) == 50
    assert ledger.balance(join("BOB", second)) == credits


def test_letter_case_makes_no_other_mailbox():
    assert mailbox_digest(" Ann@EXAMPLE.com") == mailbox_digest("ann@example.com")


def test_addresses_that_an_account_moved_from_and_to_get_no_second_50():
    ann = join("ANN", "first@example.com")
    move(ann, "second@example.com")
    move(ann, "third@example.com")
    assert ledger.balance(ann) == 50
    for name in ("first", "second"):
        assert ledger.balance(join(name.upper(), f"{name}@example.com")) == 0


def test_a_deleted_account_keeps_its_money_records_and_its_mailbox_gets_no_second_50(
    make_user, settings
):
    erase(ann := make_user("ann"))
    settings.SECRET_KEY = "another key altogether"
    assert ledger.balance(join("ANN", "ann@example.com")) == 0
    assert ledger.balance(ann) == 50
    [(stored,)] = UsedMailbox.objects.values_list()
    assert len(bytes.fromhex(stored)) == 32


def test_a_strangers_unverified_sign_up_does_not_use_up_a_mailbox():
    erase(signups.sign_up("STRANGER", "A Stranger", "ann@example.com"))
    assert ledger.balance(join("ANN", "ann@example.com")) == 50


def test_the_download_holds_ones_own_ledger_and_purchases(make_user):
    ann, bob = join("ANN", "ann@example.com"), make_user("bob")
    for user in (ann, bob):
        user.purchases.create(credits=20, cents=300, currency="USD", sandbox=False)
    data = everything_about(ann)
    entries, purchases = json.loads(json.dumps([data["ledger"], data["purchases"]]))
    assert [(entry["kind"], entry["amount"]) for entry in entries] == [("welcome", 50)]
    assert [(each["credits"], each["price"]) for each in purchases] == [(20, "3.00")]
