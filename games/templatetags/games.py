from django import template

from accounts.models import User
from games import summary
from games.catalogue import CATALOGUE, LISTINGS, MY_GAMES, Listing
from games.models import Block, MailChoice, Rivalry, Tally

register = template.Library()
register.filter(summary.seat_role)

FRIENDS_SHOWN = 100


@register.simple_tag
def listed_games() -> tuple[Listing, ...]:
    return LISTINGS


@register.filter
def listing(game: str) -> Listing:
    return CATALOGUE[game]


@register.simple_tag
def game_profile(user: User) -> dict[str, object]:
    tallies = {tally.kind: tally for tally in Tally.objects.filter(user=user)}
    rivalries = Rivalry.objects.filter(user=user).select_related("friend").order_by("-last_played")
    return {
        "tallies": [(title, tallies.get(kind, Tally())) for kind, title in MY_GAMES.items()],
        "rivalries": [(MY_GAMES[rivalry.kind], rivalry) for rivalry in rivalries[:FRIENDS_SHOWN]],
        "blocked": Block.objects.filter(user=user).values_list("blocked__username", flat=True),
        "wants_mail": MailChoice.objects.filter(user=user, wanted=True).exists(),
    }
