from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from games.bots import playbook
from games.management.table_command import TableCommand
from games.rules import GAMES


class Command(TableCommand):
    help = "Rebuild the table behind a game's best bot and its coach."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", choices=list(GAMES))
        super().add_arguments(parser)

    def build(self, folder: Path, options: dict[str, Any]) -> str:
        game = options["game"]
        return playbook(game).solve(folder, partial(tqdm, desc=game, unit="step"))
