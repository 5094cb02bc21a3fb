"""How the game stands: the sheets, the round, the players' cards and the last turns."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext_noop

from games.bots.sheet.upper import BONUS
from games.display.fragments import say
from games.display.frame import Moment
from games.display.pieces import Group, Part, Piece
from games.display.players import Company, Latest, cards, company, lead_message, leaders
from games.display.sheet.boxes import Written, offers
from games.display.sheet.turn import BoxTitle, parked_seats, rules_of
from games.display.view import View
from games.rules.game import put
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheet_position import RECENT_TURNS, Inked, SheetPosition


class Style(NamedTuple):
    """What differs between the games' scoreboards."""

    row_title: BoxTitle
    box_title: BoxTitle
    figure: Callable[[Inked], str]  # a box's points, as the cards and the feed write them
    bonuses: Callable[[SheetRules, Scores], int]  # how many a sheet has earned
    own_pieces: Callable[["Scoreboard"], Iterable[Piece]]  # sums, and whatever else it has
    as_tabs: bool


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
    style: Style
    who: Company
    scores: tuple[Scores, ...]
    turns: tuple[Inked, ...]
    parked: tuple[int, ...]
    following: int | None
    shown: int  # the seat whose sheet is seen where there is room for only one
    marked: tuple[tuple[str, ...], ...] = ()  # by seat, the stand-in's boxes, if there are any

    def pieces(self, language: str) -> Iterator[Piece]:
        style, who = self.style, self.who
        last_box = {inked.seat: inked.box for inked in self.turns}
        for seat, scores in enumerate(self.scores):
            borrowed, marked = who.seats[seat].borrowed, self.marked[seat] if self.marked else ()
            yield Written(self.rules, seat, scores, last_box.get(seat, ""), borrowed, marked)
        yield from style.own_pieces(self)
        latest = [Latest()] * len(self.scores)
        for inked in self.turns:
            latest[inked.seat] = Latest(style.figure(inked), style.row_title(language, inked.box))
        for seat in self.parked:
            latest[seat] = Latest("", say(language, gettext_noop("turn put aside")))
        totals = [self.rules.total(scores) for scores in self.scores]
        tabs = style.as_tabs and len(totals) > 1
        yield from cards(language, who, totals, latest, self.following, tabs)
        newest = reversed(self.turns[-RECENT_TURNS:])
        told = ((i.seat, style.box_title(language, i.box), style.figure(i)) for i in newest)
        yield Feed(who.names, tuple(told))
        for sheet in range(len(totals) if style.as_tabs else 1):
            yield Round(sheet, self._round, self.rules.turns)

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
        before = put(after, rules.boxes.index(self.inked.box), None)
        if self.board.style.bonuses(rules, after) > self.board.style.bonuses(rules, before):
            kind, message = "bonus", gettext_noop("Bonus! +%(points)d")
            # By now the next player's sheet is the one on show.
            if len(who.seats) > 1 and not who.seats[seat].unnamed:
                message = gettext_noop("Bonus for %(name)s! +%(points)d")
        elif rules.has_turns and self._takes_lead(before):
            kind, message = "lead", lead_message(who.seats[seat].unnamed)
        else:
            return
        text = say(language, message, name=who.names[seat], points=BONUS)
        yield Moment(kind, f"{seat}:{self.inked.box}", seat, text)

    def _takes_lead(self, before: Scores) -> bool:
        """In the first round everyone overtakes someone, so that is not cheered."""
        rules, seat, out = self.board.rules, self.inked.seat, self.board.who.out
        if before.count(None) == len(before):
            return False
        totals = tuple(map(rules.total, self.board.scores))
        earlier = put(totals, seat, rules.total(before))
        return leaders(totals, out) == [seat] != leaders(earlier, out)


def pieces(view: View, style: Style) -> Iterator[Piece]:
    position: SheetPosition = view.table.position
    rules, tempo = rules_of(view.table), view.table.tempo
    in_turns = rules.has_turns and position.turn is not None
    board = Scoreboard(
        rules=rules,
        style=style,
        who=company(view),
        scores=tuple([sheet.scores for sheet in position.sheets]),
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
    yield from offers(
        view.language, board.rules, style.box_title, position.turn, sheet, view.may_play
    )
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
