"""/metrics: this process's own counts, then the whole site's, read afresh from the database."""

from collections.abc import Iterator, Mapping
from datetime import timedelta

from django.conf import settings
from django.db import Error
from django.db.models import Count, Min
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from accounts.mail_tally import mail_totals
from credits import attention
from credits.models import Purchase
from games.models import Game
from games.models.connection import open_connections
from games.table import Mode
from yams_site import disk
from yams_site.status import services
from yams_site.version import VERSION

# The oldest of Prometheus's text formats, which every collector reads.
CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
OVERDUE_AFTER = timedelta(seconds=5)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(
        token.strip(), settings.METRICS_TOKEN
    ):
        text = "Send the header Authorization: Bearer, followed by YAMS_METRICS_TOKEN.\n"
        return HttpResponse(text, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    site = CollectorRegistry()
    site.register(WholeSite())
    return HttpResponse(generate_latest(REGISTRY) + generate_latest(site), CONTENT_TYPE)


class WholeSite(Collector):
    def collect(self) -> Iterator[Metric]:
        yield _gauges("yams_info", "The release.", "version", {VERSION: 1})
        yield _gauges("yams_disk_free_bytes", "Room left.", "folder", services.free_bytes())
        if at := services.last_backup_at():
            about = "When the last backup was saved."
            yield GaugeMetricFamily("yams_backup_timestamp_seconds", about, at.timestamp())
        try:
            stored = [_sockets(), *_timers(), _mails(), *_payments()]
        except Error:
            stored = []  # the process's own counts matter most during an outage
        is_up = bool(stored) and not disk.database_trouble()
        yield GaugeMetricFamily("yams_database_up", "1 if it answers and has room.", is_up)
        yield from stored


def _sockets() -> Metric:
    modes = open_connections().values_list("mode").annotate(Count("pk"))
    counts = dict.fromkeys(["lobby", *Mode], 0) | {mode or "lobby": count for mode, count in modes}
    return _gauges("yams_sockets", "Open sockets.", "mode", counts)


def _timers() -> Iterator[Metric]:
    now = timezone.now()
    overdue = Game.objects.filter(due_at__lt=now - OVERDUE_AFTER)
    found = overdue.aggregate(count=Count("pk"), oldest=Min("due_at"))
    yield GaugeMetricFamily("yams_timers_overdue", "Timers over 5 s late.", found["count"])
    late = (now - (found["oldest"] or now)).total_seconds()
    yield GaugeMetricFamily("yams_timers_late_seconds", "How late the worst of them is.", late)


def _mails() -> Metric:
    family = CounterMetricFamily("yams_mails", "Mails that the site tried.", labels=["outcome"])
    for outcome, count in zip(("sent", "failed"), mail_totals(), strict=True):
        family.add_metric([outcome], count)
    return family


def _payments() -> Iterator[Metric]:
    states = Purchase.objects.values_list("state").annotate(Count("pk"))
    counts = dict.fromkeys(Purchase.State.values, 0) | dict(states)
    yield _gauges("yams_payments", "All purchases ever begun.", "state", counts)
    about = "Payments that bought nothing and are not refunded."
    yield GaugeMetricFamily("yams_payments_to_refund", about, attention.to_refund().count())


def _gauges(name: str, about: str, label: str, values: Mapping[str, int]) -> Metric:
    family = GaugeMetricFamily(name, about, labels=[label])
    for key, value in values.items():
        family.add_metric([str(key)], value)
    return family
