"""A user's circles, and the two ways to another: making it, and following its link."""

from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from circles import membership
from circles.forms import NameForm
from games.rules.errors import Refusal
from games.table.refusals import explain
from games.views.access import user_of
from games.views.asking import notice


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def my_circles(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), NameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect("circle_members", membership.create(user, form.cleaned_data["name"]).pk)
        except Refusal as refusal:
            form.add_error("name", explain(refusal))
    circles = membership.circles_of(user).annotate(size=Count("memberships")).order_by("name")
    return render(request, "circles/list.html", {"circles": circles, "form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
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
