"""How the game stands: the sheets, the round, the players' cards and the last turns."""

from collections.abc import Iterator

from django.utils.translation import gettext_noop

from games.display.fragments import say
from games.display.frame import Moment
from games.display.pieces import Group, Part, Piece
from games.display.players import Company, Latest, cards, company, lead_message, leaders
from games.display.sheet.boxes import Written, offers
from games.display.sheet.gap import Gap, is_part_of_gap
from games.display.sheet.layout import layout_of
from games.display.sheet.sums import Sums
from games.display.sheet.turn import parked_seats, rules_of
from games.display.sheet.words import words_for
from games.display.view import View
from games.rules.design import EXTREMES
from games.rules.game import put
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheet_position import RECENT_TURNS, Inked, SheetPosition


def figure(rules: SheetRules, inked: Inked) -> str:
    """A box's points. One that counts only through a difference gets no plus."""
    adds = inked.points and rules.box[inked.box].row.needs not in EXTREMES
    points = f"+{inked.points}" if adds else str(inked.points)
    return f"{points}\N{NO-BREAK SPACE}+{inked.extra}" if inked.extra else points


class Title(Part, frozen=True):
    """Stands just before a seat's sheet, and says how that is to be shown."""

    macro = "sheet.title"
    seat: int
    name: str
    has_dice: bool
    shown: bool  # where there is room for only one sheet


class Footnote(Part, frozen=True):
    macro = "sheet.footnote"
    needed: bool
    marks: bool = False  # the stand-in has filled a box


class Round(Part, frozen=True):
    macro = "sheet.round"
    sheet: int
    number: int
    of: int


class Feed(Part, frozen=True):
    macro = "sheet.feed"
    names: tuple[str, ...]
    turns: tuple[tuple[int, str, str], ...]  # seat, box and figure, newest first


class Scoreboard(Group, frozen=True, kw_only=True):
    """All of the board that changes only between turns."""

    rules: SheetRules
    who: Company
    scores: tuple[Scores, ...]
    extras: tuple[int, ...]
    turns: tuple[Inked, ...]
    parked: tuple[int, ...]
    following: int | None
    shown: int  # the seat whose sheet is seen where there is room for only one
    marked: tuple[tuple[str, ...], ...] = ()  # by seat, the stand-in's boxes, if there are any

    def pieces(self, language: str) -> Iterator[Piece]:
        rules, who, words = self.rules, self.who, words_for(language, self.rules.design)
        is_shared = layout_of(rules).is_shared
        last = {inked.seat: inked for inked in self.turns}
        for seat, scores in enumerate(self.scores):
            borrowed, marked = who.seats[seat].borrowed, self.marked[seat] if self.marked else ()
            last_box = last[seat].box if seat in last else ""
            yield Written(rules, seat, scores, last_box, borrowed, marked)
            yield Sums(rules, seat, scores, self.extras[seat])
        if not is_shared:
            yield from self._around_each_sheet()
        latest = [Latest()] * len(self.scores)
        for inked in last.values():
            latest[inked.seat] = Latest(figure(rules, inked), self._about(language, inked))
        for seat in self.parked:
            latest[seat] = Latest("", say(language, gettext_noop("turn put aside")))
        totals = self.totals
        tabs = not is_shared and len(totals) > 1
        yield from cards(language, who, totals, latest, self.following, tabs)
        newest = reversed(self.turns[-RECENT_TURNS:])
        told = ((i.seat, words.box(rules.box[i.box]), figure(rules, i)) for i in newest)
        yield Feed(who.names, tuple(told))
        for sheet in range(1 if is_shared else len(totals)):
            yield Round(sheet, self._round, rules.turns)

    def _about(self, language: str, inked: Inked) -> str:
        """A box's row or, where it has left the total as it was, the reason."""
        rules, scores = self.rules, self.scores[inked.seat]
        if is_part_of_gap(rules, inked.box) and Gap(language, rules, scores, inked.box).awaited:
            return say(language, gettext_noop("counts later"))
        return words_for(language, rules.design).row(rules.box[inked.box].row)

    def _around_each_sheet(self) -> Iterator[Piece]:
        who = self.who
        for seat, name in enumerate(who.names):
            yield Title(seat, name, seat == who.turn, seat == self.shown)
        borrowed = (
            scores[self.rules.box[box].place]
            for seat, scores in zip(who.seats, self.scores, strict=True)
            for box in seat.borrowed
        )
        yield Footnote(any(score is not None for score in borrowed), any(self.marked))

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(self.rules.total, self.scores, self.extras))

    @property
    def _round(self) -> int:
        if self.who.turn is None:
            return self.rules.turns - min(scores.count(None) for scores in self.scores)
        left = self.scores[self.who.turn].count(None)
        if self.who.thinking is not None and self.who.turn not in self.who.thinking:
            return max(self.rules.turns - left, 1)  # the round that the others are finishing
        return self.rules.turns - left + 1


