"""What the account views share."""

from http import HTTPStatus
from typing import Any

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.throttle import TOO_MANY

MAIL_FAILED = _("We could not send the email. Check the address, and try again in a moment.")


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def next_url(request: HttpRequest) -> str:
    return get_next_redirect_url(request) or ""


def status_of(form: BaseForm) -> HTTPStatus:
    limited = any(form.has_error(field, TOO_MANY) for field in form.errors)
    return HTTPStatus.TOO_MANY_REQUESTS if limited else HTTPStatus.OK


def form_page(request: HttpRequest, template: str, form: BaseForm, **context: Any) -> HttpResponse:
    context = {"form": form, "next": next_url(request), **context}
    return render(request, template, context, status=status_of(form))


def legal(request: HttpRequest, template: str) -> HttpResponse:
    operator = {"name": settings.OPERATOR_NAME, "email": settings.OPERATOR_EMAIL}
    return render(request, template, {"operator": operator})
