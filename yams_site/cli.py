"""The `yams` command: Django's management utility under the project's name."""

import importlib
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from yams_site import disk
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
    try:
        execute_from_command_line()
    except (OSError, OperationalError):
        if trouble := disk.data_folder_trouble():
            sys.exit(f"Yams cannot go on. {trouble}")
        raise
