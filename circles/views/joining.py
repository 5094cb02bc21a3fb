"""A user's circles, and the two ways to another: making it, and following its link."""

from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from circles import membership
from circles.forms import NameForm
from games.rules.errors import Refusal
from games.table.refusals import explain
from games.views.access import user_of
from games.views.asking import notice
from plumbing.pages import fresh_form, posted


@fresh_form
@login_required
def my_circles(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), NameForm(posted(request))
    if form.is_valid():
        try:
            return redirect("circle_members", membership.create(user, form.cleaned_data["name"]).pk)
        except Refusal as refusal:
            form.add_error("name", explain(refusal))
    circles = membership.circles_of(user).annotate(size=Count("memberships")).order_by("name")
    return render(request, "circles/list.html", {"circles": circles, "form": form})


@fresh_form
def join(request: HttpRequest, token: str) -> HttpResponse:
    circle = membership.invitation(token, request.user.pk).first()
    if circle is None:
        text = _("This link is no longer valid. Ask for a new one.")
        return notice(request, _("You cannot join this circle"), text, status=404)
    if request.user.is_authenticated:
        if request.method == "POST":
            try:
                membership.join(token, user_of(request))
            except Refusal as refusal:
                return notice(request, _("You cannot join this circle"), explain(refusal), 409)
        if circle.memberships.filter(user=user_of(request)).exists():
            return redirect(circle)
    return render(request, "circles/join.html", {"circle": circle})
