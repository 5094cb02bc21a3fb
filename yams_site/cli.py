"""The `yams` command: Django's management utility under the project's name."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yams_site.settings")
    execute_from_command_line()
