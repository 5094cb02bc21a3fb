from pathlib import Path
from typing import Any

from games.bots.lemon import prices, table
from games.management.table_command import TableCommand


class Command(TableCommand):
    help = "Derive the box prices of Lemon Dice's Normal bot from the exact table."

    def build(self, folder: Path, options: dict[str, Any]) -> str:
        derived = prices.derive(table())
        prices.save(derived, folder)
        return "\n".join(f"{name:15}{price:6.2f}" for name, price in derived.items())
