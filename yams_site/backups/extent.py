"""How much of which site a backup holds, by which one backup can stand in for another."""

import gzip
import json
import zlib
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from yams_site.backups import tables

USERS = "accounts_user"
# What people would miss. Rows come and go, but a site's counters of ids never go back.
COUNTED = (USERS, "games_game", "games_move", "credits_ledgerentry")


@dataclass
class Extent:
    last_ids: dict[str, int] = field(default_factory=dict)
    # When each user joined, which tells one site's first user from another's.
    joined: dict[int, str] = field(default_factory=dict)
    migrations: list[Any] = field(default_factory=list, compare=False)
    is_whole: bool = True

    def covers(self, other: "Extent") -> bool:
        """Whether this is the same site as `other`, at the same time or later."""
        return (
            self.is_whole
            and all(self.last_ids.get(name, 0) >= last for name, last in other.last_ids.items())
            and all(self.joined.get(user, at) == at for user, at in other.joined.items())
        )


def of_file(file: BinaryIO) -> Extent:
    """Of a damaged one, as much as can be read."""
    extent = Extent(is_whole=False)
    heading: dict[str, Any] = {}
    try:
        with gzip.open(file) as lines:
            extent.migrations = json.loads(next(lines, b""))["migrations"]
            for line in lines:
                if line.startswith(b"{"):
                    heading = json.loads(line)
                    if heading["table"] in COUNTED and heading["last_id"]:
                        extent.last_ids[heading["table"]] = heading["last_id"]
                elif heading["table"] == USERS:
                    user = dict(zip(heading["fields"], json.loads(line), strict=True))
                    extent.joined[user["id"]] = user["date_joined"]
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, KeyError, TypeError):
        return extent
    extent.is_whole = True
    return extent


def of_database() -> Extent:
    loader = MigrationLoader(connection)
    present = tables.tables_after(set(loader.applied_migrations) & set(loader.graph.nodes))
    last_ids = {name: tables.last_id(present[name]) for name in COUNTED if name in present}
    users = present[USERS]._base_manager.values_list("pk", "date_joined") if last_ids else []
    return Extent(
        {name: last for name, last in last_ids.items() if last}, {pk: str(at) for pk, at in users}
    )
