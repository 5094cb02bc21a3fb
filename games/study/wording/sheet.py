"""The words that Yams and Lemon Dice share."""

from itertools import takewhile

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.bots.playbook import Plan
from games.bots.sheet.upper import BONUS
from games.display.sheet.turn import BoxTitle
from games.rules.moves import Choose, Keep, Move, Roll
from games.rules.sheet import SheetRules
from games.rules.sheet_position import Hand, Sheet, SheetPosition
from games.rules.tape import SLOTS, Slots
from games.study.wording.base import Choice, Die, Wording, listed


def _sheet_in_play(position: SheetPosition) -> Sheet:
    assert position.turn is not None
    return position.sheets[position.turn]


class SheetWording(Wording[SheetPosition]):
    def __init__(self, rules: SheetRules, box_title: BoxTitle) -> None:
        self.rules = rules
        self.box_title = box_title

    def marked(self, hand: Hand) -> Slots:
        """The dice that are worth more than others of the same face."""
        return ()

    def caption(
        self, names: tuple[str, ...], before: SheetPosition, move: Move, after: SheetPosition
    ) -> str:
        assert before.turn is not None
        hand = _sheet_in_play(before).hand
        values: dict[str, object] = {"name": names[before.turn]}
        match move:
            case Roll():
                rolled = _sheet_in_play(after).hand
                values |= {"roll": rolled.rolls, "dice": listed(rolled.dice)}
                return _("%(name)s, roll %(roll)d of 3: %(dice)s.") % values
            case Keep(()):
                return _("%(name)s: no dice kept.") % values
            case Keep(slots):
                return _("%(name)s: kept %(dice)s.") % {**values, "dice": self._faces(hand, slots)}
            case Choose(box):
                values |= self._entry(box, hand)
                return _("%(name)s: pencilled %(points)d in %(box)s.") % values
        if hand.pencil:
            values |= self._entry(hand.pencil, hand)
            scored = _("%(name)s: scored %(points)d in %(box)s.") % values
            old, new = (self.rules.totals(position)[before.turn] for position in (before, after))
            earns_bonus = new - old == self.rules.points(hand.pencil, hand) + BONUS
            return scored + " " + _("That earns the bonus.") if earns_bonus else scored
        assert after.turn is not None
        values["other"] = names[after.turn]
        return _("%(name)s: turn put aside. The dice go to %(other)s.") % values

    def situation(self, position: SheetPosition) -> str:
        sheet = _sheet_in_play(position)
        return _("Turn %(turn)d, roll %(roll)d of 3") % {
            "turn": sheet.round,
            "roll": sheet.hand.rolls,
        }

    def dice(self, position: SheetPosition) -> tuple[Die, ...]:
        hand = _sheet_in_play(position).hand
        marked = self.marked(hand)
        return tuple(Die(hand.dice[s], first_hand=s in marked) for s in SLOTS if hand.rolls)

    def choice(self, position: SheetPosition, plan: Plan) -> Choice:
        hand = _sheet_in_play(position).hand
        match plan[0]:
            case Choose(box):
                return Choice(_("Score %(points)d in %(box)s") % self._entry(box, hand))
            case Keep(slots) if slots:
                picture = tuple(Die(hand.dice[slot], faded=slot not in slots) for slot in SLOTS)
                text = _("Keep %(dice)s and roll") % {"dice": self._faces(hand, slots)}
                return Choice(text, picture)
        return Choice(_("Roll all five again"))

    def news(self, names: tuple[str, ...], position: SheetPosition, seat: int) -> list[str]:
        news: dict[int, str] = {}
        turn, hand = position.turn, _sheet_in_play(position).hand
        if turn is not None and turn != seat and hand.pencil:
            values = {"name": names[turn], **self._entry(hand.pencil, hand)}
            news[turn] = _("%(name)s: pencilled %(points)d in %(box)s.") % values
        for inked in takewhile(lambda each: each.seat != seat, reversed(position.latest_turns)):
            box = self.box_title(get_language(), inked.box)
            values = {"name": names[inked.seat], "points": inked.points, "box": box}
            news.setdefault(inked.seat, _("%(name)s scored %(points)d in %(box)s.") % values)
        return list(news.values())

    def _entry(self, box: str, hand: Hand) -> dict[str, object]:
        return {"points": self.rules.points(box, hand), "box": self.box_title(get_language(), box)}

    def _faces(self, hand: Hand, slots: Slots) -> str:
        """Says which die is meant only where an unmarked twin of it is left behind."""
        marked = self.marked(hand)
        twins = {hand.dice[slot] for slot in SLOTS if slot not in (*slots, *marked)}
        return listed(
            _("%(face)d (1st)") % {"face": face} if slot in marked and face in twins else face
            for face, slot in sorted((hand.dice[slot], slot) for slot in slots)
        )
