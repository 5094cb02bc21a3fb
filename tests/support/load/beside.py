"""Calling a function in a Django process that shares a site's database."""

import json
from typing import Any

from tests.support.release import name_in
from tests.support.site import Site


def call(site: Site, function: str, *arguments: object) -> Any:
    """`function` is a dotted path. Its arguments and its result are plain data.

    It is taken from the commit that the site runs, since it must fit that commit's tables.
    """
    module, name = function.rsplit(".", 1)
    imports = f"import json, {name_in(site.root, module)} as module"
    return json.loads(site.shell(f"{imports}; print(json.dumps(module.{name}(*{arguments!r})))"))
