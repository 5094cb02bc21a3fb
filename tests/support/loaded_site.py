"""Imported by a `forks.Parent`, so that its forks start with the project loaded.

Nothing here may open the database, or a fork would share its files and its locks.
"""

import os
import secrets
import sys
from importlib import import_module

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.template.loader import get_template

django.setup()
call_command("check")
for module in ("yams_site.pages", "yams_site.sockets", "tests.support.users"):
    import_module(module)

from games.display import fragments  # noqa: E402
from games.live import presence  # noqa: E402

templates = settings.ASSETS_DIR / "templates"
for path in templates.rglob("*.html"):
    get_template(path.relative_to(templates).as_posix())
for path in templates.glob("tables/*.jinja"):
    fragments._macros("en", path.stem)

# The one thing by which a process tells itself from others.
os.register_at_fork(after_in_child=lambda: setattr(presence, "_PROCESS", secrets.token_hex(4)))
assert connection.connection is None
assert "twisted.internet.reactor" not in sys.modules
