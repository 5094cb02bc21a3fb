"""Slips of the hand in the admin: old pages, second clicks, and the last admin leaving."""

from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.contrib.auth.models import Group, Permission
from django.test import Client
from django.utils import timezone

from accounts import first_admin
from accounts.erasure import erase
from accounts.models import Invitation, User
from chat import conversation
from chat.models import Message, Report
from games.table import Actor, Mode
from tests.accounts.steps import choose
from tests.games.playing import at_once, client_of, new_game
from tests.support import PASSWORD
from tests.support.crawling import forms_on, parsed

pytestmark = pytest.mark.django_db
USERS = "/admin/accounts/user/"
LINKS = "/admin/accounts/invitation/"
POWERS = {"is_staff": True, "is_superuser": True}


def form_on(page, control):
    return next(form for form in forms_on(parsed(page)) if control in form.fields)


def opened(client, row):
    path = f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/change/"
    return form_on(client.get(path), "_save")


def delete_own(client):
    return client.post("/profile/delete/", {"password": PASSWORD})


def deactivate(client, user):
    return client.post(USERS, {"action": "deactivate", "_selected_action": user.pk})


@pytest.fixture
def report(bob, make_user):
    game = new_game(ana := make_user("ANA"), bob)
    conversation.post(game, Actor(Mode.LIVE, ana.pk), "key", "Rude")
    client_of(bob).post(f"/games/{game}/chat/1/report/")
    return Report.objects.get()


def test_the_only_admin_cannot_delete_their_account_until_another_can_take_over(admins, make_user):
    make_user("AWAY", is_active=False, **POWERS), make_user("STAFF", is_staff=True)
    make_user("NEVER_CAME", password="!", **POWERS)
    assert "only admin" in admins.get("/profile/delete/").text
    assert "only admin" in delete_own(admins).text
    assert get_user(admins).is_superuser
    make_user("HEIR", **POWERS)
    assert delete_own(admins).url == "/"


@pytest.mark.postgres_too
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("way", ["delete", "deactivate", "demote"])
def test_two_admins_at_once_leave_one(make_user, way):
    ana, dan = make_user("ANA", **POWERS), make_user("DAN", **POWERS)

    def deed(client, other):
        form = opened(client, other)
        del form.fields["is_superuser"]
        return {
            "delete": lambda: delete_own(client),
            "deactivate": lambda: deactivate(client, other),
            "demote": lambda: form.send(client),
        }[way]

    answers = at_once(deed(client_of(ana), dan), deed(client_of(dan), ana))
    assert all(answer.status_code < 500 for answer in answers)
    assert User.objects.filter(is_active=True, **POWERS).count() == 1


@pytest.mark.postgres_too
def test_an_old_page_of_a_user_saves_its_own_change_and_undoes_no_other(admins, bob):
    User.objects.filter(pk=bob.pk).update(is_staff=True)
    old = opened(admins, bob)
    deactivate(admins, bob)
    User.objects.filter(pk=bob.pk).update(is_staff=False)
    bob.groups.add(Group.objects.create(name="Helpers"))
    assert old.send(admins, name="Robert").status_code == 302
    bob.refresh_from_db()
    assert (bob.name, bob.is_active, bob.is_staff, bob.groups.count()) == (
        "Robert",
        False,
        False,
        1,
    )
    assert LogEntry.objects.latest("pk").get_change_message() == "Changed Name."


def test_two_changes_to_one_field_are_put_to_the_admin(admins, bob, bobs):
    old = opened(admins, bob)
    bobs.post("/profile/name/", {"name": "Bobby"})
    deactivate(admins, bob)
    page = old.send(admins, name="Robert")
    assert "has become “Bobby”" in page.text
    assert User.objects.get(pk=bob.pk).name == "Bobby"
    form_on(page, "_save").send(admins)
    assert User.objects.filter(name="Robert", is_active=False)


def test_no_other_old_page_undoes_a_change_either(admins, report):
    invitation, group = Invitation.objects.create(most_uses=5), Group.objects.create(name="Helpers")
    group.permissions.add(Permission.objects.get(codename="change_user"))
    pages = [opened(admins, row) for row in (invitation, group, report)]
    tomorrow = timezone.now().date() + timedelta(days=1)
    Invitation.objects.update(most_uses=1, last_day=tomorrow, revoked_at=timezone.now())
    group.permissions.clear()
    Report.objects.update(handled=True)
    assert [page.send(admins, note="Cousins").status_code for page in pages] == [302] * 3
    assert Invitation.objects.exclude(revoked_at=None).get(most_uses=1, last_day=tomorrow).note
    assert (group.permissions.count(), Report.objects.get().handled) == (0, True)


@pytest.mark.postgres_too
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("path", "typed"), [(USERS, {"username": "gran", "name": "Gran"}), (LINKS, {"note": "Us"})]
)
def test_a_double_click_adds_one_and_shows_its_link(make_user, path, typed):
    boss = make_user("BOSS", **POWERS)
    form = form_on(client_of(boss).get(f"{path}add/"), next(iter(typed)))
    clients = [client_of(boss) for _ in range(3)]
    answers = at_once(*(lambda c=client: form.send(c, **typed) for client in clients[:2]))
    [link] = {answer.url for answer in (*answers, form.send(clients[2], **typed))}
    assert "data-link" in clients[2].get(link).text
    assert User.objects.count() + Invitation.objects.count() == 2


def test_adding_someone_who_is_here_already_gives_no_link_to_their_account(admins, bob):
    typed = {"username": "bob", "name": bob.name, "email": bob.email}
    assert admins.post(f"{USERS}add/", typed).context["form"].errors


def test_a_reports_page_removes_the_message_and_that_is_logged_once(admins, report):
    page = f"/admin/chat/report/{report.pk}/change/"
    asked = form_on(form_on(admins.get(page), "action").send(admins), "post")
    assert Message.objects.exists()
    asked.send(admins), asked.send(admins)
    assert (Message.objects.exists(), Report.objects.get().handled) == (False, True)
    assert LogEntry.objects.get().get_change_message() == "Removed the message from the chat."
    assert "no longer in the chat" in admins.get(page).text


def test_a_grant_to_many_is_logged_once_for_each(admins, bob):
    everyone = list(User.objects.values_list("pk", flat=True))
    asked = admins.post(USERS, {"action": "grant_credits", "_selected_action": everyone})
    for _click in range(2):
        form_on(asked, "post").send(admins, _selected_action=everyone, amount=5, reason="Sunday")
    assert sorted(LogEntry.objects.values_list("object_repr", "change_message")) == [
        (name, "Credits: +5. Reason: Sunday") for name in ("BOB", "BOSS")
    ]


def test_the_first_admins_link_outlives_another_account_and_then_says_why_it_is_dead(client, bob):
    link = first_admin.link_path()
    erase(bob)
    assert "incomplete or out of date" in client.get(link[:-5] + "/").text
    assert choose(client, link, username="ana", name="Ana").url == "/admin/"
    assert "has an admin already" in Client().get(link).text
