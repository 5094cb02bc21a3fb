from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from games.bots import playbook, shelf
from games.management.game_arguments import add_game, read_game
from games.management.table_command import TableCommand


class Command(TableCommand):
    help = "Rebuild the table behind a game's best bot and its coach."

    def add_arguments(self, parser: CommandParser) -> None:
        add_game(parser)
        super().add_arguments(parser)

    def usual_folder(self, options: dict[str, Any]) -> Path:
        return (options["sheet"] and shelf.folder) or super().usual_folder(options)

    def build(self, folder: Path, options: dict[str, Any]) -> str:
        rules = read_game(options)
        return playbook(rules).solve(folder, partial(tqdm, desc=rules.name, unit="step"))
