"""A secret key that is generated once and kept in the data folder."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from yams_site import disk


def stored_secret_key(data_dir: Path) -> str:
    path = data_dir / "secret_key"
    if not path.exists():
        try:
            _store_new_key(path)
        except OSError as error:
            raise ImproperlyConfigured(disk.cause(error, data_dir)) from None
    try:
        return path.read_text().strip()
    except UnicodeDecodeError:
        raise ImproperlyConfigured(f"{path} is not plain text. Save it again as ASCII.") from None


def _store_new_key(path: Path) -> None:
    # Linking a finished, owner-only file lets processes that start together agree on one key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        with contextlib.suppress(FileExistsError):
            os.link(draft.name, path)


def replace_secret_key(data_dir: Path, key: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=data_dir, delete=False) as draft:
        draft.write(key)
    os.replace(draft.name, data_dir / "secret_key")
