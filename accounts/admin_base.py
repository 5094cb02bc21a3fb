"""What every model's admin is built on."""

import re
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import connection
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _

from accounts.admin_forms import MergingForm
from plumbing import text

# Each word adds a condition for each field, and every link on the page repeats the query.
MOST_WORDS = 20
LONGEST_QUERY = 2000
ROW_ID = re.compile("[0-9]{1,18}")

M = TypeVar("M", bound=Model)


class CarefulAdmin(admin.ModelAdmin[M]):
    form: type[forms.ModelForm[Any]] = MergingForm

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> M | None:
        """A form is checked and saved against a row that nobody else can change meanwhile."""
        found = super().get_object(request, *args, **kwargs)
        if found is None or request.method != "POST" or not connection.in_atomic_block:
            return found
        self.lock(found)
        return super().get_object(request, *args, **kwargs)

    def lock(self, row: M) -> None:
        list(self.opts.base_manager.filter(pk=row.pk).select_for_update(no_key=True))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        return super().get_search_results(request, queryset, text.tidy(text.narrow(search_term)))

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not all(map(ROW_ID.fullmatch, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise BadRequest("A selected row has no valid id.")
        return _without_long_query(request) or super().changelist_view(request, *args, **kwargs)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "_saveasnew" in request.POST:  # Django obeys it, though no page has that button
            raise PermissionDenied
        return _without_long_query(request) or super().changeform_view(request, *args, **kwargs)

    def page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        common = {"opts": self.opts, "media": self.media, "title": title}
        context = self.admin_site.each_context(request) | common | context
        return TemplateResponse(request, template, context)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A short pattern in the address can take any time at all.
        return not lookup.endswith("regex") and super().lookup_allowed(lookup, value, request)


class OnlyRemoved:
    """Its rows can be read and deleted."""

    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class NoChanges(OnlyRemoved):
    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


def _without_long_query(request: HttpRequest) -> HttpResponse | None:
    words = request.GET.get("q", "").split()
    if len(request.META["QUERY_STRING"]) <= LONGEST_QUERY and len(words) <= MOST_WORDS:
        return None
    fault = _("That search is too long. Try a shorter one, of %(words)d words at most.")
    messages.warning(request, fault % {"words": MOST_WORDS})
    return redirect(escape_uri_path(request.path))
