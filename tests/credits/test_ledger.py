import pytest
from django.core import serializers
from django.core.management import call_command
from django.db import IntegrityError, connection, models, transaction

from credits import ledger, triggers
from credits.models import LedgerEntry

pytestmark = pytest.mark.postgres_too


def refused(action):
    with pytest.raises(IntegrityError), transaction.atomic():
        action()


def sql(statement):
    return lambda: connection.cursor().execute(statement)


def test_a_game_costs_a_credit_for_each_seat_down_to_zero(make_user):
    ann, bob = make_user("ann", credits=5), make_user("bob", credits=5)
    ledger.charge_for_game(ann, 1, 3)
    with pytest.raises(ledger.TooFewCredits) as refusal:
        ledger.charge_for_game(ann, 2, 3)
    assert (refusal.value.needed, refusal.value.balance) == (3, 2)
    ledger.charge_for_game(ann, 2, 2)
    assert (ledger.balance(ann), ledger.balance(bob)) == (0, 5)


def test_a_game_is_charged_once_and_refunded_once(make_user):
    ann = make_user("ann")
    ledger.charge_for_game(ann, 7, 3)
    refused(lambda: ledger.charge_for_game(ann, 7, 3))
    ledger.refund_game(7)
    ledger.refund_game(7)
    assert ledger.balance(ann) == 50


def test_the_database_refuses_to_change_or_delete_an_entry(make_user):
    ann = make_user("ann")
    refused(sql("UPDATE credits_ledgerentry SET reason = 'another'"))
    refused(sql("DELETE FROM credits_ledgerentry"))
    if connection.vendor == "postgresql":
        sql("SET CONSTRAINTS ALL IMMEDIATE")()
        refused(sql("TRUNCATE credits_ledgerentry"))
    else:
        refused(sql("REPLACE INTO credits_ledgerentry SELECT * FROM credits_ledgerentry"))
    assert ledger.balance(ann) == 50


def test_the_database_refuses_a_second_credit_for_one_capture_or_purchase(make_user):
    ann = make_user("ann", credits=0)
    first, second = (
        ann.purchases.create(credits=20, cents=300, currency="USD", sandbox=False) for _ in "12"
    )

    def credit(number, purchase, capture_id):
        details = {"number": number, "purchase": purchase, "capture_id": capture_id}
        LedgerEntry.objects.create(user=ann, kind="purchase", amount=20, balance=20, **details)

    credit(1, first, "A")
    refused(lambda: credit(2, second, "A"))
    refused(lambda: credit(2, first, "B"))
    refused(lambda: credit(2, second, ""))
    refused(lambda: credit(1, second, "B"))
    credit(2, second, "B")


@pytest.mark.django_db(transaction=True)
def test_the_triggers_outlive_a_migration_that_rebuilds_the_table(make_user):
    make_user("ann")
    field = LedgerEntry._meta.get_field("reason")
    wider = models.CharField(max_length=201)
    wider.set_attributes_from_name("reason")
    with connection.schema_editor() as editor:
        editor.alter_field(LedgerEntry, field, wider)
        editor.alter_field(LedgerEntry, wider, field)
    assert bool(triggers.missing()) == (connection.vendor == "sqlite")
    call_command("migrate", verbosity=0)
    refused(sql("DELETE FROM credits_ledgerentry"))


@pytest.mark.django_db(transaction=True)
def test_a_ledger_can_be_flushed_and_inserted_again_in_any_order(make_user):
    ann = make_user("ann")
    ledger.charge_for_game(ann, 1, 2)
    dump = serializers.serialize("json", [ann, *LedgerEntry.objects.order_by("-pk")])
    call_command("flush", interactive=False, inhibit_post_migrate=True)
    assert (ledger.balance(ann), triggers.missing()) == (0, [])
    for row in serializers.deserialize("json", dump):
        row.save()
    assert ledger.balance(ann) == 48
