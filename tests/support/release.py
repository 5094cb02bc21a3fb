"""The release before this one, taken from the repository's history."""

import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from games.build import fingerprint
from tests.support import ROOT
from tests.support.programs import MissingProgram, find_program

COMMIT = "39f0747"
# Each app's last migration in that commit.
MIGRATIONS = {
    "accounts": "0003",
    "chat": "0004",
    "circles": "0001",
    "credits": "0002",
    "games": "0014",
}
# The changelog asks for a stop when upgrading from it, so it never runs beside this one.
NEEDS_A_STOP = True
# Today's helpers that run beside a site, and what that commit calls them.
FORMER_NAMES = {
    "tests.support.load.club": "benchmarks.speed.club",
    "tests.support.load.seeding": "benchmarks.seeding",
}
THIS_RELEASE = [sys.executable, ROOT / "manage.py"]


class MissingHistory(MissingProgram):
    """A shallow clone, or a copy without .git."""

    def __init__(self, commit):
        super().__init__(commit)
        self.commit = commit

    def __str__(self):
        return f"needs commit {self.commit} in the repository's history (git fetch --unshallow)"


@contextmanager
def checkout(commit):
    """Yields a folder with a commit's files, as a `Site`'s `root`. It runs on today's libraries."""
    archive = subprocess.run(
        [find_program("git"), "archive", "--end-of-options", commit], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        raise MissingHistory(commit)
    with tempfile.TemporaryDirectory(prefix="yams-release-") as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


def name_in(root, module):
    """What a checkout calls one of today's helpers."""
    is_there = root.joinpath(*module.split(".")).with_suffix(".py").exists()
    return module if is_there else FORMER_NAMES[module]


@contextmanager
def release_before():
    """Yields its `program`, for a `Site`."""
    with checkout(COMMIT) as folder:
        yield [sys.executable, folder / "manage.py"]


@contextmanager
def build_to_run_beside():
    """The release before, or if that needs a stop, the latest commit with another stylesheet."""
    with checkout("HEAD" if NEEDS_A_STOP else COMMIT) as folder:
        if NEEDS_A_STOP:
            with open(folder / "static/built/css/site.css", "a") as sheet:
                sheet.write("/* another build */\n")
        yield [sys.executable, folder / "manage.py"]


def build_of(program):
    """The name that its pages bear, which is worked out from the files beside it."""
    folder = Path(program[-1]).parent
    return fingerprint(folder, folder)


def tables_of_the_release(site, count):
    """`seeding.make_tables` by the old code, for a site whose database is not yet migrated."""
    seeding = name_in(Path(site.program[-1]).parent, "tests.support.load.seeding")
    code = f"import json, {seeding} as s; print(json.dumps(s.make_tables({count})))"
    return json.loads(site.run("shell", "-v", "0", "-c", code).stdout)
