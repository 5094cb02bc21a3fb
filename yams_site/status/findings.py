"""One line of the status page."""

from dataclasses import dataclass
from typing import Literal

Level = Literal["good", "off", "warning", "bad"]


@dataclass(frozen=True)
class Finding:
    level: Level
    title: str
    text: str = ""
    url: str = ""
    # A button that tries the thing out: its label, and where it posts.
    trial: tuple[str, str] | None = None
