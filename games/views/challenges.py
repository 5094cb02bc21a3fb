"""A challenge's link, the table under it, and its results."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.casual.seats import profile_name
from games.contests import challenges
from games.contests.challenge_results import lines_for, name_of
from games.contests.duel import Duel, Side, Turn
from games.contests.standings import turns_shown_to
from games.models import Challenge, Entry
from games.rules.errors import Refusal
from games.seats.browser import remembers_browser
from games.table.refusals import explain
from games.views.access import visitor_of
from games.views.asking import ask_first, is_confirmed, notice, refuse_another_anonymous_game
from games.views.challenge_making import name_field, read_name
from games.views.entries import serve_entry
from games.views.study import PATIENCE_SECONDS
from plumbing.addresses import absolute_url
from plumbing.pages import fresh_form, fresh_page

MOST_LISTED = 100


def _find(request: HttpRequest, token: str) -> tuple[Challenge, Entry | None]:
    """With the entry that the visitor holds."""
    challenge = challenges.with_makers().filter(token=token).first()
    if challenge is None:
        raise Http404(_("There is no such challenge. Its link may be incomplete, or very old."))
    visitor = visitor_of(request)
    own = challenges.attempt_of(challenge, visitor)
    return challenge, own if own and visitor.holds(own.game) else None


def _about(challenge: Challenge, own: Entry | None) -> dict[str, object]:
    return {
        "challenge": challenge,
        "contest": challenge.contest,
        "listing": challenge.contest.listing,
        "rival": name_of(challenge.maker),
        "own": own,
        "is_maker": own == challenge.maker,
    }


def _duel(challenge: Challenge, own: Entry, other: Entry) -> Duel | None:
    if own == other or not own.game_id or not other.game_id:
        return None
    own.refresh_from_db()
    if turns_shown_to(challenge.contest, own) is not None:
        return None
    return Duel(Side(own.game_id), Side(other.game_id), PATIENCE_SECONDS / 2)


def _makers_turn(challenge: Challenge, own: Entry) -> Turn | None:
    """The last that the visitor has finished too."""
    if own == challenge.maker or not own.turns or not challenge.maker.game_id:
        return None
    return Side(challenge.maker.game_id).turn(own.turns)


@fresh_form
@remembers_browser
def link(request: HttpRequest, token: str) -> HttpResponse:
    challenge, own = _find(request, token)
    if own is None:
        return _invitation(request, challenge)
    if request.method == "POST" or not (own.finished or challenge.contest.closed):
        return redirect("challenge_table", token)
    if own == challenge.maker and challenge.has_news:
        Challenge.objects.filter(pk=challenge.pk).update(has_news=False)
    context = (
        _about(challenge, own)
        | _sharing(request, challenge)
        | {
            "duel": _duel(challenge, own, challenge.maker),
            "lines": lines_for(challenge, own, request.user.pk),
        }
    )
    return render(request, "contests/results.html", context)


def _sharing(request: HttpRequest, challenge: Challenge) -> dict[str, object]:
    address = absolute_url(request, challenge.get_absolute_url())
    picture = absolute_url(request, static("img/link-preview.png"))
    return {"address": address, "picture": picture}


def _invitation(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    visitor, problem, status = visitor_of(request), "", 200
    if challenges.is_withdrawn(challenge) or challenges.is_blocked(challenge, visitor):
        text = _("This challenge can no longer be taken.")
        return notice(request, _("No challenge here"), text, status=410)
    if request.method == "POST":
        try:
            name = read_name(request)
            if refusal := refuse_another_anonymous_game(request):
                return refusal
            challenges.take(challenge, visitor, name)
            return redirect("challenge_table", challenge.token)
        except ValidationError as fault:
            problem, status = " ".join(fault.messages), 400
        except Refusal:
            status = 409
    reason = challenges.why_not_take(challenge)
    context = {
        **_about(challenge, None),
        **_sharing(request, challenge),
        **name_field(request, profile_name(visitor.user)),
        "problem": problem,
        "why_not": explain(reason) if reason else "",
        "spent": challenges.attempt_of(challenge, visitor) is not None,
    }
    return render(request, "contests/invitation.html", context, status=status)


@fresh_form
@remembers_browser
def table(request: HttpRequest, token: str) -> HttpResponse:
    challenge, own = _find(request, token)
    if own is None:
        return redirect(challenge)
    # Lazy, so that a move, which draws no page, does not pay for them.
    context = _about(challenge, own) | {
        "turn": SimpleLazyObject(lambda: _makers_turn(challenge, own)),
        "duel": SimpleLazyObject(lambda: _duel(challenge, own, challenge.maker)),
    }
    return serve_entry(request, own, "contests/challenge_table.html", context)


@fresh_page
def latest_turn(request: HttpRequest, token: str) -> HttpResponse:
    """For the table's script, whenever a turn ends."""
    challenge, own = _find(request, token)
    if own is None:
        return redirect(challenge)
    context = _about(challenge, own) | {"turn": _makers_turn(challenge, own)}
    return render(request, "contests/_rival.html", context)


@fresh_page
def against(request: HttpRequest, token: str, entry_id: int) -> HttpResponse:
    challenge, own = _find(request, token)
    lines = lines_for(challenge, own, request.user.pk) if own else []
    line = next((each for each in lines if each.entry.pk == entry_id and each.rank), None)
    if not (own and line and (duel := _duel(challenge, own, line.entry))):
        return redirect(challenge)
    context = _about(challenge, own) | {"duel": duel, "rival": line.name, "other": line.entry}
    return render(request, "contests/against.html", context)


@require_POST
def withdraw(request: HttpRequest, token: str) -> HttpResponse:
    challenge, own = _find(request, token)
    if own != challenge.maker:
        return notice(request, _("Not yours"), _("Only its maker can withdraw a challenge."), 403)
    if not is_confirmed(request):
        return ask_first(
            request,
            _("Withdraw this challenge?"),
            _("Its link stops working, and games under way count as they stand. The results stay."),
            _("Withdraw"),
            challenge.get_absolute_url(),
        )
    challenges.withdraw(challenge)
    messages.success(request, _("The challenge is withdrawn."))
    return redirect(challenge)


@fresh_page
def own_list(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    held = challenges.held_by(visitor, "contest__entries")
    latest = challenges.with_makers().filter(held).distinct().order_by("-pk")[:MOST_LISTED]
    rows = [(each, name_of(each.maker), visitor.holds(each.maker.game)) for each in latest]
    return render(request, "contests/list.html", {"rows": rows})
