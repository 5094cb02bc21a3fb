"""What needs a person, as far as this admin has the right to see it."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from django.db.models import Model, QuerySet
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
from credits import attention, chargebacks, gaps, prices
from credits.models import Purchase, StrayPayment
from credits.paypal import config
from credits.templatetags.credits import in_utc
from yams_site.status import services
from yams_site.status.findings import Finding, Level

MOST_LISTED = 10
LOW_DISK_BYTES = 500 * 1024**2

M = TypeVar("M", bound=Model)


def findings(admin: User) -> Iterator[Finding]:
    if admin.is_superuser:
        yield from _low_disks()
    if admin.has_perm("credits.view_purchase") or admin.has_perm("credits.change_purchase"):
        yield from _payments()
    if admin.has_perm("credits.change_straypayment"):
        yield from _unknown_payments()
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


def _listed(rows: QuerySet[M], finding: Callable[[M], Finding], more: str) -> Iterator[Finding]:
    """The first few, and a line for the rest."""
    found = [finding(row) for row in rows.order_by("pk")[:MOST_LISTED]]
    yield from found
    if (count := rows.count() - MOST_LISTED) > 0:
        url = reverse(f"admin:{rows.model._meta.label_lower.replace('.', '_')}_changelist")
        yield Finding(found[0].level, more % {"count": count}, url=url)


def _purchases(purchases: QuerySet[Purchase], level: Level, title: str) -> Iterator[Finding]:
    def finding(purchase: Purchase) -> Finding:
        facts = {"price": prices.written(purchase.price, purchase.currency), "name": purchase.user}
        text = f"{in_utc(purchase.created_at)}. {attention.advice(purchase)}"
        url = reverse("admin:credits_purchase_change", args=[purchase.pk])
        return Finding(level, title % facts, text, url)

    return _listed(purchases.select_related("user"), finding, _("More such payments: %(count)d"))


def _payments() -> Iterator[Finding]:
    title = _("%(price)s from %(name)s needs a refund")
    yield from _purchases(attention.to_refund(), "bad", title)
    title = _("%(price)s from %(name)s is waiting")
    yield from _purchases(attention.pending(), "warning", title)
    title = _("%(price)s from %(name)s was charged back")
    yield from _purchases(chargebacks.undecided(), "warning", title)


def _unknown_payments() -> Iterator[Finding]:
    def finding(stray: StrayPayment) -> Finding:
        title = _("A payment of %(price)s belongs to no purchase") % {"price": stray.amount}
        url = reverse("admin:credits_straypayment_change", args=[stray.pk])
        return Finding("bad", title, f"{stray}. {attention.STRAY}", url)

    strays = StrayPayment.objects.filter(handled=False)
    yield from _listed(strays, finding, _("More such payments: %(count)d"))
    if gap := gaps.unexplored().order_by("began_at").first():
        text = _(
            "The site was restored from a backup, and PayPal has not listed all that it missed. "
            "Look up each payment in your activity at PayPal since %(time)s."
        )
        url = reverse("admin:credits_straypayment_add") if config.is_configured() else ""
        since = {"time": in_utc(gap.began_at)}
        yield Finding("warning", _("Payments may be missing"), text % since, url)


def _reports() -> Iterator[Finding]:
    if count := Report.objects.filter(handled=False).count():
        title = ngettext("%(count)d report to read", "%(count)d reports to read", count)
        url = reverse("admin:chat_report_changelist") + "?handled__exact=0"
        yield Finding("warning", title % {"count": count}, url=url)


def _people_without_mail(admin: User) -> Iterator[Finding]:
    more = _("More such people: %(count)d")
    if admin.has_perm("accounts.change_user"):
        yield from _listed(signups.waiting(), _sign_up, more)
    if admin.is_superuser:
        yield from _listed(address_changes.waiting(), _new_address, more)


def _sign_up(user: User) -> Finding:
    return Finding(
        "warning",
        _("%(name)s has signed up, and has no password yet") % {"name": user},
        _("No email reaches them. Open this for a password link to give them."),
        reverse("admin:accounts_user_password_link", args=[user.pk]),
    )


def _new_address(user: User) -> Finding:
    return Finding(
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
