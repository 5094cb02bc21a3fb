from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.core import checks
from django.db.backends.signals import connection_created
from django.db.models.signals import post_delete

from yams_site import disk
from yams_site.checks import check_deployment


class SiteConfig(AppConfig):
    name = "yams_site"

    def ready(self) -> None:
        from accounts.models import User
        from accounts.signals import account_erasing
        from yams_site.mail import folder

        account_erasing.connect(folder.forget_erased)
        post_delete.connect(folder.forget_deleted, sender=User)
        checks.register(check_deployment, deploy=True)
        connection_created.connect(disk.watch_postgresql)


class YamsAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "yams_site.admin_site.YamsAdminSite"
