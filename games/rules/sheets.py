"""The sheets that the site comes with, from `sheets.json`, and the rules of any other."""

import json
from functools import lru_cache
from pathlib import Path

from games.rules.design import Design
from games.rules.design_json import read_design
from games.rules.sheet import SheetRules

HOUSE = "house"

DESIGNS = {
    name: read_design(fields)
    for name, fields in json.loads(Path(__file__).with_suffix(".json").read_bytes()).items()
}

YAMS, QUICK = (SheetRules(name, DESIGNS[name]) for name in ("yams", "quick"))
# Its boxes were named before a box was `column:row`.
LEMON = SheetRules(
    "lemon",
    DESIGNS["lemon"],
    seat_counts=range(1, 5),
    ways=("real_dice",),
    box_names=(
        *("ones", "twos", "threes", "fours", "fives", "sixes", "pair", "two-pairs", "three-kind"),
        *("four-kind", "small-straight", "large-straight", "full-house", "chance", "five-kind"),
    ),
)
_WITH_OWN_RECORDS = {rules.name: rules for rules in (YAMS, QUICK, LEMON)}
# A record holds each of these as it would a family's own.
READY_MADE = {
    name: SheetRules(name, design)
    for name, design in DESIGNS.items()
    if name not in _WITH_OWN_RECORDS
}
_KINDS = {rules.design.fingerprint: rules.name for rules in (YAMS, QUICK, *READY_MADE.values())}


@lru_cache(maxsize=512)
def house(design: Design) -> SheetRules:
    """A sheet that plays like one of ours shares its results."""
    fingerprint = design.fingerprint
    return SheetRules(HOUSE, design, kind=_KINDS.get(fingerprint, f"{HOUSE}-{fingerprint}"))
