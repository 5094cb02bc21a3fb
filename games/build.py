"""A name for the code that draws tables, by which pages and processes tell that it has changed."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings

HEADER = "Yams-Build"
SOURCES = ("games/**/*.py", "chat/**/*.py")
FOLDERS = ("static/built", "static/fonts", "static/img", "templates")
ASSETS = (*(f"{folder}/**/[!.]*" for folder in FOLDERS), "locale/**/*.mo")


@cache
def current() -> str:
    """A server asks as it starts, so that installing the next release beside it changes nothing."""
    return fingerprint(Path(__file__).parents[1], settings.ASSETS_DIR)


def fingerprint(sources: Path, assets: Path) -> str:
    """The same for a checkout and a wheel, on any machine."""
    digest = hashlib.sha256()
    for root, patterns in ((sources, SOURCES), (assets, ASSETS)):
        for path in sorted(path for pattern in patterns for path in root.glob(pattern)):
            if path.is_file():
                digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]
