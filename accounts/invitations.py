"""Who may sign up: anyone, people with an invitation, or nobody."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.mail import mail_stays_here
from accounts.models import UNVERIFIED, Invitation

SESSION_KEY = "invitation"


def sign_up_is_open() -> bool:
    return bool(settings.SIGN_UP == "open")


def may_try(request: HttpRequest) -> bool:
    """Whether pages offer this visitor to sign up. The form looks closer."""
    if settings.SIGN_UP == "invite":
        return SESSION_KEY in getattr(request, "session", ())
    return sign_up_is_open()


def sign_up_context(request: HttpRequest) -> dict[str, object]:
    return {"can_sign_up": lambda: may_try(request), "local_mail": mail_stays_here()}


def invitation_of(request: HttpRequest) -> Invitation | None:
    """The one that admits this visitor, or None if none is needed; otherwise a ValidationError."""
    if sign_up_is_open():
        return None
    if settings.SIGN_UP == "closed":
        raise ValidationError(
            _("This site takes no sign-ups. Ask whoever runs it to add you as a member.")
        )
    if SESSION_KEY not in request.session:
        raise ValidationError(
            _("Signing up here takes an invitation. Ask whoever runs this site for a link.")
        )
    invitation = Invitation.objects.filter(token=request.session[SESSION_KEY]).first()
    if invitation is None:
        raise ValidationError(
            _("This invitation is unknown. Was the whole link copied? If so, ask for another.")
        )
    if invitation.revoked_at:
        raise ValidationError(_("This invitation has been withdrawn. Ask for another."))
    if invitation.has_ended:
        raise ValidationError(_("This invitation has expired. Ask for another."))
    return invitation


def vouches(invitation: Invitation | None) -> bool:
    """Where no mail can prove an address, the invitation is proof enough."""
    return invitation is not None and mail_stays_here()


def check_place(invitation: Invitation, own_sign_up: int | None) -> None:
    """Refuse one person too many. To rely on it, hold the invitation's lock."""
    if invitation.uses(apart_from=own_sign_up) < invitation.most_uses:
        return
    if invitation.users.filter(UNVERIFIED, temporary_password_expires_at__gt=timezone.now()):
        raise ValidationError(
            _(
                "This invitation has been used up, by a sign-up that is not finished. If it is "
                "yours, go on in the browser where you began. Otherwise, ask for another."
            )
        )
    raise ValidationError(_("This invitation has been used up. Ask for another."))
