"""The words of any game with a sheet."""

from itertools import takewhile

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.bots.playbook import Plan
from games.bots.sheet.plans import called_by, inked_by, kept_by, sheet_in_play
from games.display.sheet.words import box_title, row_title
from games.rules.design import Fill
from games.rules.moves import Choose, Keep, Move, Roll
from games.rules.sheet import SheetRules
from games.rules.sheet_position import Hand, Sheet, SheetPosition
from games.rules.tape import SLOTS, Slots
from games.study.wording.base import Choice, Die, Wording, listed


def marked(rules: SheetRules, hand: Hand) -> Slots:
    """The dice that are worth more than others of the same face."""
    return hand.first_hand if rules.has_first_hand and hand.rolls > 1 else ()


def _with_extra(sentence: str, extra: int) -> str:
    earned = ngettext(
        "The joker earns %(extra)d extra point.", "The joker earns %(extra)d extra points.", extra
    )
    return f"{sentence} {earned % {'extra': extra}}" if extra else sentence


class SheetWording(Wording[SheetPosition]):
    def __init__(self, rules: SheetRules) -> None:
        self.rules = rules

    def title(self, box: str) -> str:
        return box_title(self.rules, get_language(), box)

    def call_title(self, box: str) -> str:
        """Its column goes without saying, unless there are two of the kind."""
        calling = sum(column.fill == Fill.CALLED for column in self.rules.columns)
        return self.title(box) if calling > 1 else row_title(self.rules, get_language(), box)

    def caption(
        self, names: tuple[str, ...], before: SheetPosition, move: Move, after: SheetPosition
    ) -> str:
        assert before.turn is not None
        sheet, then = sheet_in_play(before), after.sheets[before.turn]
        values: dict[str, object] = {"name": names[before.turn]}
        match move:
            case Roll():
                values |= {"roll": then.hand.rolls, "dice": listed(then.hand.dice)}
                if call := self.rules.called(then.hand):
                    values["box"] = self.call_title(call)
                    return _("%(name)s, roll %(roll)d of 3, calling %(box)s: %(dice)s.") % values
                return _("%(name)s, roll %(roll)d of 3: %(dice)s.") % values
            case Keep(()):
                return _("%(name)s: no dice kept.") % values
            case Keep(slots):
                values["dice"] = self._faces(sheet.hand, slots)
                return _("%(name)s: kept %(dice)s.") % values
            case Choose(box):
                values |= self._entry(box, sheet)
                return _("%(name)s: pencilled %(points)d in %(box)s.") % values
        if inked := sheet.hand.pencil:
            text = _("%(name)s: scored %(points)d in %(box)s.") % (
                values | self._entry(inked, sheet)
            )
            column = self.rules.box[inked].column
            old, new = (self.rules.subtotals(each.scores, column).bonus for each in (sheet, then))
            if new > old:
                text += " " + _("That earns the bonus.")
            return _with_extra(text, then.extra - sheet.extra)
        assert after.turn is not None
        values["other"] = names[after.turn]
        return _("%(name)s: turn put aside. The dice go to %(other)s.") % values

    def situation(self, position: SheetPosition) -> str:
        sheet = sheet_in_play(position)
        values: dict[str, object] = {"turn": sheet.round, "roll": sheet.hand.rolls}
        if call := self.rules.called(sheet.hand):
            values["box"] = self.call_title(call)
            return _("Turn %(turn)d, roll %(roll)d of 3, calling %(box)s") % values
        return _("Turn %(turn)d, roll %(roll)d of 3") % values

    def dice(self, position: SheetPosition) -> tuple[Die, ...]:
        hand = sheet_in_play(position).hand
        special = marked(self.rules, hand)
        return tuple(Die(hand.dice[s], first_hand=s in special) for s in SLOTS if hand.rolls)

    def choice(self, position: SheetPosition, plan: Plan) -> Choice:
        sheet = sheet_in_play(position)
        if box := inked_by(plan):
            values = self._entry(box, sheet) | {"extra": self.rules.extra_for(sheet)}
            if values["extra"]:
                return Choice(
                    _("Score %(points)d in %(box)s, and %(extra)d for the joker") % values
                )
            return Choice(_("Score %(points)d in %(box)s") % values)
        hand, slots = sheet.hand, kept_by(plan)
        values = {"dice": self._faces(hand, slots)}
        if call := called_by(self.rules, plan):
            values["box"] = self.call_title(call)
            keeping = _("Call %(box)s, keep %(dice)s and roll")
            afresh = _("Call %(box)s and roll all five again")
        elif hand.rolls == 1 and self.rules.needs_call(hand.pencil):
            keeping = _("Keep %(dice)s and roll, with no call")
            afresh = _("Roll all five again, with no call")
        else:
            keeping, afresh = _("Keep %(dice)s and roll"), _("Roll all five again")
        if not slots:
            return Choice(afresh % values)
        picture = tuple(Die(hand.dice[slot], faded=slot not in slots) for slot in SLOTS)
        return Choice(keeping % values, picture)

    def news(self, names: tuple[str, ...], position: SheetPosition, seat: int) -> list[str]:
        news: dict[int, str] = {}
        turn, sheet = position.turn, sheet_in_play(position)
        if turn is not None and turn != seat and sheet.hand.pencil:
            values = {"name": names[turn], **self._entry(sheet.hand.pencil, sheet)}
            news[turn] = _("%(name)s: pencilled %(points)d in %(box)s.") % values
        for inked in takewhile(lambda each: each.seat != seat, reversed(position.latest_turns)):
            values = {
                "name": names[inked.seat],
                "points": inked.points,
                "box": self.title(inked.box),
            }
            scored = _("%(name)s scored %(points)d in %(box)s.") % values
            news.setdefault(inked.seat, _with_extra(scored, inked.extra))
        return list(news.values())

    def _entry(self, box: str, sheet: Sheet) -> dict[str, object]:
        return {"points": self.rules.points_on(sheet, box), "box": self.title(box)}

    def _faces(self, hand: Hand, slots: Slots) -> str:
        """Says which die is meant only where an unmarked twin of it is left behind."""
        special = marked(self.rules, hand)
        twins = {hand.dice[slot] for slot in SLOTS if slot not in (*slots, *special)}
        return listed(
            _("%(face)d (1st)") % {"face": face} if slot in special and face in twins else face
            for face, slot in sorted((hand.dice[slot], slot) for slot in slots)
        )
