from django.urls import path

from yams_site.health import healthz
from yams_site.metrics import metrics

urlpatterns = [path("healthz", healthz, name="healthz"), path("metrics", metrics, name="metrics")]
