"""Hashed, compressed static files, collected only when their sources have changed."""

import asyncio
import hashlib
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.base import ContentFile
from django.core.files.storage import storages
from django.core.management import call_command
from django.http import HttpRequest, HttpResponseBase
from filelock import FileLock
from servestatic.compress import Compressor
from servestatic.middleware import AsyncServeStaticFileResponse, ServeStaticMiddleware
from servestatic.storage import CompressedManifestStaticFilesStorage

HASHED_NAME = re.compile(r"/static/[\w/.-]+\.[0-9a-f]{12}\.\w+")


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def load_manifest(self) -> Any:
        try:
            return super().load_manifest()
        except ValueError:  # cut short, and about to be written again
            return {}, ""

    def compress_files(self, paths: set[str]) -> Iterator[tuple[str, str]]:
        for name in paths:
            # Brotli on the admin's libraries would add seconds to a first start.
            compressor = Compressor(use_brotli=not name.startswith("admin/"), quiet=True)
            if compressor.should_compress(name):
                for compressed in compressor.compress(self.path(name)):
                    yield name, name + Path(compressed).suffix


class Middleware(ServeStaticMiddleware):  # type: ignore[misc]
    """Also serves what other builds have collected in the folder, since their pages ask for it."""

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        url = request.path_info
        is_foreign = url not in self.files and len(url) < 200 and HASHED_NAME.fullmatch(url)
        if is_foreign and (found := await asyncio.to_thread(self.find_file, url)):
            self.files[url] = found
        response: HttpResponseBase = await super().__call__(request)
        if isinstance(response, AsyncServeStaticFileResponse):
            # Left open by a visitor who hangs up midway, the file would fail to close later.
            response.streaming_content = _each([chunk async for chunk in response])
        return response

    def immutable_file_test(self, path: str, url: str) -> bool:
        return bool(HASHED_NAME.fullmatch(url))


async def _each(chunks: list[bytes]) -> AsyncIterator[bytes]:
    for chunk in chunks:
        yield chunk


def folder_lock() -> FileLock:
    """Held while collecting and while reading the manifest: processes may share the folder."""
    root = Path(settings.STATIC_ROOT)
    root.mkdir(parents=True, exist_ok=True)
    return FileLock(root / ".lock")


def collect_if_changed() -> None:
    """Or if the collected files have, as when a power cut leaves some of them short."""
    root = Path(settings.STATIC_ROOT)
    stamp, sources = root / ".sources", _fingerprint()
    if stamp.exists() and stamp.read_bytes() == sources + _fingerprint_of_collected():
        return
    stamp.unlink(missing_ok=True)
    for name, path in _sources():
        # Django recopies a file only if the source is newer, which a downgrade's is not.
        (root / name).unlink(missing_ok=True)
        # And it takes any file with the right hash in its name for a whole one.
        content = Path(path).read_bytes()
        copy = root / _storage().hashed_name(name, ContentFile(content))
        if copy.exists() and copy.read_bytes() != content:
            copy.unlink()
    call_command("collectstatic", interactive=False, verbosity=0)
    stamp.write_bytes(sources + _fingerprint_of_collected())


def _storage() -> Storage:
    return cast(Storage, storages["staticfiles"])


def _fingerprint_of_collected() -> bytes:
    storage, digest = _storage(), hashlib.sha256()
    for name in sorted(storage.load_manifest()[0].values()):
        for suffix in ("", ".br", ".gz"):
            with suppress(FileNotFoundError):
                digest.update(Path(storage.path(name + suffix)).read_bytes())
    return digest.hexdigest().encode()


def _sources() -> list[tuple[str, str]]:
    return sorted(
        (Path(getattr(storage, "prefix", None) or "", name).as_posix(), storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([".*"])
    )


def _fingerprint() -> bytes:
    digest = hashlib.sha256(repr(settings.STORAGES["staticfiles"]).encode())
    for name, path in _sources():
        digest.update(name.encode() + hashlib.sha256(Path(path).read_bytes()).digest())
    return digest.hexdigest().encode()
