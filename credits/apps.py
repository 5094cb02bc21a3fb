from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class CreditsConfig(AppConfig):
    name = "credits"
    verbose_name = _("Credits")

    def ready(self) -> None:
        from accounts import signals
        from credits import export, triggers, welcome
        from credits.checks import check_paypal_is_live, check_paypal_settings

        post_migrate.connect(triggers.install, sender=self)
        signals.account_verified.connect(welcome.give_welcome_credits)
        signals.address_changed.connect(welcome.remember_address)
        # The money records name nobody, so they outlive the account as they are.
        signals.account_erasing.connect(welcome.remember_address)
        signals.data_requested.connect(export.money_records)
        checks.register(check_paypal_settings, "paypal")
        checks.register(check_paypal_is_live, "paypal", deploy=True)
