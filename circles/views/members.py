"""A circle's members, and what is done to them, its link and its name."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User
from circles import membership
from circles.board import Board
from circles.forms import NameForm
from circles.views.access import own_circle
from games.views.access import user_of
from games.views.asking import ask_first, is_confirmed, refusals_as_messages
from plumbing.addresses import absolute_url
from plumbing.pages import fresh_form, posted


def _members_url(circle_id: int) -> str:
    return reverse("circle_members", args=[circle_id])


@fresh_form
@login_required
def members_page(request: HttpRequest, circle_id: int) -> HttpResponse:
    user, circle = user_of(request), own_circle(request, circle_id)
    sent = posted(request)
    form = NameForm(sent, initial={"name": circle.name})
    if form.is_valid():
        with refusals_as_messages(request):
            membership.rename(circle_id, user, form.cleaned_data["name"])
            messages.success(request, _("The circle has its new name."))
        return redirect(_members_url(circle_id))
    in_charge = circle.owner_id == user.pk
    # The owner sees everyone, or a block would shield a member from being removed.
    members = circle.memberships.all() if in_charge else Board(circle, user.pk).memberships
    context = {
        "circle": circle,
        "form": form,
        "in_charge": in_charge,
        "members": [
            each.user for each in members.select_related("user").order_by("user__username")
        ],
    }
    if in_charge:
        context["link"] = absolute_url(request, reverse("circle_join", args=[circle.join_token]))
    return render(request, "circles/members.html", context)


@require_POST
@login_required
def remove(request: HttpRequest, circle_id: int, user_id: int) -> HttpResponse:
    return _act_on_member(
        request,
        circle_id,
        user_id,
        membership.remove,
        question=_("Remove %(name)s from the circle?"),
        consequence=_(
            "They leave its tables and records. The link is renewed, so that they cannot come back."
        ),
        answer=_("Yes, remove"),
        done=_("%(name)s is no longer in the circle, and its link is new."),
    )


@require_POST
@login_required
def hand_over(request: HttpRequest, circle_id: int, user_id: int) -> HttpResponse:
    return _act_on_member(
        request,
        circle_id,
        user_id,
        membership.hand_over,
        question=_("Hand the circle over to %(name)s?"),
        consequence=_("You stay a member, but only they can then invite, remove and rename."),
        answer=_("Yes, hand it over"),
        done=_("%(name)s is now in charge of the circle."),
    )


def _act_on_member(
    request: HttpRequest,
    circle_id: int,
    user_id: int,
    act: Callable[[int, User, int], None],
    *,
    question: str,
    consequence: str,
    answer: str,
    done: str,
) -> HttpResponse:
    user, circle, back = user_of(request), own_circle(request, circle_id), _members_url(circle_id)
    with refusals_as_messages(request):
        membership.check_owner(circle, user)
        name = {"name": membership.other_member(circle, user_id).user.username}
        if not is_confirmed(request):
            return ask_first(request, question % name, consequence, answer, back)
        act(circle_id, user, user_id)
        messages.success(request, done % name)
    return redirect(back)


@require_POST
@login_required
def renew_link(request: HttpRequest, circle_id: int) -> HttpResponse:
    user, circle, back = user_of(request), own_circle(request, circle_id), _members_url(circle_id)
    with refusals_as_messages(request):
        membership.check_owner(circle, user)
        if not is_confirmed(request):
            consequence = _("The link that you have sent will stop working. The members stay.")
            return ask_first(request, _("Renew the link?"), consequence, _("Yes, renew it"), back)
        membership.renew_link(circle_id, user)
        messages.success(request, _("The link is new. The old one no longer works."))
    return redirect(back)


@require_POST
@login_required
def leave(request: HttpRequest, circle_id: int) -> HttpResponse:
    user, circle = user_of(request), own_circle(request, circle_id)
    if not is_confirmed(request):
        if circle.memberships.count() == 1:
            consequence = _("You are its last member, so the circle and its tables go for good.")
        elif circle.owner_id == user.pk:
            consequence = _("The member who has been in it longest will be in charge.")
        else:
            consequence = _("You leave its tables and records until you join again.")
        question = _("Leave “%(circle)s”?") % {"circle": circle.name}
        return ask_first(request, question, consequence, _("Yes, leave"), _members_url(circle_id))
    with refusals_as_messages(request):
        membership.leave(circle_id, user)
        messages.success(request, _("You have left “%(circle)s”.") % {"circle": circle.name})
    return redirect("circles")
