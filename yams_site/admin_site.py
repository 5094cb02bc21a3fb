"""Django's admin, with the status page at its head."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path
from django.views.decorators.http import require_POST

from yams_site.status import views


class YamsAdminSite(admin.AdminSite):
    site_header = site_title = "Yams"
    index_template = "admin/status.html"

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        return super().index(request, views.status_context(request) | (extra_context or {}))

    def get_urls(self) -> list[URLPattern | URLResolver]:
        trials = [
            ("status/test-mail/", views.send_test_mail, "test_mail"),
            ("status/test-paypal/", views.ask_paypal, "test_paypal"),
        ]
        own = [
            path(route, self.admin_view(require_POST(view)), name=name)
            for route, view, name in trials
        ]
        return [*own, *super().get_urls()]
