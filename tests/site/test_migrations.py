"""The release before must keep running on the tables that this one has migrated.

The SQL is PostgreSQL's, on which processes are upgraded one at a time. Where it cannot keep
running, the changelog must ask for a stop.
"""

import pytest
from django.db import connection, migrations, models
from django.db.migrations.loader import MigrationLoader
from django_migration_linter.sql_analyser import PostgresqlAnalyser, analyse_sql_statements

from tests.support import ROOT, release

pytestmark = [pytest.mark.django_db, pytest.mark.postgres_only]

# Release 1.1 reads these tables for its dailies, and whenever it deletes a game or an account.
NEEDS_A_STOP = [
    f"games.0025_dailies_become_contests: Delete model {name}: ['DROP_TABLE']"
    for name in ("DailyAttempt", "QuickDailyAttempt", "Daily", "QuickDaily")
]


def faults_of(operation, app, state):
    """Also moves `state` on. One operation at a time, or one column's default excuses another."""
    migration = migrations.Migration("alone", app)
    migration.operations = [operation]
    with connection.schema_editor(collect_sql=True, atomic=False) as editor:
        migration.apply(state, editor, collect_sql=True)
    errors, _, _ = analyse_sql_statements(PostgresqlAnalyser, editor.collected_sql, [])
    return [error.code for error in errors]


def lengthens_a_text(operation, app, state):
    if not isinstance(operation, migrations.AlterField):
        return False
    was = state.models[app, operation.model_name_lower].fields[operation.name]
    return (was.max_length or 0) < (
        operation.field.max_length or 0
    ) and was.null == operation.field.null


@pytest.fixture
def loader():
    return MigrationLoader(connection)


@pytest.fixture
def released(loader):
    ends = [loader.get_migration_by_prefix(*last) for last in release.MIGRATIONS.items()]
    return [(migration.app_label, migration.name) for migration in ends]


def test_every_migration_since_the_release_only_adds_or_needs_the_stop_that_is_announced(
    loader, released
):
    before = {key for end in released for key in loader.graph.forwards_plan(end)}
    old_models = set(loader.project_state(released).models)
    since = [
        key for key in loader.graph.nodes if key[0] in release.MIGRATIONS and key not in before
    ]
    faults = []
    for app, name in since:
        state = loader.project_state((app, name), at_end=False)
        for operation in loader.graph.nodes[app, name].operations:
            model = getattr(operation, "model_name", getattr(operation, "name", "")).lower()
            is_new_table = model and (app, model) not in old_models
            is_harmless = is_new_table or lengthens_a_text(operation, app, state)
            if (codes := faults_of(operation, app, state)) and not is_harmless:
                faults.append(f"{app}.{name}: {operation.describe()}: {codes}")
    assert since
    assert faults == NEEDS_A_STOP
    assert bool(faults) == release.NEEDS_A_STOP
    assert "Stop every process before you upgrade" in (ROOT / "CHANGELOG.md").read_text()


@pytest.mark.parametrize(
    ("operation", "codes"),
    [
        (migrations.AddField("game", "extra", models.IntegerField(db_default=0)), []),
        (migrations.AddField("game", "extra", models.IntegerField(default=0)), ["NOT_NULL"]),
        (migrations.RemoveField("game", "version"), ["DROP_COLUMN"]),
        (migrations.RenameField("game", "version", "moves_made"), ["RENAME_COLUMN"]),
    ],
)
def test_the_linter_tells_what_would_break_the_release(loader, operation, codes):
    assert faults_of(operation, "games", loader.project_state()) == codes
