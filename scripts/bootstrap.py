"""Builds .venv from uv.lock with nothing but Python: no pip, venv or uv need be installed."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

if not (3, 11) <= sys.version_info < (3, 15):
    sys.exit(f"Yams needs Python 3.11 to 3.14, and this is Python {sys.version.split()[0]}.")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")


def sync(*options: str) -> None:
    """Installs what is missing and removes nothing. Puts uv on PATH."""
    try:
        uv = find_uv()
        # An environment that exists keeps its own Python.
        python = [] if (VENV / "pyvenv.cfg").exists() else ["--python", sys.executable]
        if python:
            print("Installing Yams's libraries into .venv (the first time only)...", flush=True)
        env = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV)}
        if sys.maxsize < 2**32:
            # A 32-bit Raspberry Pi OS on a 64-bit kernel calls itself aarch64, and has no wheel.
            options = (*options, "--no-install-package", "psycopg-binary")
        command = [uv, "sync", "--quiet", "--frozen", "--inexact", *python, *options]
        subprocess.run(command, cwd=ROOT, env=env, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The set-up, which downloads from PyPI, failed: {error}")
    os.environ["PATH"] += os.pathsep + str(uv.parent)


def find_uv() -> Path:
    package = locked("uv")
    folder = ROOT / ".tools" / f"uv-{package['version']}"
    if not folder.exists():
        print("Installing the package manager uv into .tools...", flush=True)
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            pin = Path(scratch, "requirements.txt")
            hashes = " ".join(f"--hash={wheel['hash']}" for wheel in package["wheels"])
            pin.write_text(f"uv=={package['version']} {hashes}\n")
            target = Path(scratch, "uv")
            install = ["install", "--quiet", "--only-binary=:all:", "--target", target, "-r", pin]
            quiet = {"PIP_DISABLE_PIP_VERSION_CHECK": "1", "PIP_ROOT_USER_ACTION": "ignore"}
            env = {**os.environ, **quiet, "PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0"}
            subprocess.run([*pip_command(Path(scratch)), *install], env=env, check=True)
            shutil.move(target, folder)
    return folder / "bin" / ("uv.exe" if os.name == "nt" else "uv")


def pip_command(scratch: Path) -> list[str]:
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    # Debian's Python comes without pip, which can run straight from its wheel.
    [wheel] = locked("pip")["wheels"]
    with urllib.request.urlopen(wheel["url"], timeout=60) as response:
        content = response.read()
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != wheel["hash"]:
        raise OSError(f"{wheel['url']} does not match its hash in uv.lock")
    (scratch / "pip.whl").write_bytes(content)
    return [sys.executable, str(scratch / "pip.whl" / "pip")]


def locked(name: str) -> dict:
    lock = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))
    return next(package for package in lock["package"] if package["name"] == name)
