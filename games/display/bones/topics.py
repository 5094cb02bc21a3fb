"""What scores in Bones, explained with dice."""

from django.utils.translation import gettext_noop

from games.display.fragments import say
from games.display.topics import Example, Guide, Topic
from games.rules.bones import Bones, points
from games.table.catalogue import listing_of

SCORING = ((1,), (5,), (4, 4, 4), (4, 4, 4, 4), (1, 1, 1), (1, 2, 3, 4, 5), (2, 3, 4, 5, 6))


def guide(language: str, rules: Bones) -> Guide:
    text = gettext_noop(
        "Three alike pay ten times their face, and each further die doubles that. A 1 counts as "
        "10. If nothing in a throw scores, the round’s points are lost."
    )
    examples = tuple(Example(dice, (), str(points(dice))) for dice in SCORING)
    topic = Topic(say(language, gettext_noop("What dice score")), say(language, text), examples)
    return Guide({"points": topic}, listing_of(rules).rules_url)
