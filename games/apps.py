from importlib import import_module

from django.apps import AppConfig
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.bots import shelf


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        shelf.folder = settings.DATA_DIR / "solved"
        import_module("games.receivers")
        import_module("games.casual.receivers")
        import_module("games.contests.receivers")
        import_module("games.events.receivers")
        import_module("games.reminders.receivers")
