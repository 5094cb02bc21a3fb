"""The dice, Roll, Confirm, and the buttons that give the dice to someone else."""

from collections.abc import Iterator

from django.utils.translation import gettext_noop

from games.display.frame import Moment
from games.display.pieces import Filled, Part, Piece
from games.display.sheet.notes import joker_cheer
from games.display.sheet.turn import hand_at, pencilled_points, plays_on, rules_of, sheet_at
from games.display.sheet.words import row_title, words_for
from games.display.view import View
from games.rules.design import Needs
from games.rules.sheet_position import ROLLS, SheetPosition
from games.rules.tape import SLOTS, Slots
from games.table import Mode, Table, authority


class Die(Part, frozen=True):
    macro = "controls.die"
    slot: int
    face: int
    kept: bool
    marked: bool  # it wears the First Hand badge
    thrown: bool
    keeps: Slots | None  # all the kept dice, if it can be tapped
    named: int | None = None  # the seat, where a move must name it


class FiveDice(Part, frozen=True):
    macro = "controls.five_dice"
    throw_key: str
    five_alike: bool


class Roll(Part, frozen=True):
    macro = "controls.roll"
    rolls_left: int
    may_roll: bool
    all_kept: bool
    is_next_action: bool
    named: int | None = None
    calls: bool = False  # it binds the player to the pencilled box
    needs_call: bool = False


class Confirm(Part, frozen=True, kw_only=True):
    """The place beside Roll: the button that inks a box or, while that is no use, a few words."""

    macro = "controls.confirm"
    inks: bool = False  # a box is pencilled
    following: str = ""  # who gets the dice next, unless that is the same seat
    to: int | None = None  # where it is a name button, that seat
    allowed: bool = False  # once a box is pencilled
    awaited: str = ""  # the owner, while the table waits for them
    scored: str = ""  # what they are to confirm
    auto_turns_url: str = ""  # if the viewer may end that wait
    rolls: int | None = None  # made so far, for advice to someone who plays alone
    named: int | None = None
    is_early: bool = False  # the box is called, and still to be rolled for
    stops_by_keeping: bool = False  # for a player who cannot ink it


class Handover(Part, frozen=True, kw_only=True):
    macro = "controls.handover"
    names: tuple[str, ...] = ()
    seats: tuple[int, ...] = ()
    allowed: bool = False
    inks: bool = False


def pieces(view: View) -> Iterator[Piece]:
    yield from dice(view)
    yield roll(view)
    yield from passes(view)


def dice(view: View) -> Iterator[Piece]:
    hand, named = hand_at(view.table), view.named_seat
    marked = hand.first_hand if rules_of(view.table).has_first_hand else ()
    key, thrown = _latest_throw(view.table)
    is_new = bool(thrown) if named is None else hand.rolls > 0
    five_alike = is_new and len(set(hand.dice)) == 1
    keeps = hand.kept if view.may_play and 0 < hand.rolls < ROLLS else None
    five = [
        Die(slot, face, slot in hand.kept, slot in marked, slot in thrown, keeps, named)
        for slot, face in enumerate(hand.dice)
    ]
    yield Filled(FiveDice(key, five_alike), (five,))
    if five_alike:
        yield Moment("five-alike", key, view.table.position.turn, _cheer(view))


def _cheer(view: View) -> str:
    if joker := joker_cheer(view, sheet_at(view.table)):
        return joker
    rules = rules_of(view.table)
    for row in rules.design.rows:
        if row.needs == Needs.FIVE:
            title = words_for(view.language, rules.design).row(row)
            return view.say(gettext_noop("%(row)s!"), row=title.rstrip("! "))
    return view.say(gettext_noop("Five of a Kind!"))


