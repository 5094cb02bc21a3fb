"""What the admin's actions share: asking first, and naming whom they touched."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import ngettext

MOST_NAMED = 20


def is_confirmed(request: HttpRequest) -> bool:
    return request.POST.get("post") == "yes"


def ask_first(
    model_admin: admin.ModelAdmin[Any],
    request: HttpRequest,
    question: str,
    consequence: str,
    button: str,
    form: forms.Form | None = None,
) -> TemplateResponse:
    """A page that sends the same action on the same rows again, this time confirmed."""
    carried = ("action", "select_across", ACTION_CHECKBOX_NAME)
    context = {
        **model_admin.admin_site.each_context(request),
        "opts": model_admin.opts,
        "title": question,
        "consequence": consequence,
        "button": button,
        "form": form,
        "carried": [(name, value) for name in carried for value in request.POST.getlist(name)],
    }
    return TemplateResponse(request, "admin/ask_first.html", context)


def naming(names: Sequence[object]) -> str:
    """A list short enough for a message: "ANA, BOB and 180 others"."""
    listed = ", ".join(map(str, names[:MOST_NAMED]))
    if (others := len(names) - MOST_NAMED) <= 0:
        return listed
    text = ngettext("%(names)s and %(count)d other", "%(names)s and %(count)d others", others)
    return text % {"names": listed, "count": others}
