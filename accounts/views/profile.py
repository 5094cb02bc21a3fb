from contextlib import suppress
from itertools import chain

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import last_admin, throttle
from accounts.erasure import erase_own
from accounts.export import CHUNK_BYTES, json_about
from accounts.forms import ConfirmForm, NameForm
from accounts.models import User
from accounts.signals import name_changed
from accounts.views.pages import form_page, signed_in
from plumbing.pages import posted
from plumbing.rate_limits import within_limit

DOWNLOADS = throttle.Rate(10, 300)
# Enough to clear most accounts whole, and the games under way of nearly all.
STEPS_WHILE_WAITING = 16


@never_cache
@login_required
def profile(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/profile.html")


@never_cache
@login_required
def change_name(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = NameForm(posted(request), initial={"name": user.name})
    if form.is_valid():
        User.objects.filter(pk=user.pk, is_active=True).update(name=form.cleaned_data["name"])
        if form.has_changed():
            name_changed.send(User, user=user)
        messages.success(request, _("Your name is changed."))
        return redirect("profile")
    return form_page(request, "accounts/change_name.html", form)


@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponse | StreamingHttpResponse:
    user = signed_in(request)
    if not within_limit(f"download:{user.pk}", *DOWNLOADS):
        messages.error(request, _("Too many downloads. Wait five minutes, then try again."))
        return redirect("profile")
    disposition = content_disposition_header(True, f"yams-{user.username}.json")
    headers = {"Content-Disposition": disposition or "", "Content-Type": "application/json"}
    chunks = json_about(user)
    first = next(chunks)
    if len(first) < CHUNK_BYTES:
        return HttpResponse(first, headers=headers)
    return StreamingHttpResponse(chain([first], chunks), headers=headers)


@never_cache
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = ConfirmForm(posted(request), user=user)
    if form.is_valid():
        with suppress(ValidationError):  # the page below says why
            erase_own(user, STEPS_WHILE_WAITING)
            logout(request)
            messages.success(request, _("Your account is deleted. Thank you for playing."))
            return redirect("/")
    if last_admin.is_last(user):
        return render(request, "accounts/last_admin.html")
    return form_page(request, "accounts/delete.html", form)
