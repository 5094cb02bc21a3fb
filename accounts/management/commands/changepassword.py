from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.backends import find_user


class Command(changepassword.Command):
    help = "Change the password of a user, named as at log-in: in any letter case, or by address."

    def handle(self, *args: Any, **options: Any) -> Any:
        user = find_user(options["username"] or "")
        named = {"username": user.username} if user else {}
        changed = super().handle(*args, **options | named)
        if user:  # or the new password would be read as a temporary one, and expire
            user.temporary_password_expires_at = None
            user.requested_email = ""
            user.save(update_fields=["temporary_password_expires_at", "requested_email"])
        return changed
