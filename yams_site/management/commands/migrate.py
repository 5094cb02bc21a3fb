import logging
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import migrate

from yams_site.backups import saving, shelf
from yams_site.locks import site_lock
from yams_site.migrating import WholeMigrations, tables_in_use

logger = logging.getLogger(__name__)


class Command(migrate.Command):
    help = "Backs the database up if it has migrations to run, and runs them."
    stealth_options = ("is_backed_up",)

    def handle(self, *args: Any, is_backed_up: bool = False, **options: Any) -> None:
        self._is_backed_up = is_backed_up
        with site_lock("migrate"), WholeMigrations() as self._whole:
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        if action.endswith("apply_start") and not self._is_backed_up:
            _back_up()
            self._is_backed_up = True
        self._whole.progress(action, *args, **kwargs)
        super().migration_progress_callback(action, *args, **kwargs)


def _back_up() -> None:
    if not any(tables_in_use()):
        return
    path = shelf.upgrade_path(settings.BACKUP_DIR, datetime.now(UTC))
    logger.info("Backing the database up in %s, before migrating it", path)
    try:
        saving.save_in_backup_folder(path)
    except CommandError as error:
        raise CommandError(
            f"The database was not migrated, because it could not be backed up first. {error} "
            "Mend that, or set YAMS_BACKUP_DIR to another folder."
        ) from None
    shelf.drop_repeats(path)
