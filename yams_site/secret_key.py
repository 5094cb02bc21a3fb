"""A secret key that is generated once and kept in the data folder."""

import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from yams_site import disk
from yams_site.whole_files import whole_file


def stored_secret_key(data_dir: Path) -> str:
    path = data_dir / "secret_key"
    if not _read(path):
        try:
            # Processes that start together must agree on one key.
            with FileLock(f"{path}.lock"):
                if not _read(path):
                    replace_secret_key(data_dir, secrets.token_urlsafe(50))
        except OSError as error:
            raise ImproperlyConfigured(disk.cause(error, data_dir)) from None
    return _read(path)


def replace_secret_key(data_dir: Path, key: str) -> None:
    with whole_file(data_dir / "secret_key") as file:
        file.write(key.encode())


def _read(path: Path) -> str:
    try:
        key = path.read_text(encoding="utf-8-sig").strip()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read {path} ({error.strerror}).") from None
    except UnicodeDecodeError:
        key = "\0"
    if "\0" in key:
        raise ImproperlyConfigured(f"{path} is not plain text. Save it again as UTF-8.")
    return key
