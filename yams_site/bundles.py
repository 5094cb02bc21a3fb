"""Tells whoever edits a script or a style that pages still get the old one."""

import hashlib
import json
from pathlib import Path


def why_stale(static: Path) -> str | None:
    """An installed release has no sources, so nothing in it can be stale."""
    built_from = json.loads((static / "built/.sources.json").read_bytes())
    changed = [
        f"static/{name}"
        for name, digest in built_from.items()
        if (static / name).exists()
        and not hashlib.sha256((static / name).read_bytes()).hexdigest().startswith(digest)
    ]
    if not changed:
        return None
    return f'static/built/ is older than {", ".join(changed)}. Run "npm ci && npm run build".'
