"""Files that a power cut leaves either whole or as they were."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

DRAFT_SUFFIX = ".yams-part"


def draft_of(path: Path) -> Path:
    return path.with_name(path.name + DRAFT_SUFFIX)


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Yields a draft that only this user can read. Those who write one path must take turns."""
    draft = draft_of(path)
    draft.unlink(missing_ok=True)
    try:
        with open(draft, "x+b", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _keep_names_in(path.parent)


def _keep_names_in(folder: Path) -> None:
    # Windows and some network disks cannot.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
