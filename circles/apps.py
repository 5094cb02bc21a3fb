from importlib import import_module

from django.apps import AppConfig


class CirclesConfig(AppConfig):
    name = "circles"

    def ready(self) -> None:
        import_module("circles.receivers")
