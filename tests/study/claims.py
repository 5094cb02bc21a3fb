"""Reads a reason as its reader would, and checks each clause by the rules and by counting throws.

Nothing here comes from the code that chooses reasons, or from its forecasts and odds.
"""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, product

from games.display.sheet.words import words_for
from games.rules.bones import BONES, is_trousers, points, scoring_faces
from games.rules.design import Needs, Row
from games.rules.errors import Refusal
from games.rules.moves import Bank, Choose, Keep, Pass, Roll
from games.rules.scoring import making
from games.rules.tape import Tape

TAPE = Tape(bytes(32))
FACES = range(1, 7)
SUMS = (Needs.ANY, Needs.LOWEST, Needs.HIGHEST)
OFTEN = r"(nearly every time|about half the time|about \d+ times? in \d+)"


@cache
def throws(count):
    ways = Counter(tuple(sorted(dice)) for dice in product(FACES, repeat=count))
    return [(dice, number / 6**count) for dice, number in ways.items()]


def is_made(row, dice):
    return dice.count(row.face) >= 3 if row.face else making(row, tuple(sorted(dice))) is not None


@cache
def _chance(row, kept, rolls_left):
    if not rolls_left:
        return float(is_made(row, kept))
    return sum(
        odds * _best_keep(row, tuple(sorted(kept + dice)), rolls_left - 1)
        for dice, odds in throws(5 - len(kept))
    )


@cache
def _best_keep(row, dice, rolls_left):
    sizes = range(6) if rolls_left else [5]
    return max(
        _chance(row, k, rolls_left) for k in {k for n in sizes for k in combinations(dice, n)}
    )


def chance(row, kept, rolls_left):
    return _chance(
        Row("", row.needs, limit=row.limit, face=row.face), tuple(sorted(kept)), rolls_left
    )


def is_about(words, exact):
    if words == "nearly every time":
        return exact > 0.94
    times, tries = map(int, re.findall(r"\d+", words) or (1, 2))
    return abs(times / tries - exact) <= min(0.06, 0.15 * exact)


def after(rules, position, plan):
    for move in plan:
        position = rules.play(position, move, TAPE)
    return position


class Claims:
    """A method with a docstring checks the clause that its docstring matches."""

    def __init__(self, rules, book, position, best, against):
        self.rules, self.book, self.position = rules, book, position
        self.best, self.against = best, against

    @classmethod
    def patterns(cls):
        checks = (check for name, check in vars(cls).items() if name.startswith("is_"))
        return {check: check.__doc__.replace("OFTEN", OFTEN) for check in checks}

    def verdicts(self, sentence):
        """For the play and for each clause: the name of its check, and whether it holds."""
        play, reasons = re.fullmatch(r"([^:.]+): ([^:.]+)\.", sentence).groups()
        yield "play", self.names_the_play(play)
        for clause in reasons.split(", and "):
            matches = ((c, re.fullmatch(p, clause)) for c, p in self.patterns().items())
            check, found = next(((c, m) for c, m in matches if m), (None, None))
            assert check, f"Nothing checks “{clause}”"
            given = (int(text) if text.isdigit() else text for text in found.groups() if text)
            yield check.__name__, bool(check(self, *given))

    def beats(self, plans):
        values = {option.moves: option.value for option in self.book.options(self.position)}
        return all(values[self.best] >= values.get(plan, 0) - 1e-3 for plan in plans or values)