class Turnaround(Group, frozen=True):
    """The bonus or the lead that a box has just brought, if any."""

    board: Scoreboard
    inked: Inked

    def pieces(self, language: str) -> Iterator[Piece]:
        rules, who, seat = self.board.rules, self.board.who, self.inked.seat
        after = self.board.scores[seat]
        before = put(after, rules.box[self.inked.box].place, None)
        column = rules.box[self.inked.box].column
        bonus = rules.subtotals(after, column).bonus - rules.subtotals(before, column).bonus
        if bonus:
            kind, message = "bonus", gettext_noop("Bonus! +%(points)d")
            # By now the next player's sheet is the one on show.
            if len(who.seats) > 1 and not who.seats[seat].unnamed:
                message = gettext_noop("Bonus for %(name)s! +%(points)d")
        elif rules.has_turns and self._takes_lead(before):
            kind, message = "lead", lead_message(who.seats[seat].unnamed)
        else:
            return
        text = say(language, message, name=who.names[seat], points=bonus)
        yield Moment(kind, f"{seat}:{self.inked.box}", seat, text)

    def _takes_lead(self, before: Scores) -> bool:
        """In the first round everyone overtakes someone, so that is not cheered."""
        rules, seat, out = self.board.rules, self.inked.seat, self.board.who.out
        if before.count(None) == len(before):
            return False
        totals, extra = self.board.totals, self.board.extras[seat] - self.inked.extra
        earlier = put(totals, seat, rules.total(before, extra))
        return leaders(totals, out) == [seat] != leaders(earlier, out)


def pieces(view: View) -> Iterator[Piece]:
    position: SheetPosition = view.table.position
    rules, tempo = rules_of(view.table), view.table.tempo
    in_turns = rules.has_turns and position.turn is not None
    board = Scoreboard(
        rules=rules,
        who=company(view),
        scores=tuple([sheet.scores for sheet in position.sheets]),
        extras=tuple([sheet.extra for sheet in position.sheets]),
        turns=position.latest_turns,
        parked=parked_seats(position) if rules.has_turns else (),
        following=position.next_seat(position.turn or 0) if in_turns else None,
        shown=(view.viewer.seat or 0) if position.turn is None else position.turn,
        marked=tuple(tempo.of(seat).marked for seat in range(len(position.out)) if tempo.seats),
    )
    yield board
    if position.turn is None:
        return
    sheet = position.sheets[position.turn]
    yield from offers(view.language, rules, position.turn, sheet, view.may_play)
    if not rules.has_turns:
        own = [inked for inked in position.latest_turns if inked.seat == position.turn]
        if own and not sheet.hand.rolls:
            yield Turnaround(board, own[-1])
        return
    inked, throw = position.inked, position.throw
    if inked is None or throw is None:
        return
    # No die has been thrown since that box was inked.
    if throw.seat == inked.seat and throw.round < position.sheets[inked.seat].round:
        yield Turnaround(board, inked)
