"""How the game stands: the sheets, the round, the players' cards and the last turns."""

from collections.abc import Hashable, Iterator

from django.utils.translation import gettext_noop

from games.display import players
from games.display.fragments import say
from games.display.frame import Moment
from games.display.pieces import Filled, Part, Parts, Piece, draw_all
from games.display.players import Latest, company, lead_message, leaders
from games.display.sheet.boxes import Written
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
from games.table import Mode, Table, Venue, once_per_table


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
    at_event: bool  # where a round is a whole sheet


class Feed(Part, frozen=True):
    macro = "sheet.feed"
    has_turns: bool


class Told(Part, frozen=True):
    """A line of the feed."""

    macro = "sheet.told"
    names: tuple[str, ...]
    seat: int
    key: str  # by which a page keeps the line as it moves down
    box: str
    figure: str


@once_per_table
def _boards(table: Table) -> dict[Hashable, Parts]:
    return {}


def board(view: View) -> Parts:
    """Drawn once for all the viewers to whom it looks the same."""
    table, boards = view.table, _boards(view.table)
    shown = (view.viewer.seat or 0) if table.turn is None else table.turn
    if (look := (view.language, view.viewer.mode == Mode.LOCAL, shown)) not in boards:
        boards[look] = draw_all(view.language, _Scoreboard(view).pieces(shown))
    return boards[look]


def cards(view: View) -> Parts:
    return draw_all(view.language, _Scoreboard(view).cards())


class _Scoreboard:
    def __init__(self, view: View) -> None:
        self.position: SheetPosition = view.table.position
        self.language, self.rules, self.who = view.language, rules_of(view.table), company(view)
        self.at_event = view.table.venue == Venue.EVENT
        self.totals = self.rules.totals(self.position)
        self.last = {inked.seat: inked for inked in self.position.latest_turns}
        self.marked = [view.table.tempo.of(seat).marked for seat in range(len(self.totals))]

    def pieces(self, shown: int) -> Iterator[Piece]:
        """`shown` is the seat whose sheet is seen where there is room for only one."""
        rules, who, position, language = self.rules, self.who, self.position, self.language
        is_shared, words = layout_of(rules).is_shared, words_for(language, rules.design)
        for seat, sheet in enumerate(position.sheets):
            borrowed = who.seats[seat].borrowed
            last_box = self.last[seat].box if seat in self.last else ""
            yield Written(rules, seat, sheet.scores, last_box, borrowed, self.marked[seat])
            yield Sums(rules, seat, sheet.scores, sheet.extra)
        if not is_shared:
            yield from self._around_each_sheet(shown)
        yield from self.cards()
        newest = reversed(position.latest_turns[-RECENT_TURNS:])
        told = [
            Told(who.names, i.seat, i.box, words.box(rules.box[i.box]), figure(rules, i))
            for i in newest
        ]
        yield Filled(Feed(bool(told)), (told,))
        number = self._round()
        for sheet_number in range(1 if is_shared else len(self.totals)):
            yield Round(sheet_number, number, rules.turns, self.at_event)
        fresh = self._just_inked()
        yield self._turnaround(fresh) if fresh else Moment()

    def cards(self) -> Iterator[Piece]:
        rules, who, position, language = self.rules, self.who, self.position, self.language
        latest = [Latest()] * len(self.totals)
        for inked in self.last.values():
            latest[inked.seat] = Latest(figure(rules, inked), self._about(inked))
        for seat in parked_seats(position) if rules.has_turns else ():
            latest[seat] = Latest("", say(language, gettext_noop("turn put aside")))
        in_turns = rules.has_turns and who.turn is not None
        following = position.next_seat(who.turn or 0) if in_turns else None
        tabs = not layout_of(rules).is_shared and len(self.totals) > 1
        return players.cards(language, who, self.totals, latest, following, tabs)

    def _about(self, inked: Inked) -> str:
        """A box's row or, where it has left the total as it was, the reason."""
        rules, language = self.rules, self.language
        scores = self.position.sheets[inked.seat].scores
        if is_part_of_gap(rules, inked.box) and Gap(language, rules, scores, inked.box).awaited:
            return say(language, gettext_noop("counts later"))
        return words_for(language, rules.design).row(rules.box[inked.box].row)

    def _around_each_sheet(self, shown: int) -> Iterator[Piece]:
        who = self.who
        for seat, name in enumerate(who.names):
            yield Title(seat, name, seat == who.turn, seat == shown)
        borrowed = (
            sheet.scores[self.rules.box[box].place]
            for seat, sheet in zip(who.seats, self.position.sheets, strict=True)
            for box in seat.borrowed
        )
        yield Footnote(any(score is not None for score in borrowed), any(self.marked))

    def _round(self) -> int:
        sheets, who = self.position.sheets, self.who
        if who.turn is None:
            return self.rules.turns - min(sheet.boxes_left for sheet in sheets)
        if who.thinking is not None and who.turn not in who.thinking:
            return max(sheets[who.turn].round - 1, 1)  # the round that the others are finishing
        return sheets[who.turn].round

    def _just_inked(self) -> Inked | None:
        """The box since which no die has been thrown."""
        position, inked, throw = self.position, self.position.inked, self.position.throw
        if position.turn is None:
            return None
        if not self.rules.has_turns:
            return (
                None if position.sheets[position.turn].hand.rolls else self.last.get(position.turn)
            )
        if inked is None or throw is None or throw.seat != inked.seat:
            return None
        return inked if throw.round < position.sheets[inked.seat].round else None

    def _turnaround(self, inked: Inked) -> Moment:
        """The bonus or the lead that a box has brought, if any."""
        rules, who, seat, box = self.rules, self.who, inked.seat, self.rules.box[inked.box]
        after = self.position.sheets[seat].scores
        before = put(after, box.place, None)
        bonus = rules.subtotals(after, box.column).bonus - rules.subtotals(before, box.column).bonus
        if bonus:
            kind, message = "bonus", gettext_noop("Bonus! +%(points)d")
            # By now the next player's sheet is the one on show.
            if len(who.seats) > 1 and not who.seats[seat].unnamed:
                message = gettext_noop("Bonus for %(name)s! +%(points)d")
        elif rules.has_turns and self._takes_lead(inked, before):
            kind, message = "lead", lead_message(who.seats[seat].unnamed)
        else:
            return Moment()
        text = say(self.language, message, name=who.names[seat], points=bonus)
        return Moment(kind, f"{seat}:{inked.box}", seat, text)

    def _takes_lead(self, inked: Inked, before: Scores) -> bool:
        """In the first round everyone overtakes someone, so that is not cheered."""
        if before.count(None) == len(before):
            return False
        seat, out = inked.seat, self.who.out
        extra = self.position.sheets[seat].extra - inked.extra
        earlier = put(self.totals, seat, self.rules.total(before, extra))
        return leaders(self.totals, out) == [seat] != leaders(earlier, out)