class SheetClaims(Claims):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        (self.sheet,), self.words = self.position.sheets, words_for("en", self.rules.design)
        self.dice, self.left = self.sheet.hand.dice, 3 - self.sheet.hand.rolls
        self.kept = self.kept_by(self.best)
        self.box = self.rules.box[self.best[0].box] if self.best[-1] == Pass() else None
        self.open = [box for box in self.rules.box.values() if self.legal(box)]

    def kept_by(self, plan):
        slots = [slot for move in plan if isinstance(move, Keep) for slot in move.slots]
        return tuple(sorted(self.dice[slot] for slot in slots))

    def inked(self, box, position=None):
        return after(self.rules, position or self.position, (Choose(box.name), Pass())).sheets[0]

    def legal(self, box):
        try:
            return bool(self.inked(box))
        except Refusal:
            return False

    def pays(self, box):
        return self.inked(box).scores[box.place]

    def title(self, box):
        row, column = self.words.row(box.row), self.words.column(box.column)
        return row if len(self.rules.columns) == 1 else f"{row} ({column})"

    def named(self, title):
        (box,) = (box for box in self.open if self.title(box) == title)
        return box

    def reachable(self, first=False):
        """The boxes that this turn could still end in, once it rolls on."""
        position = after(self.rules, self.position, self.best[:-1])
        hand = replace(position.sheets[0].hand, dice=(1, 2, 3, 4, 6), rolls=3)
        names = self.rules.choices(replace(self.sheet, hand=hand))
        return [b for b in map(self.rules.box.get, names) if first or b.column.fill != "first"]

    def row(self, title):
        return next(box.row for box in self.reachable() if self.words.row(box.row) == title)

    def races(self, boxes):
        """For each box's column: what its bonus lacks, and the faces of its other open boxes."""
        for box in boxes:
            numbers = [b for b in self.rules.columns[box.column] if b.row.face]
            scores = {b.row.face: self.sheet.scores[b.place] for b in numbers}
            others = sum(f for f, score in scores.items() if score is None and f != box.row.face)
            yield box, self.rules.design.bonus.at - sum(filter(None, scores.values())), others

    def aimed_at(self, face=None):
        faces = {face} if face else set(self.kept)
        return [self.box] if self.box else [b for b in self.reachable() if b.row.face in faces]

    def in_hand(self, box):
        return self.pays(box) if self.box else box.row.face * self.kept.count(box.row.face)

    def most(self, box):
        hands = (dice for dice, _odds in throws(5))
        return max(self.rules.pays(box.name, dice, roll) for dice in hands for roll in (1, 2, 3))

    def names_the_play(self, text):
        if self.box:
            paid, title = self.pays(self.box), self.title(self.box)
            return text == (f"Score {paid} in {title}" if paid else f"Cross out {title}")
        if isinstance(self.best[0], Choose):
            called = f"Call {self.words.row(self.rules.box[self.best[0].box].row)} and "
            text = text.removeprefix(called) if text.startswith(called) else ""
        if text.lower() == "keep both pairs":
            return sorted(Counter(self.kept).values()) == [2, 2]
        if text.lower() == "roll all five again":
            return not self.kept
        count = next((n for n, w in enumerate(("pair", "three", "four"), 2) if w in text), 1)
        return tuple(map(int, re.findall(r"\d", text))) * count == self.kept

    def is_safe(self, title):
        r"""you already have (.+)"""
        slots = set(self.best[-2].slots) & set(self.sheet.hand.first_hand)
        first = tuple(self.dice[slot] for slot in slots)
        return any(
            is_made(box.row, first if box.column.fill == "first" else self.kept)
            for box in self.reachable(first=True)
            if self.words.row(box.row) == title
        )

    def is_one_short(self, *said):
        r"""you need only (?:one more|a) (\d)(?: or a (\d))? for (.+)"""
        *faces, title = said
        row = self.row(title)
        return faces == [face for face in FACES if is_made(row, (*self.kept, face))]

    def is_twice_as_likely(self, title):
        r"""that at least doubles your chance of (.+)"""
        row, other = self.row(title), self.kept_by(self.against)
        return chance(row, self.kept, self.left) > 2 * chance(row, other, self.left) - 1e-9

    def is_likelier(self, title):
        r"""that gives you a better chance of (.+)"""
        row, other = self.row(title), self.kept_by(self.against)
        return chance(row, self.kept, self.left) > 1.1 * chance(row, other, self.left)

    def is_so_likely(self, title, often):
        r"""(?:you|fresh dice) can make (.+?) OFTEN"""
        return is_about(often, chance(self.row(title), self.kept, self.left))

    def is_the_bonus(self):
        r"""that (?:is enough for|wins) your bonus"""
        return any(0 < lacks <= self.in_hand(box) for box, lacks, _ in self.races(self.aimed_at()))

    def is_one_from_the_bonus(self, face):
        r"""one more (\d) wins your bonus"""
        races = self.races(self.aimed_at(face))
        return any(0 < lacks - self.in_hand(box) <= face for box, lacks, _ in races)

    def is_scoring(self, face, title):
        r"""every (\d) scores in (.+)"""
        return face in self.kept and self.row(title).face == face

    def is_multiplying(self):
        r"""every 1 multiplies the difference in its column"""
        return 1 in self.kept and self.aimed_at(1) and self.rules.design.times_ones

    def is_on_course(self):
        r"""you are on course for the bonus"""
        par = self.rules.design.bonus.at / 21
        races = self.races(self.aimed_at())
        return any(0 < lacks - self.in_hand(box) <= par * others for box, lacks, others in races)

    def is_towards_the_bonus(self, face):
        r"""every (\d) counts towards your bonus"""
        races = self.races(self.aimed_at(face))
        return face in self.kept and any(0 < lacks <= 5 * (face + more) for _, lacks, more in races)

    def is_catching_up(self):
        r"""that helps you catch up on the bonus"""
        ((box, lacks, others),), par = self.races([self.box]), self.rules.design.bonus.at / 21
        paid = self.pays(box)
        return paid > par * box.row.face and par * others < lacks - paid <= 5 * others

    def is_for_a_sum(self, which, title):
        r"""(low|high) dice are what you want for (.+)"""
        rows = (box.row for box in self.reachable(first=True))
        needs = next(row.needs for row in rows if self.words.row(row) == title)
        if which == "low":
            return needs == Needs.LOWEST and max(self.kept) < 3.5
        return needs in (Needs.ANY, Needs.HIGHEST) and min(self.kept) > 3.5

    def is_a_way_out(self, title):
        r"""you still have (.+) if it goes wrong"""
        return self.row(title).needs == Needs.ANY

    def is_fewer_kept(self):
        r"""that leaves you more dice to throw"""
        return len(self.kept) < len(self.kept_by(self.against))

    def is_the_highest_die(self):
        r"""your highest die is the best one to build on"""
        return self.kept == (max(self.dice),) and self.beats(())

    def is_a_good_score(self):
        r"""that is a good score for that box"""
        return self.box.row.face and self.pays(self.box) >= 3 * self.box.row.face

    def is_filled(self, face):
        r"""your box for (\d)s is already filled"""
        own = [self.sheet.scores[b.place] for b in self.rules.box.values() if b.row.face == face]
        return None not in own and self.dice.count(face) > 1 and face not in self.kept

    def is_lacking(self, face, title):
        r"""you have no (\d) yet for (.+)"""
        return face not in self.dice and self.row(title).face == face

    def is_the_best(self):
        r"""none of these dice is worth keeping|nothing else does better in the long run"""
        return self.beats(())

    def is_forced(self):
        r"""these dice can go nowhere else"""
        return self.open == [self.box] and not self.left

    def is_all_zeros(self):
        r"""these dice score nowhere"""
        return not any(map(self.pays, self.open))

    def is_better_than_rolling(self):
        r"""rolling again is not worth the risk"""
        return self.left and self.beats(())

    def is_the_richest(self):
        r"""no other box pays more"""
        return self.pays(self.box) == max(map(self.pays, self.open))

    def is_a_good_sum(self, which):
        r"""that is a good (low|high) sum"""
        if which == "low":
            return self.box.row.needs == Needs.LOWEST and 0 < self.pays(self.box) <= 14
        return self.box.row.needs in (Needs.ANY, Needs.HIGHEST) and sum(self.dice) >= 21

    def is_a_poor_throw(self):
        r"""it is there for a throw that makes nothing you need"""
        rows = (box.row for box in self.open if box.row.needs not in SUMS)
        return self.box.row.needs == Needs.ANY and not any(is_made(row, self.dice) for row in rows)

    def is_rare(self, often):
        r"""even when you try, you make it only OFTEN"""
        return is_about(often, exact := chance(self.box.row, (), 3)) and exact < 0.5

    def is_the_most(self, points=None):
        r"""that is the best score for that box|that box never pays more than (\d+)"""
        return self.most(self.box) == (points or self.pays(self.box))

    def is_first_hand(self):
        r"""that column is hard to fill"""
        return self.box.column.fill == "first"

    def is_opening(self):
        r"""that opens the next box in the column"""
        before, then = (self.rules.open_boxes(s.scores) for s in (self.sheet, self.inked(self.box)))
        return set(then) - set(before)

    def is_cheap(self):
        r"""a poor score costs little there"""
        short = (3 * self.box.row.face - self.pays(self.box)) * self.box.column.times
        return 0 < short <= 5

    def is_missed_least(self):
        r"""it is the box that you will miss least"""
        zeros = [(Choose(box.name), Pass()) for box in self.open if not self.pays(box)]
        return not self.pays(self.box) and self.beats(zeros)

    def is_no_zero(self, title):
        r"""you need not give up (.+)"""
        return self.named(title) != self.box and not self.pays(self.named(title))

    def is_below_par(self, points, title):
        r"""only (\d+) in (.+) would hurt your bonus"""
        ((box, lacks, others),) = self.races([self.named(title)])
        is_short = (
            points == self.pays(box) < min(self.rules.design.bonus.at / 21 * box.row.face, lacks)
        )
        return box != self.box and is_short and lacks <= 5 * (others + box.row.face)

    def is_further_below_par(self, points, title):
        r"""(\d+) in (.+) would hurt your bonus more"""
        par, other = self.rules.design.bonus.at / 21, self.named(title)
        own, theirs = (self.pays(box) - par * box.row.face for box in (self.box, other))
        return self.is_below_par(points, title) and theirs < own < 0

    def is_saved(self, title):
        r"""you save (.+) for (?:later|when you really need it)"""
        return self.inked(self.box).scores[self.named(title).place] is None


