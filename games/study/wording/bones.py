from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.bots.playbook import Plan
from games.rules.bones import BonesPosition, Event, points
from games.rules.moves import Bank, Keep, Move
from games.study.wording.base import Choice, Die, Wording, listed

EVENTS = {
    Event.TIE: gettext_noop("A tie: both throw again."),
    Event.BEGINS: gettext_noop("First to play: %(starter)s."),
    Event.TROUSERS: gettext_noop("Trousers!"),
    Event.BUST: gettext_noop("Bust!"),
    Event.TRAP: gettext_noop("Exactly 555: back to 0."),
    Event.KICK: gettext_noop("A kick sends %(other)s back to 0."),
    Event.TANK: gettext_noop("On the tank, at 930."),
    Event.FALL: gettext_noop("Off the tank, back to 0."),
    Event.WIN: gettext_noop("That wins the game."),
}
UPSETS = (Event.TRAP, Event.KICK, Event.TANK, Event.FALL)


class BonesWording(Wording[BonesPosition]):
    def caption(
        self, names: tuple[str, ...], before: BonesPosition, move: Move, after: BonesPosition
    ) -> str:
        assert before.turn is not None
        values: dict[str, object] = {
            "name": names[before.turn],
            "other": names[1 - before.turn],
            "starter": names[after.starter or 0],
        }
        if isinstance(move, Keep):
            values["dice"] = listed(sorted(after.round.faces(move.slots)))
            if not move.slots:
                return _("%(name)s: no dice kept.") % values
            if move.singles:
                return _("%(name)s: kept %(dice)s, counted one by one.") % values
            return _("%(name)s: kept %(dice)s.") % values
        if isinstance(move, Bank):
            values["points"] = after.history[-1].points
            opening = _("%(name)s: banked %(points)d.")
        else:
            assert after.throw is not None
            values["dice"] = listed(after.throw.faces)
            if before.starter is None:
                opening = _("%(name)s, throw for the start: %(dice)s.")
            else:
                opening = _("%(name)s: threw %(dice)s.")
        sentences = [opening, *(_(EVENTS[event]) for event in after.events if event in EVENTS)]
        return " ".join(sentence % values for sentence in sentences)

    def situation(self, position: BonesPosition) -> str:
        assert position.turn is not None
        mine, theirs = position.standings[position.turn], position.standings[1 - position.turn]
        return _("Round %(round)d: %(mine)d against %(theirs)d, with %(stake)d at stake") % {
            "round": mine.rounds + 1,
            "mine": mine.total,
            "theirs": theirs.total,
            "stake": position.round.stake,
        }

    def dice(self, position: BonesPosition) -> tuple[Die, ...]:
        return tuple(map(Die, position.round.faces(position.round.thrown)))

    def choice(self, position: BonesPosition, plan: Plan) -> Choice:
        round_, (keep, then) = position.round, plan
        assert isinstance(keep, Keep)
        if not keep.slots:
            return Choice(_("Throw the pair again"))
        faces = round_.faces(keep.slots)
        paid = points(faces, keep.singles)
        values = {"dice": listed(sorted(faces)), "paid": paid, "points": round_.stake + paid}
        if then == Bank():
            text = _("Keep %(dice)s and bank %(points)d")
        elif paid < points(faces):
            text = _("Keep %(dice)s one by one, for %(paid)d, and roll")
        else:
            text = _("Keep %(dice)s and roll")
        picture = tuple(Die(round_.dice[s], faded=s not in keep.slots) for s in round_.thrown)
        return Choice(text % values, picture)

    def news(self, names: tuple[str, ...], position: BonesPosition, seat: int) -> list[str]:
        if not position.history or (past := position.history[-1]).seat == seat:
            return []
        values = {"name": names[past.seat], "other": names[seat], "points": past.points}
        if Event.BUST in past.events:
            opening = _("%(name)s went bust.")
        else:
            opening = _("%(name)s banked %(points)d.")
        upsets = (_(EVENTS[event]) for event in past.events if event in UPSETS)
        return [" ".join(sentence % values for sentence in (opening, *upsets))]


WORDING = BonesWording()
