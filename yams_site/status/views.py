from typing import cast

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.mail import mail_stays_here, send_mail_to_address
from accounts.mail_tally import mail_health
from accounts.models import User
from credits.paypal import config
from credits.paypal.transport import PayPalError, api
from yams_site import set_up
from yams_site.status import activity, attention, services
from yams_site.status.findings import Finding
from yams_site.version import VERSION


def status_context(request: HttpRequest) -> dict[str, object]:
    user = cast(User, request.user)
    charts = [activity.games(), activity.house_games(), activity.sign_ups()]
    if user.has_perm("credits.view_purchase"):
        charts += activity.revenue()
    health = []
    if user.is_superuser:
        faults = set_up.faults_shown_by(request)
        health += [Finding("warning", _("Proxy"), _(fault)) for fault in faults]
        health += [services.database(), services.redis_server(), services.mail()]
        health += [] if settings.FREE_PLAY else [services.paypal()]
        health += [services.backup(), *services.backup_risks()]
    return {
        "title": _("Status"),
        "now": activity.presence(),
        "charts": charts,
        "attention": list(attention.findings(user)),
        "health": [*health, attention.second_factor(user)],
        "checks": services.deployment_checks() if user.is_superuser else None,
        "is_public": bool(settings.SITE_URL),
        "version": VERSION,
    }


def send_test_mail(request: HttpRequest) -> HttpResponse:
    user = _superuser(request)
    address = user.email or settings.OPERATOR_EMAIL
    facts = {"address": address, "folder": settings.DATA_DIR / "mail"}
    if not address:
        messages.error(request, _("Your account has no email address to send it to."))
    elif not send_mail_to_address(address, "admin/mail/test", {}):
        cause = {"cause": mail_health().last_cause}
        messages.error(request, _("The test mail failed: %(cause)s") % cause)
    elif mail_stays_here():
        text = _("No mail server is set, so the mail to %(address)s was saved in %(folder)s.")
        messages.warning(request, text % facts)
    else:
        messages.success(request, _("A test mail is on its way to %(address)s.") % facts)
    return redirect("admin:index")


def ask_paypal(request: HttpRequest) -> HttpResponse:
    _superuser(request)
    if config.is_configured():
        try:
            api().log_in_afresh()
        except PayPalError as error:
            messages.error(request, _("PayPal gave no answer: %(cause)s") % {"cause": error})
        else:
            messages.success(request, _("PayPal answers, and accepts the credentials."))
    return redirect("admin:index")


def _superuser(request: HttpRequest) -> User:
    user = cast(User, request.user)
    if not user.is_superuser:
        raise PermissionDenied
    return user
