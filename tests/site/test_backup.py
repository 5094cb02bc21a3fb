import json
import subprocess

import pytest

from tests.support.site import Site
from tests.support.visitor import Visitor

SAMPLE = """
    from django.utils import timezone
    from circles import membership
    from credits import ledger
    from games.casual.pad import start_pad
    from games.casual.visitor import Visitor
    from games.events import hosting, players, rounds
    from games.contests import challenges, daily
    from games.play.stores.database import GameStore
    from games.rules.design import Bonus
    from games.rules.sheets import DESIGNS
    from games.sheets import keeping
    from msgspec.structs import replace
    from games.table import Mode, Seat, Viewer
    from games.table.catalogue import CATALOGUE
    from tests.casual.steps import play_out
    from tests.games.playing import ROLL, finish_yams, keep, load, new_game, play
    from tests.support.users import make_user

    alice, bob = make_user("ALICE", name="Alice 美咲 🎲"), make_user("BOB", credits=3)
    alice.user_permissions.add(Permission.objects.get(codename="view_game"))
    membership.join(membership.create(alice, "Les Pop").join_token, bob)
    finish_yams(new_game(alice, "BOB"), alice, bob)
    assert RatingChange.objects.exists()
    ours = keeping.keep(alice, replace(DESIGNS["junior"], bonus=Bonus(9, 9), name="À nous 🎲"))
    keeping.share(ours.pk)
    membership.choose_sheet(Circle.objects.get().pk, alice, ours.design)
    finish_yams(new_game(alice, "BOB", sheet=ours.design), alice, bob)
    assert PlayedSheet.objects.exists() and CircleSheet.objects.exists()
    half_played = new_game(bob, "ALICE", "Zoë")
    play(half_played, bob, ROLL, keep(0, 3))
    text = '"Ça va?" \\\\ 🍋'
    Message.objects.create(game_id=half_played, number=1, author=bob, key="k", text=text)
    Purchase.objects.create(user=bob, credits=20, cents=499, currency="EUR", sandbox=False)
    ledger.adjust(bob, -2, "Into the red")
    ledger.adjust(alice, 1, "The highest ids are given to rows that are then deleted")
    Screen.objects.create(game_id=half_played)
    pad = start_pad(Visitor(bob, ""), CATALOGUE["lemon"], [Seat("Zoë")])
    play(pad.pk, bob, {"move": "write", "seat": 0, "box": "pair", "points": 12}, mode=Mode.SOLO)
    event = hosting.create(make_user("CLEO"), CATALOGUE["junior"], rounds=2, minutes=5)
    for name in "Gran", "Zoë":
        players.join(event.pk, hosting.code_of(event.pk), name, None, browser=name)
    rounds.start(event)
    rounds.sit_down(event.players.first())
    daily.start_attempt(Visitor(None, "phone"), "quick")
    ended = play_out(load(Game.objects.latest("pk").pk))
    challenges.make(Visitor(None, "phone"), "Zoë", GameStore(ended.id), ended, Viewer(Mode.SOLO))
    assert TotalCount.objects.exists() and Sitting.objects.count() == 3
    Game.objects.get(pk=new_game(alice, "Guest")).delete()
"""
EVERY_ROW = """
    import json
    from django.apps import apps
    from django.db import connection

    tables = {
        model._meta.db_table: sorted(
            json.dumps(row, default=repr, sort_keys=True) for row in model.objects.values()
        )
        for model in apps.get_models(include_auto_created=True)
    }
    assert {*tables, "django_migrations"} == set(connection.introspection.table_names())
    print(json.dumps(tables))
"""


def every_row(site):
    return json.loads(site.shell(EVERY_ROW))


@pytest.fixture(scope="module")
def original(prepare):
    site = prepare(Site(SECRET_KEY=""))
    site.shell(SAMPLE)
    site.alices_session = site.session_key("ALICE")
    site.backup = site.folder / "site.backup"
    site.run("backup", site.backup)
    yield site
    site.close()


def assert_plays_on(site, original):
    with pytest.raises(RuntimeError, match="append-only"):
        site.shell("LedgerEntry.objects.update(amount=1000)")
    next_game = site.shell("""
        from tests.games.playing import ROLL, new_game, play
        play(3, User.objects.get(username="BOB"), ROLL)
        print(new_game(User.objects.get(username="ALICE"), "BOB"))
    """)
    assert next_game == "9"
    visitor = Visitor(site.start().url)
    visitor.cookies["sessionid"] = original.alices_session
    assert visitor.open("/games/3/local/").having("data-version", "3")


def test_a_restored_site_has_every_row_and_plays_on(original, new_site):
    restored = new_site()
    restored.run("restore", original.backup)
    rows = every_row(original)
    assert len(rows["games_move"]) > 200
    assert len(rows["credits_ledgerentry"]) == 10
    assert every_row(restored) == rows
    assert original.backup.stat().st_mode & 0o777 == 0o600
    assert_plays_on(restored, original)


def test_a_site_moves_to_postgresql_and_back_with_every_row(
    original, new_site, prepare, postgres_url
):
    moved = prepare(new_site(DATABASE_URL=postgres_url))
    moved.run("restore", original.backup)
    assert every_row(moved) == every_row(original)

    back = prepare(new_site())
    piped = subprocess.check_output([*moved.program, "backup", "-"], env=moved.env)
    subprocess.run([*back.program, "restore", "-"], input=piped, env=back.env, check=True)
    assert every_row(back) == every_row(original)
    assert_plays_on(moved, original)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_is_of_one_instant_and_holds_up_no_writer(
    request, original, new_site, prepare, database
):
    on_postgres = database == "postgresql"
    site = new_site(DATABASE_URL=request.getfixturevalue("postgres_url") if on_postgres else "")
    prepare(site).run("restore", original.backup)
    printed = site.shell("""
        import io
        from concurrent.futures import ThreadPoolExecutor
        from unittest import mock
        from tests.support.users import make_user
        from yams_site.backups import tables, writing

        def after_a_sign_up(migrations, real=tables.tables_after):
            ThreadPoolExecutor().submit(make_user, "LATECOMER").result()
            return real(migrations)

        with mock.patch.object(tables, "tables_after", after_a_sign_up):
            counts = writing.write_backup(io.BytesIO())
        print(counts["accounts_user"], counts["credits_ledgerentry"], User.objects.count())
    """)
    assert printed == "3 10 4"


@pytest.mark.slow
def test_nothing_is_overwritten(original):
    assert "already has users" in original.run("restore", original.backup, check=False).stderr
    assert "exists already" in original.run("backup", original.backup, check=False).stderr


def test_a_backup_of_the_wrong_folder_is_refused(new_site):
    site = new_site()
    assert "is empty" in site.run("backup", "empty.backup", check=False).stderr
    assert not (site.folder / "empty.backup").exists()


def test_a_backup_cut_short_restores_nothing(original, new_site, prepare):
    site = prepare(new_site())
    (site.folder / "short.backup").write_bytes(original.backup.read_bytes()[:-20])
    assert "damaged" in site.run("restore", "short.backup", check=False).stderr
    assert site.shell("print(User.objects.count(), Move.objects.count())") == "0 0"
