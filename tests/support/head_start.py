"""What a first start would make: migrated databases and collected static files.

Each is made once by the site's own code, and kept until a file that it is made from changes.
"""

import functools
import hashlib
import os
import shutil
import subprocess
import sys
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

import psycopg
from filelock import FileLock

from tests.support import ROOT
from tests.support.programs import find_program
from tests.support.site import Site

SCHEMA = ("*/migrations/*.py", "*/apps.py", "yams_site/migrating.py")
STATIC = ("static/**/*", "yams_site/static_files.py")
EVERYTHING = ("uv.lock", "yams_site/settings.py", "tests/support/head_start.py")
VERSIONS_KEPT = 3  # another run may still be using the one before


@functools.cache
def _fingerprint(patterns):
    digest = hashlib.sha256(sys.version.encode())
    for path in sorted(path for pattern in patterns for path in ROOT.glob(pattern)):
        if path.is_file():
            digest.update(bytes(path.relative_to(ROOT)) + path.read_bytes())
    return digest.hexdigest()[:16]


def _postgresql_program(name):
    return Path(find_program("postgres")).resolve().with_name(name)


def _is_empty(url):
    """Not if it cannot be reached, which some tests see to."""
    with suppress(psycopg.OperationalError), psycopg.connect(url) as connection:
        return not connection.execute("SELECT to_regclass('django_migrations')").fetchone()[0]
    return False


class HeadStart:
    def __init__(self, folder):
        self._folder = folder

    def give(self, site):
        """Spares a new `Site` the work of migrating, collecting static files and backing up."""
        if not (site.data_dir / "backups").exists():  # it may be a second process
            self.fill_folder(site.data_dir)
            site.is_prepared = not site.env.get("DATABASE_URL")
        if url := site.env.get("DATABASE_URL"):
            self.migrate_postgresql(url)
        return site

    def fill_folder(self, data_dir):
        (data_dir / "backups").mkdir(parents=True)
        (data_dir / f"backups/yams-daily-{datetime.now(UTC).date()}.backup").touch()
        (data_dir / "static").symlink_to(self.static_files())
        shutil.copy(self.sqlite_file(), data_dir / "yams.sqlite3")

    def static_files(self):
        def collect(path):
            with closing(Site()) as site:
                site.shell("from yams_site import static_files; static_files.collect_if_changed()")
                shutil.move(site.data_dir / "static", path)

        return self._kept("static", STATIC, collect)

    def sqlite_file(self):
        def migrate(path):
            with closing(Site()) as site:
                site.run("migrate")
                assert not (site.data_dir / "yams.sqlite3-wal").exists()
                shutil.move(site.data_dir / "yams.sqlite3", path)

        return self._kept("sqlite", SCHEMA, migrate)

    def migrate_postgresql(self, url):
        def migrate(path):
            with closing(Site(DATABASE_URL=url)) as site:
                site.run("migrate")
            subprocess.run([_postgresql_program("pg_dump"), "--file", path, url], check=True)

        if _is_empty(url):
            dump = self._kept("postgresql", SCHEMA, migrate)
            if _is_empty(url):
                load = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file"]
                command = [_postgresql_program("psql"), *load, dump, url]
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def _kept(self, name, sources, make):
        path = self._folder / f"{name}-{_fingerprint(sources + EVERYTHING)}" / name
        with FileLock(self._folder / f"{name}.lock"):
            if not path.exists():
                shutil.rmtree(path.parent, ignore_errors=True)
                path.parent.mkdir()
                make(draft := path.with_name("draft"))
                draft.rename(path)
                versions = sorted(self._folder.glob(f"{name}-*"), key=os.path.getmtime)
                for old in versions[:-VERSIONS_KEPT]:
                    shutil.rmtree(old)
        return path
