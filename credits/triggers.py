"""The triggers with which the database refuses to change or delete a ledger entry.

They are installed after every `migrate` rather than by one migration, because SQLite drops a
table's triggers whenever a later migration rebuilds it.
"""

from django.db import connections, transaction

TABLE = "credits_ledgerentry"
REFUSAL = "the ledger is append-only"

_SQLITE_REFUSE = f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
_POSTGRES_REFUSE = "EXECUTE FUNCTION ledger_refuse()"
_POSTGRES_FUNCTION = f"""
    CREATE OR REPLACE FUNCTION ledger_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF TG_OP = 'TRUNCATE' AND NOT EXISTS (SELECT FROM {TABLE}) THEN RETURN NULL; END IF;
        RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}';
    END $$"""
_TRIGGERS = {
    "sqlite": {
        "ledger_no_update": f"BEFORE UPDATE ON {TABLE} {_SQLITE_REFUSE}",
        "ledger_no_delete": f"BEFORE DELETE ON {TABLE} {_SQLITE_REFUSE}",
        # INSERT OR REPLACE removes the rows in its way without firing delete triggers.
        "ledger_no_replace": f"""BEFORE INSERT ON {TABLE} WHEN EXISTS (
            SELECT 1 FROM {TABLE} WHERE id = NEW.id
            UNION ALL SELECT 1 FROM {TABLE} WHERE user_id = NEW.user_id AND number = NEW.number
            UNION ALL SELECT 1 FROM {TABLE} WHERE game_id = NEW.game_id AND kind = NEW.kind
            UNION ALL SELECT 1 FROM {TABLE}
                WHERE NEW.kind = 'welcome' AND kind = 'welcome' AND user_id = NEW.user_id
            UNION ALL SELECT 1 FROM {TABLE}
                WHERE NEW.kind = 'purchase' AND kind = 'purchase' AND capture_id = NEW.capture_id
            UNION ALL SELECT 1 FROM {TABLE}
                WHERE NEW.kind = 'purchase' AND kind = 'purchase' AND purchase_id = NEW.purchase_id
        ) {_SQLITE_REFUSE}""",
    },
    "postgresql": {
        "ledger_no_update": f"BEFORE UPDATE ON {TABLE} FOR EACH ROW {_POSTGRES_REFUSE}",
        "ledger_no_delete": f"BEFORE DELETE ON {TABLE} FOR EACH ROW {_POSTGRES_REFUSE}",
        "ledger_no_truncate": f"BEFORE TRUNCATE ON {TABLE} {_POSTGRES_REFUSE}",
    },
}
_INSTALLED = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = %s",
    "postgresql": "SELECT tgname FROM pg_trigger WHERE tgrelid = to_regclass(%s)",
}


def missing(using: str = "default") -> list[str]:
    connection = connections[using]
    with connection.cursor() as cursor:
        cursor.execute(_INSTALLED[connection.vendor], [TABLE])
        installed = {name for (name,) in cursor.fetchall()}
    return [name for name in _TRIGGERS[connection.vendor] if name not in installed]


def install(using: str = "default", **signal_arguments: object) -> None:
    connection = connections[using]
    if TABLE not in connection.introspection.table_names() or not missing(using):
        return
    with transaction.atomic(using), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Two servers may start at once.
            cursor.execute(f"LOCK TABLE {TABLE}")
            cursor.execute(_POSTGRES_FUNCTION)
        for name in missing(using):
            cursor.execute(f"CREATE TRIGGER {name} {_TRIGGERS[connection.vendor][name]}")


def remove(using: str = "default") -> None:
    connection = connections[using]
    table = f" ON {TABLE}" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in _TRIGGERS[connection.vendor]:
            cursor.execute(f"DROP TRIGGER IF EXISTS {name}{table}")
