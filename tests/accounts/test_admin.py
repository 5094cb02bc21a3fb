from io import StringIO

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.db import IntegrityError, transaction
from django.test import Client

from accounts.erasure import erase
from accounts.models import User, invitable_users
from accounts.signals import account_verified, sessions_changed
from tests.accounts.steps import opens, sign_up
from tests.support import PASSWORD

pytestmark = pytest.mark.django_db
USERS = "/admin/accounts/user/"


@pytest.fixture
def create_admin(monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)

    def create(username="boss", email="Boss@example.com"):
        options = ["--noinput", "--username", username, "--email", email]
        call_command("createsuperuser", *options, stdout=StringIO())

    return create


def act(client, action, *users):
    return client.post(USERS, {"action": action, "_selected_action": [u.pk for u in users]})


def test_createsuperuser_makes_an_account_that_is_verified_at_first_log_in(
    client, create_admin, listen
):
    verified = listen(account_verified)
    create_admin()
    sign_up(Client(), "eve", "boss@example.com")
    assert invitable_users().get().username == "BOSS"
    client.post("/admin/login/", {"username": "boss@EXAMPLE.com", "password": PASSWORD})
    assert client.get(USERS).status_code == 200
    assert opens("boss", PASSWORD)
    assert verified == ["BOSS"]


@pytest.mark.parametrize(
    "wrong",
    [{"username": "a-b"}, {"username": "boß"}, {"username": "bob"}, {"email": "BOB@example.com"}],
)
def test_createsuperuser_keeps_the_rules(create_admin, bob, wrong):
    with pytest.raises(CommandError):
        create_admin(**wrong)
    assert User.objects.count() == 1


@pytest.mark.postgres_too
@pytest.mark.parametrize("change", [{"username": "bob"}, {"email": "BOB@example.com"}])
def test_the_database_refuses_a_twin_in_another_case(bob, make_user, change):
    make_user("ANA")
    with pytest.raises(IntegrityError), transaction.atomic():
        User.objects.filter(username="ANA").update(**change)


def test_a_username_never_changes(admins, bob):
    form = {"username": "EVE", "name": "Robert", "is_active": "on"}
    admins.post(f"{USERS}{bob.pk}/change/", form)
    bob.refresh_from_db()
    assert (bob.username, bob.name) == ("BOB", "Robert")
    bob.username = "EVE"
    with pytest.raises(ValueError, match="never change"):
        bob.save()


def test_users_can_be_searched_but_not_deleted(admins, bob):
    assert list(admins.get(USERS, {"q": "bob@"}).context["cl"].result_list) == [bob]
    assert bob.password not in admins.get(f"{USERS}{bob.pk}/change/").text
    assert admins.post(f"{USERS}{bob.pk}/delete/", {"post": "yes"}).status_code == 403


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("way", ["action", "form"])
def test_deactivating_ends_sessions_and_can_be_undone(admins, bob, bobs, listen, way):
    changed = listen(sessions_changed)
    if way == "action":
        act(admins, "deactivate", *User.objects.all())
    else:
        admins.post(f"{USERS}{bob.pk}/change/", {"name": "Bob"})
    assert changed == ["BOB"]
    assert not get_user(bobs).is_authenticated
    assert invitable_users().get().username == "BOSS"
    act(admins, "reactivate", bob)
    assert opens("bob", PASSWORD)


def test_a_deleted_account_stays_deleted_and_leaves_no_name_in_the_admins_log(admins, bob):
    act(admins, "deactivate", bob)
    erase(bob)
    act(admins, "reactivate", bob)
    assert not User.objects.get(pk=bob.pk).is_active
    assert LogEntry.objects.get().object_repr == f"DELETED-{bob.pk}"


def test_staff_cannot_promote_anyone_or_deactivate_a_superuser(client, admins, bob, make_user):
    staff = make_user("STAFF", is_staff=True)
    staff.user_permissions.add(Permission.objects.get(codename="change_user"))
    client.force_login(staff)
    form = {"name": "Bob", "is_active": "on", "is_superuser": "on"}
    assert client.post(f"{USERS}{bob.pk}/change/", form).status_code == 302
    act(client, "deactivate", User.objects.get(username="BOSS"))
    assert User.objects.get(is_superuser=True, is_active=True).username == "BOSS"
