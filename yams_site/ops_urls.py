from django.urls import path, re_path

from yams_site.health import healthz
from yams_site.metrics import metrics
from yams_site.set_up import no_sockets

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    path("no-sockets", no_sockets),
    re_path("^ws/", no_sockets),
]