def roll(view: View) -> Roll:
    rules, sheet = rules_of(view.table), sheet_at(view.table)
    hand = sheet.hand
    may_roll, all_kept = view.may_play and hand.rolls < ROLLS, len(hand.kept) == len(SLOTS)
    is_next_action = hand.pencil is None or rules.rolls_for_call(sheet)
    calls = may_roll and hand.rolls == 1 and rules.needs_call(hand.pencil)
    needs_call = may_roll and rules.must_call(sheet)
    named = view.named_seat
    return Roll(ROLLS - hand.rolls, may_roll, all_kept, is_next_action, named, calls, needs_call)


def _latest_throw(table: Table) -> tuple[str, Slots]:
    """A name for it, and the dice on the table that it threw."""
    hand, throw, seat = hand_at(table), table.position.throw, table.turn
    if table.options.together:
        # The position remembers only the last throw of anyone's.
        if seat is None or not hand.rolls:
            return "", ()
        loose = tuple(slot for slot in SLOTS if slot not in hand.kept)
        return f"{seat}:{table.position.sheets[seat].round}:{hand.rolls}", loose
    key = f"{throw.seat}:{throw.round}:{throw.roll}" if throw else ""
    return key, throw.slots if hand.rolls and throw.seat == seat else ()


def awaits_owner(view: View) -> bool:
    """Whether a box is chosen, and only the owner can end the turn."""
    table = view.table
    if view.viewer.mode in (Mode.LOCAL, Mode.SOLO) or not hand_at(table).pencil:
        return False
    if table.options.together or authority.awaited_seat(table) != table.owner_seat:
        return False
    return authority.player_of(table, table.position.turn) != table.owner_seat


def passes(view: View) -> tuple[Filled, Handover]:
    table, viewer = view.table, view.viewer
    position: SheetPosition = table.position
    if position.turn is None or (following := position.next_seat(position.turn)) is None:
        return Filled(Confirm(), ("",)), Handover()
    pencil, alone = hand_at(table).pencil, plays_on(table)
    by_name = not alone and (viewer.mode == Mode.LOCAL or not authority.has_auto_turns(table))
    by_name = by_name and viewer.mode != Mode.SOLO
    allowed = authority.may_confirm(table, viewer)
    waits = not allowed and awaits_owner(view)
    may_switch = waits and authority.may_switch_auto_turns(table, viewer, view.wait)
    is_early = rules_of(table).rolls_for_call(sheet_at(table))
    name, to = "" if alone else view.names[following], following if pencil and by_name else None
    place = Confirm(
        inks=bool(pencil),
        following=name,
        to=to,
        allowed=allowed,
        awaited=view.names[table.owner_seat] if waits else "",
        scored=_scored(view) if waits else "",
        auto_turns_url=f"{table.url}auto-turns/" if may_switch else "",
        rolls=hand_at(table).rolls if alone and view.may_play else None,
        named=view.named_seat,
        is_early=is_early,
        stops_by_keeping=is_early and view.may_play and not allowed,
    )
    confirm = Filled(place, (_scored(view, name),))
    gives = authority.may_give_turns(table, viewer)
    if alone or not (gives or by_name):
        return confirm, Handover()
    seats = tuple(seat for seat in _may_take_dice(position, position.turn) if seat != to)
    return confirm, Handover(names=view.names, seats=seats, allowed=gives, inks=bool(pencil))


def _scored(view: View, following: str = "") -> str:
    if not (pencil := hand_at(view.table).pencil):
        return ""
    then = gettext_noop("%(points)d in %(box)s, then %(name)s")
    return view.say(
        then if following else gettext_noop("%(points)d in %(box)s"),
        points=pencilled_points(view.table),
        box=row_title(rules_of(view.table), view.language, pencil),
        name=following,
    )


def _may_take_dice(position: SheetPosition, turn: int) -> list[int]:
    """In order of play. A seat may pass to itself only by inking a box that is not its last."""
    own, count = position.sheets[turn], len(position.sheets)
    others = [seat % count for seat in range(turn + 1, turn + count)]
    again = [turn] if own.hand.pencil and own.boxes_left > 1 else []
    return [*filter(position.can_take_dice, others), *again]
