"""Letting people in from the admin, on a site that may have no mail."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import signups
from accounts.admin_base import CarefulAdmin
from accounts.links import password_link_path
from accounts.members import MemberForm, just_added, save_member
from accounts.models import User
from plumbing.addresses import absolute_url
from plumbing.pages import posted


def copy_box(request: HttpRequest, link_path: str) -> str:
    """A link to pass on, with a button that copies it. Pages that show it need CopyMedia."""
    return render_to_string("admin/accounts/_link.html", {"link": absolute_url(request, link_path)})


class CopyMedia:
    css = {"all": ["css/admin-link.css"]}
    js = ["js/admin-link.js"]


class MemberAdmin(CarefulAdmin[User]):
    Media = CopyMedia

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.password_link_view)
        link = path("<int:pk>/password-link/", view, name="accounts_user_password_link")
        return [link, *super().get_urls()]

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = MemberForm(posted(request))
        form["name"].label = _("Name")
        if form.is_valid():
            member = form.member()
            try:
                save_member(member)
            except ValidationError as error:
                if twin := just_added(member):  # a second click
                    return redirect("admin:accounts_user_password_link", twin.pk)
                form.add_error(None, error)
            else:
                self.log_addition(request, member, [{"added": {}}])
                return redirect("admin:accounts_user_password_link", member.pk)
        return self.page(request, "admin/accounts/add_member.html", _("Add a member"), form=form)

    def has_add_permission(self, request: HttpRequest) -> bool:
        # A member is no use without a password link, which takes the right to change users.
        return super().has_add_permission(request) and self.has_change_permission(request)

    def password_link_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        user = self.get_object(request, str(pk))
        if user is None:
            raise Http404
        if not self.may_make_link(request, user):
            raise PermissionDenied
        signups.prolong(User.objects.filter(pk=pk))  # or it would be cleared before its link ends
        self.log_change(request, user, _("Made a password link."))
        box = copy_box(request, password_link_path(user))
        return self.page(
            request, "admin/accounts/password_link.html", _("A password link"), member=user, box=box
        )

    def may_make_link(self, request: HttpRequest, user: User) -> bool:
        """Whoever holds the link has the account, so only a superuser gets one for staff."""
        outranks = request.user.is_superuser or not user.is_staff
        return user.is_active and outranks and self.has_change_permission(request, user)

    @admin.display(description=gettext_lazy("Password"))
    def password_link(self, user: User) -> str:
        url = reverse("admin:accounts_user_password_link", args=[user.pk])
        return format_html('<a href="{}">{}</a>', url, _("Make a link to choose a new password"))
