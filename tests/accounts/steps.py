"""What a visitor does, through the test client."""

import base64
import re
import time
from datetime import timedelta

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.contrib.auth import get_user
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts.models import User

SENT = "/accounts/confirm-email/"
CHOOSE = "/accounts/password/set/"
RESET = "/accounts/password/reset/"
NEW_PASSWORD = "three sixes and a pair"


def sign_up(client, username="ana", email="ana@example.com", **more):
    form = {"username": username, "name": "Ana Pop", "email": email, "terms": "on"}
    return client.post("/accounts/signup/", form | more)


def holder_of(invitation):
    client = Client()
    client.get(f"/accounts/invitation/{invitation.token}/")
    return client


def log_in(client, login, password, **more):
    return client.post("/accounts/login/", {"login": login, "password": password} | more)


def opens(login, password, **client_options):
    client = Client(**client_options)
    log_in(client, login, password)
    return get_user(client).is_authenticated


def choose(client, path=CHOOSE, password=NEW_PASSWORD, **more):
    return client.post(path, {"password1": password, "password2": password} | more)


def mailed_password(index=-1):
    return re.search(r"^Temporary password: (\S+)$", mail.outbox[index].body, re.M)[1]


def mailed_link(index=-1):
    return re.search(r"http://testserver(\S+)", mail.outbox[index].body)[1]


def expire(username):
    past = timezone.now() - timedelta(seconds=1)
    User.objects.filter(username=username).update(temporary_password_expires_at=past)


def visible(response):
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.text)


def app_code(secret, steps_ahead=0):
    """What an authenticator app shows, worked out by another library than the site's."""
    app = TOTP(base64.b32decode(secret), 6, SHA1(), 30)
    return app.generate(time.time() + 30 * steps_ahead).decode()