class BonesClaims(Claims):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.round, (self.mine, self.theirs) = self.position.round, self.position.standings
        thrown = self.round.thrown
        keeps = (k for n in range(1, 6) for k in combinations(thrown, n))
        self.keeps = [Keep(k, s) for k in keeps for s in (False, True) if self.paid(Keep(k, s))]
        self.keep = self.best[0]

    def paid(self, keep):
        return points(self.round.faces(keep.slots), keep.singles)

    def dice_after(self, keep):
        return len(after(BONES, self.position, (keep, Roll())).throw.slots)

    def banked(self, keep):
        """Both standings, or None if the bank is refused."""
        try:
            return after(BONES, self.position, (keep, Bank())).standings
        except Refusal:
            return None

    def bust(self, keep):
        every = throws(self.dice_after(keep))
        return sum(
            odds for dice, odds in every if not scoring_faces(dice) and not is_trousers(dice)
        )

    def names_the_play(self, text):
        faces = ", ".join(map(str, sorted(self.round.faces(self.keep.slots))))
        ending = (
            f"bank {self.round.stake + self.paid(self.keep)}" if self.best[1] == Bank() else "roll"
        )
        return re.fullmatch(
            f"Keep {faces} .*and {ending}" if faces else "Throw the pair again", text
        )

    def is_a_win(self):
        r"""that wins the game"""
        return BONES.winners(after(BONES, self.position, self.best)) == (0,)

    def is_the_tank(self):
        r"""that puts you on the tank"""
        return self.banked(self.keep)[0].tank_rounds and not self.mine.tank_rounds

    def is_a_kick(self):
        r"""that kicks your opponent back to 0"""
        return self.theirs.total and not self.banked(self.keep)[1].total

    def is_clear_of_the_trap(self):
        r"""you steer clear of 555"""
        totals = {standings[0].total for standings in filter(None, map(self.banked, self.keeps))}
        return 0 in totals and self.banked(self.keep)[0].total

    def is_less_but_better(self, total):
        r"""a total of (\d+) is a better place to stand than a higher one"""
        higher = any(self.paid(keep) > self.paid(self.keep) for keep in self.keeps)
        return higher and total == self.banked(self.keep)[0].total and self.beats(())

    def is_more(self, more):
        r"""that takes (\d+) more points"""
        return more == self.paid(self.keep) - self.paid(self.against[0]) > 0

    def is_risky(self, often):
        r"""another throw would lose it all OFTEN"""
        rolls = (o.moves for o in self.book.options(self.position) if o.moves[1] == Roll())
        keep, _ = self.against if self.against and self.against[1] == Roll() else next(rolls)
        return self.best[1] == Bank() and is_about(often, self.bust(keep))

    def is_opening(self):
        r"""you have enough to open"""
        return not self.mine.opened and self.banked(self.keep)[0].opened

    def is_ahead(self):
        r"""you are well ahead"""
        return self.mine.total >= self.theirs.total + 150

    def is_behind(self):
        r"""you are too far behind to play safe"""
        return self.mine.total + 150 <= self.theirs.total

    def is_all_five(self):
        r"""you get all five dice back"""
        return self.dice_after(self.keep) == 5

    def is_more_dice(self):
        r"""that leaves you more dice to throw"""
        others = [self.against[0]] if self.against and self.against[1] == Roll() else self.keeps
        return self.dice_after(self.keep) > min(map(self.dice_after, others))

    def is_short_of_70(self):
        r"""you need 70 before you can bank"""
        return (
            not any(map(self.banked, self.keeps)) and self.round.stake + self.paid(self.keep) < 70
        )

    def is_the_trap(self, stake):
        r"""banking (\d+) would land you on 555"""
        offered = {self.round.stake + self.paid(keep) for keep in self.keeps}
        return stake in offered and self.mine.total + stake == 555

    def is_urgent(self):
        r"""your opponent is about to win"""
        return self.theirs.tank_rounds

    def is_little(self, stake):
        r"""you have only (\d+) to lose"""
        return stake == self.round.stake + self.paid(self.keep) <= 50

    def is_safe(self, often):
        r"""the next throw goes bust only OFTEN"""
        return is_about(often, self.bust(self.keep)) and self.bust(self.keep) < 0.4

    def is_the_last_die(self):
        r"""a 1 or a 5 brings all five dice back"""
        return self.dice_after(self.keep) == 1
