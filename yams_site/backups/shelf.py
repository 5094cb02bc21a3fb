"""The backups that the site makes by itself, and which of them may go."""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path

from yams_site.backups import extent

DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"
# Only files of these shapes are ever removed, so the folder can hold others.
DAILY, UPGRADE = f"yams-daily-{DAY}.backup", f"yams-upgrade-{DAY}-*.backup"
UPGRADES_KEPT = timedelta(days=30)


def daily_path(folder: Path, day: date) -> Path:
    return folder / f"yams-daily-{day}.backup"


def upgrade_path(folder: Path, at: datetime) -> Path:
    return folder / f"yams-upgrade-{at:%Y-%m-%d-%H%M%S-%f}.backup"


def dailies(folder: Path) -> list[Path]:
    return sorted(folder.glob(DAILY))


def newest_at(folder: Path) -> datetime | None:
    try:
        times = [datetime.fromtimestamp(path.stat().st_mtime, UTC) for path in dailies(folder)]
    except OSError:
        return None
    return max(times, default=None)


def rotate(todays: Path, keep: int) -> list[Path]:
    """A backup goes once `keep` later ones cover it. Returns those that today's does not cover."""
    folder, extent_of = todays.parent, cache(_extent_of)
    # Newest first, but one from a clock that ran ahead comes last.
    found = sorted(dailies(folder), key=lambda path: (path <= todays, path), reverse=True)
    too_old = upgrade_path(folder, datetime.now(UTC) - UPGRADES_KEPT)
    found += [path for path in sorted(folder.glob(UPGRADE)) if path < too_old]
    kept, apart = [extent_of(todays)], []
    for path in found[1:]:
        # One that cannot be opened may be the best of all.
        with suppress(OSError):
            if sum(later.covers(extent_of(path)) for later in kept) >= keep:
                path.unlink()
                continue
            kept.append(extent_of(path))
            if not kept[0].covers(extent_of(path)):
                apart.append(path)
    return apart


def drop_repeats(upgrade: Path) -> None:
    """A migration that fails at every start must not fill the disk with its backups."""
    new = _extent_of(upgrade)
    for path in set(upgrade.parent.glob(UPGRADE)) - {upgrade}:
        with suppress(OSError):
            if (old := _extent_of(path)).migrations == new.migrations and new.covers(old):
                path.unlink()


def _extent_of(path: Path) -> extent.Extent:
    with path.open("rb") as file:
        return extent.of_file(file)
