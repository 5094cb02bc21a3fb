from typing import Any

from allauth.account import admin as allauth_admin
from allauth.mfa import admin as mfa_admin
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin_actions import naming
from accounts.admin_base import CarefulAdmin
from accounts.forms import LimitedAdminLoginForm
from accounts.invitation_admin import InvitationAdmin
from accounts.member_admin import MemberAdmin
from accounts.models import Invitation, User
from accounts.pacing import giving_way

admin.site.login_form = LimitedAdminLoginForm
# Addresses live on the user, so allauth's table of them stays empty.
admin.site.unregister(allauth_admin.EmailAddress)
# It would show one admin the secrets of another's second factor.
admin.site.unregister(mfa_admin.Authenticator)
admin.site.register(Invitation, InvitationAdmin)
admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(CarefulAdmin[Group], auth_admin.GroupAdmin):
    pass


@admin.register(User)
class UserAdmin(MemberAdmin):
    list_display = ["username", "name", "email", "is_active", "verified_at", "date_joined"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["username", "name", "email"]
    ordering = ["-pk"]
    actions = ["deactivate", "reactivate"]
    filter_horizontal = ["groups"]
    facts = ["language", "date_joined", "terms_accepted_at", "verified_at", "last_login"]
    powers = ["is_staff", "is_superuser", "groups"]
    fields = ["username", "email", "name", "is_active", *powers, *facts, "erased_at"]

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        fields = list(super().get_fields(request, obj))
        if obj and self.may_make_link(request, obj):
            fields.insert(fields.index("is_active"), "password_link")
        return fields

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fixed = ["username", "email", "password_link", *self.facts, "erased_at"]
        if obj == request.user:  # nobody locks themselves out
            return [*fixed, *self.powers, "is_active"]
        return fixed if request.user.is_superuser else [*fixed, *self.powers]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        if obj and (obj.erased_at or (obj.is_superuser and not request.user.is_superuser)):
            return False
        return super().has_change_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save(update_fields=set(form.changed_data) - {"groups"})

    @admin.action(description=_("Deactivate the selected users"), permissions=["change"])
    def deactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_active(request, users, active=False)

    @admin.action(description=_("Reactivate the selected users"), permissions=["change"])
    def reactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_active(request, users, active=True)

    def _set_active(self, request: HttpRequest, users: QuerySet[User], active: bool) -> None:
        changed = []
        for user in giving_way(list(users.filter(is_active=not active))):
            if user != request.user and self.has_change_permission(request, user):
                user.is_active = active
                user.save(update_fields=["is_active"])
                self.log_change(request, user, [{"changed": {"fields": ["is_active"]}}])
                changed.append(user)
        if not changed:
            return self.message_user(request, _("No account was changed."), messages.WARNING)
        done = _("Reactivated: %(names)s.") if active else _("Deactivated: %(names)s.")
        self.message_user(request, done % {"names": naming(changed)}, messages.SUCCESS)
