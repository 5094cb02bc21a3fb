"""The health check."""

from collections.abc import Callable

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from yams_site import disk
from yams_site.metrics import metrics

View = Callable[[HttpRequest], HttpResponse]


def database_fault() -> str:
    if trouble := disk.database_trouble():
        return trouble
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return "The database does not answer."
    return ""


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    fault = database_fault()
    return HttpResponse(f"{fault or 'ok'}\n", "text/plain", status=503 if fault else 200)


def answer_health_check_first(get_response: View) -> View:
    """A probe or a scraper knows neither the site's name nor https, which later layers ask for."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/metrics" and settings.METRICS_TOKEN:
            return metrics(request)
        return healthz(request) if request.path == "/healthz" else get_response(request)

    return middleware
