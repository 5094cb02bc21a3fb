"""What scores in Bones, explained with dice."""

from django.utils.translation import gettext_noop

from games.display.fragments import say
from games.display.topics import Example, Topic
from games.rules.bones import Bones, points

SCORING = ((1,), (5,), (4, 4, 4), (4, 4, 4, 4), (1, 1, 1), (1, 2, 3, 4, 5), (2, 3, 4, 5, 6))


def topics(language: str, rules: Bones) -> dict[str, Topic]:
    text = gettext_noop(
        "Three alike pay ten times their face, and each further die doubles that. A 1 counts as "
        "10. If nothing in a throw scores, the round’s points are lost."
    )
    examples = tuple(Example(dice, (), str(points(dice))) for dice in SCORING)
    return {
        "points": Topic(
            say(language, gettext_noop("What dice score")), say(language, text), examples
        )
    }
