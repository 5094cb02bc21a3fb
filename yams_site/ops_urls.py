from django.urls import path

from yams_site.health import healthz

urlpatterns = [path("healthz", healthz, name="healthz")]
