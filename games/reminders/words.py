"""What a notice says, as plain text in the active language."""

from datetime import timedelta

from babel.dates import format_timedelta
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, to_locale
from django.utils.translation import gettext as _

from games.display.frame import verdict
from games.models import SeatRow
from games.my_games.summary import usual_mode
from games.reminders.waits import Wait
from games.study.wording import wording_of
from games.table import authority
from games.table.catalogue import listing_of
from games.table.deadlines import clock_ends


def headline(wait: Wait) -> str:
    table = wait.table
    values = {"game": listing_of(table.rules).title}
    if table.over:
        return _("%(game)s has ended") % values
    turn = wait.seat if wait.seat in table.thinking else (_seats_to_play(wait) or table.thinking)[0]
    if turn == wait.seat:
        return _("Your turn in %(game)s") % values
    values["name"] = table.names[turn]
    if table.seats[turn].is_hosted:
        return _("%(name)s’s turn in %(game)s") % values
    return _("%(name)s waits for you to confirm, in %(game)s") % values


def lines(wait: Wait) -> list[str]:
    """The latest news, then the score: a locked phone shows only the first few lines."""
    table = wait.table
    if table.over:
        return [_outcome(wait), _score(wait)]
    news = wording_of(table.rules).news(table.names, table.position, wait.seat)
    if not news and not any(table.rules.totals(table.position)):
        return [_("The game has begun."), *_clock(wait)]
    return [*news[:1], _score(wait), *_clock(wait), *news[1:]]


def path(wait: Wait) -> str:
    """The dice themselves: at the table that the player last opened."""
    row = SeatRow.objects.filter(game_id=wait.table.id, seat=wait.seat)
    last_mode = row.values_list("mode", flat=True).first() or ""
    return reverse(usual_mode(wait.table, wait.seat, last_mode), args=[wait.table.id])


def time_left(wait: Wait) -> timedelta | None:
    ends = {} if wait.table.over else clock_ends(wait.table)
    soonest = min((ends[seat] for seat in _seats_to_play(wait) if seat in ends), default=None)
    return max(soonest - timezone.now(), timedelta()) if soonest else None


def _seats_to_play(wait: Wait) -> tuple[int, ...]:
    return tuple(s for s in wait.table.thinking if authority.player_of(wait.table, s) == wait.seat)


def _outcome(wait: Wait) -> str:
    winners = wait.table.rules.winners(wait.table.position)
    if wait.seat not in winners:
        return verdict(wait.table, get_language())
    return _("You share the win!") if len(winners) > 1 else _("You won!")


def _score(wait: Wait) -> str:
    table = wait.table
    totals, out = table.rules.totals(table.position), table.position.out

    def entry(seat: int) -> str:
        values = {"name": table.names[seat], "total": totals[seat]}
        if seat == wait.seat:
            return _("you %(total)d") % values
        return (_("%(name)s (resigned)") if out[seat] else "%(name)s %(total)d") % values

    ranked = sorted(range(len(totals)), key=lambda seat: (out[seat], -totals[seat]))
    return _("Score: %(totals)s.") % {"totals": ", ".join(map(entry, ranked))}


def _clock(wait: Wait) -> list[str]:
    if not (left := time_left(wait)):
        return []
    time = format_timedelta(left, locale=to_locale(get_language()), threshold=1.5)
    return [_("Time left: %(time)s.") % {"time": time}]
