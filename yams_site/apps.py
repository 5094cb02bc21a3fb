from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.core import checks
from django.db.backends.signals import connection_created

from yams_site import disk
from yams_site.checks import check_deployment


class SiteConfig(AppConfig):
    name = "yams_site"

    def ready(self) -> None:
        checks.register(check_deployment, deploy=True)
        connection_created.connect(disk.watch_postgresql)


class YamsAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "yams_site.admin_site.YamsAdminSite"
