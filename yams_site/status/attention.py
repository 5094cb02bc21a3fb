"""What needs a person, as far as this admin has the right to see it."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.template.defaultfilters import filesizeformat
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import address_changes, signups
from accounts.mail import mail_stays_here
from accounts.mail_tally import mail_health
from accounts.models import User
from accounts.second_factor import has_second_factor
from chat.models import Report
from credits import attention, prices
from credits.models import Purchase
from credits.templatetags.credits import in_utc
from yams_site.status import services
from yams_site.status.findings import Finding, Level

MOST_LISTED = 10
LOW_DISK_BYTES = 500 * 1024**2


def findings(admin: User) -> Iterator[Finding]:
    if admin.is_superuser:
        yield from _low_disks()
    if admin.has_perm("credits.view_purchase") or admin.has_perm("credits.change_purchase"):
        yield from _payments()
    if admin.has_perm("chat.view_report") or admin.has_perm("chat.change_report"):
        yield from _reports()
    if mail_stays_here() or mail_health().failing:
        yield from _people_without_mail(admin)
    if admin.is_superuser:
        yield from _failed_mail()


def second_factor(admin: User) -> Finding:
    title, url = _("Your second factor"), reverse("mfa_index")
    if has_second_factor(admin):
        return Finding("good", title, _("It is on."), url)
    text = _("You have none. With one, your password alone no longer opens the admin.")
    return Finding("warning", title, text, url)


def _low_disks() -> Iterator[Finding]:
    for name, free in services.free_bytes().items():
        if free < LOW_DISK_BYTES:
            facts = {"size": filesizeformat(free), "folder": services.folders()[name]}
            text = _("Only %(size)s is free for %(folder)s.") % facts
            yield Finding("bad", _("The disk is nearly full"), text)


def _payments() -> Iterator[Finding]:
    kinds: list[tuple[Level, str, QuerySet[Purchase]]] = [
        ("bad", _("%(price)s from %(name)s needs a refund"), attention.to_refund()),
        ("warning", _("%(price)s from %(name)s is waiting"), attention.pending()),
    ]
    for level, title, purchases in kinds:
        for purchase in purchases.select_related("user").order_by("pk")[:MOST_LISTED]:
            price = prices.written(purchase.price, purchase.currency)
            yield Finding(
                level,
                title % {"price": price, "name": purchase.user},
                f"{in_utc(purchase.created_at)}. {attention.advice(purchase)}",
                reverse("admin:credits_purchase_change", args=[purchase.pk]),
            )
        if (more := purchases.count() - MOST_LISTED) > 0:
            title = _("More such payments: %(count)d") % {"count": more}
            yield Finding(level, title, url=reverse("admin:credits_purchase_changelist"))


def _reports() -> Iterator[Finding]:
    if count := Report.objects.filter(handled=False).count():
        title = ngettext("%(count)d report to read", "%(count)d reports to read", count)
        url = reverse("admin:chat_report_changelist") + "?handled__exact=0"
        yield Finding("warning", title % {"count": count}, url=url)


def _people_without_mail(admin: User) -> Iterator[Finding]:
    if admin.has_perm("accounts.change_user"):
        waiting = signups.waiting()
        for user in waiting[:MOST_LISTED]:
            yield Finding(
                "warning",
                _("%(name)s has signed up, and has no password yet") % {"name": user},
                _("No email reaches them. Open this for a password link to give them."),
                reverse("admin:accounts_user_password_link", args=[user.pk]),
            )
        if (more := waiting.count() - MOST_LISTED) > 0:
            title = _("More such people: %(count)d") % {"count": more}
            yield Finding("warning", title, url=reverse("admin:accounts_user_changelist"))
    if admin.is_superuser:
        for user in address_changes.waiting()[:MOST_LISTED]:
            yield Finding(
                "warning",
                _("%(name)s asks for a new address") % {"name": user},
                _("No email reaches them. Open this to confirm it for them."),
                reverse("account_confirm_email", args=[address_changes.key_for(user)]),
            )


def _failed_mail() -> Iterator[Finding]:
    health = mail_health()
    if (count := health.recent_failures) and health.last_failed_at:
        title = ngettext(
            "%(count)d mail failed in the last 7 days",
            "%(count)d mails failed in the last 7 days",
            count,
        )
        text = f"{in_utc(health.last_failed_at)}. {health.last_cause}"
        yield Finding("bad" if health.failing else "warning", title % {"count": count}, text)
