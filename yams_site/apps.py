from django.apps import AppConfig
from django.core import checks

from yams_site.checks import check_deployment


class SiteConfig(AppConfig):
    name = "yams_site"

    def ready(self) -> None:
        checks.register(check_deployment, deploy=True)
