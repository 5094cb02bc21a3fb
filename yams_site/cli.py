"""The `yams` command: Django's management utility under the project's name."""

import importlib
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from yams_site.version import VERSION


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        return print(VERSION)
    try:
        # Left to Django, a bad setting would be reported as an unknown command.
        importlib.import_module(
            os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yams_site.settings")
        )
    except ImproperlyConfigured as error:
        sys.exit(f"Yams cannot start. {error}")
    execute_from_command_line()
