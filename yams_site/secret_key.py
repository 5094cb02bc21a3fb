"""A secret key that is generated once and kept in the data folder."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path


def stored_secret_key(data_dir: Path) -> str:
    path = data_dir / "secret_key"
    if not path.exists():
        # Linking a finished, owner-only file lets processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()


def replace_secret_key(data_dir: Path, key: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=data_dir, delete=False) as draft:
        draft.write(key)
    os.replace(draft.name, data_dir / "secret_key")
