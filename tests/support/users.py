"""Verified users, made directly in the database of the present process."""

import functools

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.test import Client

from accounts.models import User
from credits import ledger
from tests.support import PASSWORD


@functools.cache
def password_hash():
    return make_password(PASSWORD)


def make_user(username, credits=50, **fields):
    fields = {"name": username.title(), "email": f"{username.lower()}@example.com"} | fields
    fields["password"] = fields.get("password") or password_hash()
    user = User.objects.create(username=username.upper(), **fields)
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    if credits:
        ledger.adjust(user, credits, "Credits for a test")
    return user


def new_session_key(username):
    client = Client()
    client.force_login(User.objects.get(username=username.upper()))
    return client.session.session_key
