"""Who has taken a challenge, as one of its players may see them."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext

from games.contests import challenges
from games.contests.standings import turns_shown_to
from games.models import Challenge, Entry
from games.seats import blocks
from games.table.seat_names import ERASED_NAME, tell_apart
from games.table.standings import ranks


class Line(NamedTuple):
    rank: int | None  # none while they are playing
    entry: Entry
    name: str
    total: int
    reply: Challenge | None  # with which they challenge the maker back


def name_of(entry: Entry) -> str:
    return gettext(ERASED_NAME) if entry.name == ERASED_NAME else entry.name


def lines_for(challenge: Challenge, own: Entry, user_id: int | None) -> list[Line]:
    """Best first, then those still playing. Empty for someone who has turns left to play."""
    contest = challenge.contest
    if turns_shown_to(contest, own) is not None:
        return []
    everyone = list(contest.entries.select_related("game").order_by("pk"))
    names = dict(zip(everyone, tell_apart((name_of(each),) for each in everyone), strict=True))
    done = [each for each in everyone if each.finished or contest.closed]
    done.sort(key=lambda each: -each.total)
    places: list[tuple[int | None, Entry]] = [
        *zip(ranks([each.total for each in done]), done, strict=True),
        *((None, each) for each in everyone if each not in done and each.game),
    ]
    replies = _replies(challenge) if own == challenge.maker else {}
    hidden = blocks.blocked_by(user_id) | blocks.blocked_either_way(user_id) if user_id else ()
    return [
        Line(rank, entry, names[entry], entry.total, replies.get(entry.game_id))
        for rank, entry in places
        if entry == own or challenges.sender_of(entry) not in hidden
    ]


def _replies(challenge: Challenge) -> dict[int | None, Challenge]:
    ready = Challenge.objects.filter(
        source__entry__contest=challenge.contest,
        maker__finished=True,
        contest__closes_at__gt=timezone.now(),
    )
    return {reply.source_id: reply for reply in ready.exclude(source=challenge.maker.game_id)}
