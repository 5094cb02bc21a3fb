"""A column's rule or a joker, in a few words for the player, at the moment that it applies."""

from django.utils.translation import gettext_noop

from games.display.sheet.turn import rules_of, sheet_at
from games.display.sheet.words import row_title, words_for
from games.display.view import View
from games.rules.design import NUMBERS, Fill, Needs
from games.rules.sheet_position import Sheet
from games.rules.tape import SLOTS


def on_columns(view: View) -> str:
    """While no box is pencilled."""
    rules, sheet = rules_of(view.table), sheet_at(view.table)
    if rules.has_calls and (column := _unfinished(view, Fill.CALLED)):
        if rules.must_call(sheet):
            return view.say(gettext_noop("Only boxes to call are left. Tap one before you roll."))
        if sheet.hand.rolls == 1:
            return view.say(gettext_noop("Keep dice, then roll. To call a box, tap it first."))
        return view.say(gettext_noop("%(column)s is closed: no box was called."), column=column)
    first_hand = sheet.hand.first_hand
    if rules.has_first_hand and first_hand != SLOTS and (column := _unfinished(view, Fill.FIRST)):
        some = gettext_noop("Only dice marked 1st count for %(column)s.")
        none = gettext_noop("No die counts for %(column)s any more.")
        return view.say(some if first_hand else none, column=column)
    return ""


def _unfinished(view: View, fill: Fill) -> str:
    """The titles of the columns of that kind that have a box left."""
    rules, scores = rules_of(view.table), sheet_at(view.table).scores
    titles = [
        words_for(view.language, rules.design).column(column)
        for column in rules.columns
        if column.fill == fill and None in rules.column_scores(scores, column)
    ]
    return ", ".join(titles)


def before_a_call(view: View) -> str:
    """While the next roll would call the pencilled box. The last box leaves nothing to say."""
    rules, sheet = rules_of(view.table), sheet_at(view.table)
    if sheet.hand.rolls != 1 or not rules.needs_call(sheet.hand.pencil) or sheet.boxes_left == 1:
        return ""
    binds = view.say(gettext_noop("Rolling now calls this box: you must then fill it."))
    way_out = gettext_noop("To back out, tap another column.")
    if all(map(rules.needs_call, rules.choices(sheet))):
        way_out = gettext_noop("You can still tap another.")
    return f"{binds} {view.say(way_out)}"


def joker_cheer(view: View, sheet: Sheet) -> str:
    """For anyone. It is empty unless the dice are a joker."""
    rules = rules_of(view.table)
    if extra := rules.extra_for(sheet):
        return view.say(gettext_noop("Joker! +%(points)d"), points=extra)
    return view.say(gettext_noop("Joker!")) if rules.has_joker(sheet) else ""


def on_joker(view: View) -> str:
    """Why only some boxes are open, and what else the joker brings."""
    rules, sheet = rules_of(view.table), sheet_at(view.table)
    own = NUMBERS[sheet.hand.dice[0] - 1]
    open_row = rules.box[rules.choices(sheet)[0]].row
    if open_row == own:
        why = gettext_noop("Joker! It must go in its own box, %(box)s.")
    elif open_row.face:
        why = gettext_noop("Joker! Only other numbers are left, so one takes a 0.")
    else:
        why = gettext_noop("Joker! %(box)s is filled, so any lower box counts as made.")
    return f"{view.say(why, box=words_for(view.language, rules.design).row(own))} {on_extra(view)}"


def on_extra(view: View) -> str:
    rules = rules_of(view.table)
    if extra := rules.extra_for(sheet_at(view.table)):
        return view.say(gettext_noop("Plus %(points)d, in the Jokers line."), points=extra)
    five = next(name for name, box in rules.box.items() if box.row.needs == Needs.FIVE)
    title = row_title(rules, view.language, five)
    return view.say(gettext_noop("No extra: %(box)s holds 0."), box=title)
