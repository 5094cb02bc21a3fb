"""The release, as pyproject.toml names it."""

from importlib.metadata import version

VERSION = version("yams")
