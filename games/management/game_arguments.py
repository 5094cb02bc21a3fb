"""Naming a game on the command line, and having its sheet solved where a command needs that."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from games.bots import playbook, shelf
from games.rules import GAMES, Rules, rules_for
from games.rules.design_json import BadDesign, read_design
from games.rules.sheets import HOUSE, READY_MADE

MOST_BYTES = 100_000


def add_game(parser: CommandParser) -> None:
    parser.add_argument("game", choices=[*GAMES, *READY_MADE, HOUSE])
    parser.add_argument("--sheet", metavar="FILE", type=Path, help=f"for {HOUSE}: a sheet as JSON")


def read_game(options: dict[str, Any]) -> Rules[Any]:
    game, path = options["game"], options["sheet"]
    if (game == HOUSE) != bool(path):
        raise CommandError(f"{HOUSE} needs --sheet FILE, and no other game takes it")
    if not path:
        return rules_for(game)
    try:
        with path.open("rb") as file:
            text = file.read(MOST_BYTES + 1)
        if len(text) > MOST_BYTES:
            raise CommandError(f"{path} is no sheet: it has over {MOST_BYTES:,} bytes")
        return rules_for(game, sheet=read_design(json.loads(text)))
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{path} is not JSON: {error}") from error
    except BadDesign as error:
        raise CommandError(f"{path}: bad {error}") from error


def solve_if_awaited(rules: Rules[Any]) -> None:
    """A command can wait, so it never settles for an estimate."""
    book = playbook(rules)
    if book.awaits_solving and shelf.folder:
        try:
            book.solve(shelf.folder, partial(tqdm, desc="solving", disable=None, leave=False))
        except OSError as error:
            raise CommandError(f"cannot write to {shelf.folder}: {error.strerror}") from error
