"""A sheet as the table will show it. In a template: `{% sheet_preview design dice %}`.

It has no ids, links or buttons, so it can stand in any form. Its page links
`css/sheet-preview.css`.
"""

from markupsafe import Markup

from games.display.fragments import render
from games.display.sheet.topics import guide
from games.rules.design import Design
from games.rules.sheets import house
from games.rules.tape import Dice


def draw(language: str, design: Design, dice: Dice, roll: int = 1) -> Markup:
    """A blank sheet, with what the dice would pay in every box. One not yet open is faded."""
    rules = house(design)
    pays = {box: rules.pays(box, tuple(dice), roll) for box in rules.boxes}
    open_boxes = rules.open_boxes((None,) * rules.turns)
    return render(language, "grid.preview", guide(language, rules), pays, open_boxes)
