"""Sheets for the bots' tests, and a folder of their own for the solved ones."""

import json
import random

import pytest

from games.bots import shelf
from games.rules import rules_for
from games.rules.design_json import read_design, write_design
from games.rules.sheets import DESIGNS
from tests.rules.random_sheets import random_sheet


@pytest.fixture
def own_shelf(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "folder", tmp_path / "solved")
    return shelf.folder


def rules_from(sheet):
    return rules_for("house", sheet=read_design(sheet))


def random_rules(number, **most):
    return rules_from(random_sheet(random.Random(number), **most))


def tiny(points=20, **more):
    """It is solved in a few hundredths of a second."""
    rows = [{"id": "FH", "needs": "full-house", "plus": points}]
    return {"columns": [{"id": "any", "fill": "any"}], "rows": rows, **more}


def in_disguise(name):
    """One of the site's sheets with other names and ids, and in another order."""
    sheet = write_design(DESIGNS[name]) | {"name": "Gran’s"}
    sheet["columns"].reverse()
    if all(column["fill"] not in ("down", "up") for column in sheet["columns"]):
        sheet["rows"].reverse()
    for number, part in enumerate([*sheet["columns"], *sheet["rows"]]):
        part |= {"id": f"x{number}", "name": f"Ours {number}"}
    return sheet


def altered_yams():
    """It differs from Yams in its names, its order and a point."""
    sheet = in_disguise("yams")
    sheet["rows"][0]["plus"] += 1
    return sheet


def saved(sheet, folder):
    (folder / "sheet.json").write_text(json.dumps(sheet))
    return folder / "sheet.json"
