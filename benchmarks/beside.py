"""Calling a function in a Django process that shares a site's database."""

import json
from pathlib import Path
from typing import Any

from tests.support.site import Site


def call(site: Site, function: str, *arguments: object) -> Any:
    """`function` is a dotted path. Its arguments and its result are plain data."""
    module, name = function.rsplit(".", 1)
    code = f"import json, {module} as module; print(json.dumps(module.{name}(*{arguments!r})))"
    return json.loads(site.shell(code))


def seed(site: Site, function: str, *arguments: object) -> Any:
    """A function of today's `seeding`, whichever commit the site runs."""
    module = f"runpy.run_path({str(Path(__file__).with_name('seeding.py'))!r})"
    code = f"import json, runpy; print(json.dumps({module}[{function!r}](*{arguments!r})))"
    return json.loads(site.shell(code))
