"""A prepared query answers as the ORM does, whatever it was first asked."""

from datetime import timedelta

import pytest
from django.db.models.sql.compiler import SQLCompiler
from django.utils import timezone

from accounts.models import User
from plumbing.prepared import instances, prepared

pytestmark = pytest.mark.postgres_too


@pytest.fixture
def users(make_user):
    return [make_user(name) for name in ("ANA", "BOB", "CLEO")]


def agree(build, *calls):
    query = prepared(build)
    answers = [query(*values) for values in calls]
    assert answers == [list(build(*values)) for values in calls]
    return [len(answer) for answer in answers]


def test_numbers_and_texts_change_from_call_to_call(users):
    ana, bob, _ = users

    def build(pk, name):
        return User.objects.filter(pk=pk).exclude(username=name).values_list()

    calls = [(ana.pk, "BOB"), (bob.pk, "BOB"), (bob.pk, "%s'"), (bob.pk, ""), (None, "X")]
    assert agree(build, *calls, (0, "X"), (10**30, "X")) == [1, 0, 1, 1, 0, 0, 0]


def test_collections_have_any_length(users):
    ids = [user.pk for user in users]

    def build(among, but):
        others = User.objects.filter(pk__in=among).exclude(username__in=but)
        return others.order_by("pk").values_list("username", "is_active", "date_joined")

    calls = [(ids[:1], ["BOB"]), (ids, ["ANA", '"{,']), (ids, []), ([], ["BOB"])]
    assert agree(build, *calls) == [1, 2, 3, 0]


def test_a_time_is_compared_as_a_time(users):
    def build(moment):
        return User.objects.filter(date_joined__gt=moment).order_by("pk").values_list("pk")

    assert agree(build, (timezone.now() - timedelta(hours=1),), (timezone.now(),)) == [3, 0]


def test_rows_become_models_and_the_sql_is_made_once(users, monkeypatch):
    ana, bob, _ = users
    query = prepared(lambda pk: User.objects.filter(pk=pk).values_list())
    query(ana.pk)
    monkeypatch.delattr(SQLCompiler, "as_sql")
    [found] = instances(User, query(bob.pk))
    assert (found, found.date_joined, found.last_login) == (bob, bob.date_joined, None)
    assert found.is_active is True


def test_a_keyword_makes_a_statement_of_its_own(users):
    query = prepared(lambda *, most: User.objects.values_list()[:most])
    assert [len(query(most=most)) for most in (1, 2, 1)] == [1, 2, 1]
