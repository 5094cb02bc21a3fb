"""Any sheet on any page: how it will look, and its rules."""

from django import template
from django.utils.translation import get_language
from markupsafe import Markup

from games.display.sheet import preview
from games.display.sheet.rulebook import Rulebook
from games.rules.design import Design
from games.rules.tape import Dice

register = template.Library()


@register.simple_tag
def sheet_preview(design: Design, dice: Dice, roll: int = 1) -> Markup:
    """The page links css/sheet-preview.css."""
    return preview.draw(get_language(), design, dice, roll)


@register.inclusion_tag("rules/_sheet.html")
def sheet_rules(design: Design) -> dict[str, object]:
    """Sections under h2 headings, for an element of the class `rules`. The page links rules.css."""
    return {"book": Rulebook(get_language(), design)}
