"""Examples for the rules pages. The rules compute each result, so a page cannot drift from them."""

from django import template

from games.rules import bones
from games.rules.sheets import LEMON, QUICK, YAMS
from games.rules.tape import Dice

register = template.Library()


def _example(faces: Dice, points: int) -> dict[str, object]:
    return {"faces": faces, "points": points}


@register.inclusion_tag("rules/_example.html")
def yams_example(box: str, *faces: int) -> dict[str, object]:
    return _example(faces, YAMS.pays(box, faces))


@register.inclusion_tag("rules/_example.html")
def lemon_example(box: str, *faces: int) -> dict[str, object]:
    return _example(faces, LEMON.pays(box, faces))


@register.inclusion_tag("rules/_example.html")
def bones_example(*faces: int, singles: bool = False) -> dict[str, object]:
    return _example(faces, bones.points(faces, singles))


@register.inclusion_tag("rules/_numbers_row.html")
def difference_example(high: int, low: int) -> dict[str, object]:
    column = tuple({"HV": high, "LV": low}.get(row.id) for row in QUICK.design.all_rows)
    return {"given": (high, low), "results": (QUICK.total(column),)}


@register.inclusion_tag("rules/_numbers_row.html")
def bank_example(mine: int, theirs: int, banked: int) -> dict[str, object]:
    after = bones.after_bank(_standing(mine), _standing(theirs), banked)
    return {"given": (mine, theirs, banked), "results": (after[0].total, after[1].total)}


def _standing(total: int) -> bones.Standing:
    return bones.Standing(total, True, bones.TANK_ROUNDS if total == bones.TANK else 0)
