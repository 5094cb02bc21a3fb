"""A real disk that is small enough to fill."""

import errno
import subprocess
import tempfile
from pathlib import Path


class CannotMount(Exception):
    pass


class SmallDisk:
    """A tmpfs at `folder`, for as long as the `with` lasts. Mounting one needs root, on Linux."""

    def __init__(self, megabytes=32):
        self.megabytes = megabytes

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="yams-disk-"))
        self._filler = self.folder / "filler"
        mount = ["mount", "-t", "tmpfs", "-o", f"size={self.megabytes}m", "tmpfs", self.folder]
        if subprocess.run(mount, capture_output=True).returncode:
            self.folder.rmdir()
            raise CannotMount("needs the right to mount a tmpfs")
        return self

    def __exit__(self, *exception):
        subprocess.run(["umount", "--lazy", self.folder], check=True)
        self.folder.rmdir()

    def fill(self):
        with self._filler.open("ab", buffering=0) as filler:
            try:
                for _ in range(self.megabytes * 16 + 1):
                    filler.write(bytes(64 * 1024))
            except OSError as error:
                if error.errno == errno.ENOSPC:
                    return
                raise
        raise RuntimeError(f"{self.folder} holds more than it should")

    def free(self):
        self._filler.unlink()
