"""The project, loaded once by `fork_parent`, and what gives each fork settings of its own.

Nothing here may open the database, or a fork would share its files and its locks.
"""

import os
import pkgutil
import secrets
import sys
import tempfile
from contextlib import contextmanager
from importlib import import_module
from unittest import mock

import django
from django.apps import apps
from django.conf import LazySettings, Settings, settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection, connections
from django.template.loader import get_template
from django.urls import reverse
from django.utils import translation

from tests.support import is_site_variable

MODULES = [
    "daphne.http_protocol",
    "daphne.ws_protocol",
    "numpy.random",
    "tests.support.users",
    "yams_site.cli",
    "yams_site.pages",
    "yams_site.postgresql.base",
    "yams_site.sockets",
]
# `take_settings` makes again what these modules made of these settings.
MADE_AGAIN = {
    ("DATABASES", "django.utils.connection"),
    ("DATA_DIR", "games.apps"),
    ("LOGGING", "django"),
    ("REDIS_URL", "games.bus"),
}

_read_while_loading = set()


def load():
    for name in filter(is_site_variable, list(os.environ)):
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder, _noting_settings():
        os.environ.update(DJANGO_SETTINGS_MODULE="yams_site.settings", YAMS_DATA_DIR=folder)
        django.setup()
        _import_everything()
        _compile_templates()
    assert connection.connection is None
    assert "twisted.internet.reactor" not in sys.modules


@contextmanager
def _noting_settings():
    read = LazySettings.__getattr__

    def noting(self, name):
        caller = sys._getframe(1)
        _read_while_loading.add((name, caller.f_globals["__name__"]))
        value = read(self, name)
        vars(self).pop(name, None)  # or the next reader would not come this way
        return value

    with mock.patch.object(LazySettings, "__getattr__", noting):
        yield


def _import_everything():
    for module in MODULES + [path.rpartition(".")[0] for path in settings.MIDDLEWARE]:
        import_module(module)
    for app in apps.get_app_configs():
        for package in ("migrations", "management.commands"):
            folder = os.path.join(app.path, *package.split("."))
            for module in pkgutil.iter_modules([folder], f"{app.name}.{package}."):
                import_module(module.name)


def _compile_templates():
    from games.display import fragments

    templates = settings.ASSETS_DIR / "templates"
    for path in templates.rglob("*.html"):
        get_template(path.relative_to(templates).as_posix())
    for language, _ in settings.LANGUAGES:
        with translation.override(language, deactivate=True):
            reverse("admin:index")
        for path in templates.glob("tables/*.jinja"):
            fragments._macros(language, path.stem)


def take_settings():
    """Reads them from the environment. Says whether that went well."""
    from games.bots import shelf
    from games.bus import Bus, bus
    from games.live import presence

    del sys.modules["yams_site.settings"]
    try:
        own = vars(Settings(os.environ["DJANGO_SETTINGS_MODULE"]))
    except Exception:
        return False
    changed = {
        name: value
        for name, value in own.items()
        if name.isupper() and value != getattr(settings, name, object())
    }
    stale = {use for use in _read_while_loading - MADE_AGAIN if use[0] in changed}
    assert not stale, f"These were read before the fork, so see to them in {__name__}: {stale}"
    for name, value in changed.items():
        setattr(settings, name, value)

    del connections["default"]
    connections.settings = connections.configure_settings(settings.DATABASES)
    shelf.folder = settings.DATA_DIR / "solved"
    vars(bus).update(vars(Bus()))
    # The one thing by which a process tells itself from others.
    presence._PROCESS = secrets.token_hex(4)
    return True


def hash_cheaply():
    PBKDF2PasswordHasher.iterations = 1000


def skip_preparation():
    """For the first start on a head start, where both would take long to find nothing to do."""
    from yams_site import static_files
    from yams_site.server import preparation

    preparation.migrate = static_files.collect_if_changed = lambda: None
