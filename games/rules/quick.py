"""Quick Yams: Yams with the Any Order column alone."""

from games.rules.yams import Yams, boxes_of


class QuickYams(Yams):
    name = "quick"
    columns = ("any",)
    boxes = boxes_of(columns)


QUICK = QuickYams()
