from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        import_module("games.receivers")
        import_module("games.casual.receivers")
        import_module("games.turn_notices.receivers")
