"""For a `Site` that may push to the stand-in."""

from yams_site.settings import *  # noqa: F403

PUSH_TO_LOOPBACK = True
