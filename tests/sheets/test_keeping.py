import io
import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from games import limits
from games.models import Game, KeptSheet, PlayedSheet
from games.rules.design import Column, Fill, Needs, Row
from games.rules.design_json import write_design
from games.sheets import keeping
from games.table.refusals import NotAllowed
from tests.games.playing import at_once, client_of, new_game
from tests.games.test_personal_data import delete_account
from tests.sheets.steps import Tab, kept_by, latest_game, play_through, sheets_of, short_sheet

pytestmark = pytest.mark.django_db


def link_to(user, key):
    tab = Tab(client_of(user), f"/sheets/{key}/").press("Make a link")
    return tab.page.having("data-link")[0]["value"].removeprefix("http://testserver")


def test_changing_or_deleting_a_sheet_changes_no_game(ana):
    key = kept_by(ana)
    client_of(ana).post("/games/", {"game": key, "players": "Zoë"})
    tab = Tab(client_of(ana), f"/sheets/{key}/edit/").press("keep", {"bonus-points": "99"})
    assert sheets_of(ana) == [short_sheet(points=99)]
    assert "Delete “Gran’s”?" in tab.press("Delete the sheet").words
    assert sheets_of(ana) != []
    tab.press("yes")
    assert sheets_of(ana) == []
    assert latest_game().design == short_sheet()
    assert "Gran’s" in tab.open(f"/games/{latest_game().pk}/").words


def test_a_sheet_can_be_kept_beside_the_one_that_it_started_from(ana):
    tab = Tab(client_of(ana), f"/sheets/{kept_by(ana)}/edit/")
    tab.press("update", {"bonus-points": "99"}).press("keep-new")
    assert sheets_of(ana) == [short_sheet(), short_sheet("Gran’s 2", 99)]


def test_a_name_that_is_taken_is_a_fault_beside_the_name(ana):
    kept_by(ana)
    for key in ("french", kept_by(ana, short_sheet("Other"))):
        tab = Tab(client_of(ana), f"/sheets/{key}/edit/").press("keep", {"sheet-name": "GRAN’S"})
        assert "You already have a sheet called “GRAN’S”" in tab.faults["sheet-name"]
    assert len(sheets_of(ana)) == 2


def test_a_user_keeps_fifty_sheets_and_loses_no_work_on_the_next(ana):
    for points in range(1, 51):
        keeping.keep(ana, short_sheet("", points))
    tab = Tab(client_of(ana), "/sheets/french/edit/").press("keep", {"sheet-name": "One more"})
    assert "as many sheets as one can (50)" in tab.words
    assert [design.name for design in sheets_of(ana)[48:]] == ["Our rules 49", "Our rules 50"]
    assert tab.open("/sheets/").follow("Carry on").value("sheet-name") == "One more"


@pytest.mark.postgres_too
@pytest.mark.django_db(transaction=True)
def test_taps_at_once_keep_one_sheet_and_pass_no_limit(ana, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_SHEETS", 2)
    assert len({*at_once(*[lambda: keeping.keep(ana, short_sheet()).pk] * 4)}) == 1
    answers = at_once(*(lambda n=name: keeping.keep(ana, short_sheet(n)) for name in "abcd"))
    assert sum(isinstance(answer, NotAllowed) for answer in answers) == 3


def test_a_sheet_is_its_owners_alone_until_it_is_shared(ana, bob, client):
    key = kept_by(ana)
    assert Tab(client, f"/sheets/{key}/").path == "/accounts/login/"
    for page in ("", "edit/"):
        assert client_of(bob).get(f"/sheets/{key}/{page}").status_code == 404
    for button in ("copy", "link", "delete"):
        fields = {"on": "yes", "confirmed": "yes"}
        assert client_of(bob).post(f"/sheets/{key}/{button}/", fields).status_code == 404
    client_of(bob).post(f"/sheets/{key}/edit/", {"do": "keep", "jokers-removed": "yes"})
    assert "no longer shared" in client_of(bob).post("/games/", {"game": key, "players": "Z"}).text
    assert (sheets_of(ana), KeptSheet.objects.get(owner=ana).token) == ([short_sheet()], "")


def test_anyone_with_the_link_uses_the_sheet_on_the_pad_or_copies_it(ana, bob, client):
    link = link_to(ana, kept_by(ana))
    tab = Tab(client, link)
    assert "ana" not in tab.words.lower().split()
    tab.follow("Score pad").press("Start", {"players": ["Zoë"]})
    assert (latest_game().design, latest_game().real_dice) == (short_sheet(), True)
    kept_by(bob, short_sheet(points=5))
    Tab(client_of(bob), link).press("Save it in my sheets")
    assert sheets_of(bob)[1] == short_sheet("Gran’s 2")
    Tab(client_of(bob), f"{link}edit/").press("keep", {"bonus-at": "30"})
    assert sheets_of(ana) == [short_sheet()]
    for button in ("link", "delete"):
        assert client_of(bob).post(f"{link}{button}/", {"confirmed": "yes"}).status_code == 404


def test_a_link_can_be_withdrawn_and_never_works_again(ana, client):
    key = kept_by(ana)
    link = link_to(ana, key)
    begun = Tab(client, f"{link}edit/").press("update", {"bonus-at": "30"})
    Tab(client_of(ana), f"/sheets/{key}/").press("Revoke the link")
    assert link_to(ana, key) != link
    token = link.split("/")[2]
    for path in (link, f"/house/new/?game={token}"):
        assert "no longer shared" in client.get(path).text
    assert begun.press("try").path == "/house/"


def test_the_link_of_a_deactivated_user_leads_nowhere(ana, client):
    link = link_to(ana, kept_by(ana))
    User.objects.filter(pk=ana.pk).update(is_active=False)
    assert client.get(link).status_code == 404


def test_only_those_at_a_game_can_start_from_its_sheet(ana, bob, cleo, client):
    game = new_game(ana, bob, sheet=short_sheet())
    Tab(client_of(bob), f"/games/{game}/").follow("Save or change").press("Save it in my sheets")
    assert sheets_of(bob) == [short_sheet()]
    for stranger in (client, client_of(cleo)):
        assert stranger.get(f"/sheets/game-{game}/").status_code == 404


def test_names_stay_text_on_every_page(ana, bob, family):
    name = '<i id="x">%s{0}'
    columns, rows = (Column("a", Fill.ANY, name=name),), (Row("r", Needs.ANY, name=name),)
    design = replace(short_sheet(name), columns=columns, rows=rows)
    key, table = kept_by(ana, design), play_through(design, ana, bob)
    client = client_of(ana)
    told = client.post(f"/circles/{family.pk}/sheet/", {"game": key}, follow=True)
    paths = ["/sheets/", f"/sheets/{key}/", f"/sheets/{key}/edit/", link_to(ana, key), "/games/"]
    paths += ["/profile/", f"/circles/{family.pk}/sheet/", f"/house/new/?game={key}", table.url]
    for page in (told, *(client.get(path, follow=True) for path in paths)):
        assert "&lt;i id=" in page.text, page.wsgi_request.path
        assert "<i id=" not in page.text, page.wsgi_request.path


def test_the_download_has_a_users_sheets_and_deleting_the_account_erases_them(ana, bob, client):
    link = link_to(ana, kept_by(ana))
    table, alone = play_through(short_sheet(), ana, bob), new_game(ana, "Zoë", sheet=short_sheet())
    data = json.loads(client_of(ana).get("/profile/data.json").content)
    sheet = write_design(short_sheet())
    assert [(each["sheet"], each["shared"]) for each in data["sheets"]] == [(sheet, True)]
    assert data["sheets_played"][0]["kind"] == data["results"][0]["kind"] == table.rules.kind
    assert data["games"][0]["sheet"] == sheet
    delete_account(ana)
    assert client.get(link).status_code == 404
    assert not KeptSheet.objects.exists()
    assert PlayedSheet.objects.get().user == bob
    assert Game.objects.get(pk=table.id).design == short_sheet()
    assert Game.objects.get(pk=alone).design == short_sheet("")
    with pytest.raises(NotAllowed):
        keeping.keep(ana, short_sheet())


def test_a_sheet_that_nobody_came_for_is_cleared(ana):
    kept_by(ana), keeping.set_aside(short_sheet("Old"))
    KeptSheet.objects.update(changed_at=timezone.now() - timedelta(days=31))
    keeping.set_aside(short_sheet("New"))
    call_command("tidy_games", stdout=io.StringIO())
    assert sorted(map(str, KeptSheet.objects.all())) == ["Gran’s", "New"]


def test_an_admin_reads_a_sheet_and_revokes_its_link_without_seeing_it(ana, make_user):
    link, game = link_to(ana, kept_by(ana)), new_game(ana, "Zoë", sheet=short_sheet())
    admin, kept = (
        client_of(make_user("BOSS", is_staff=True, is_superuser=True)),
        KeptSheet.objects.get(),
    )
    sheets = "/admin/games/keptsheet/"
    for path in (sheets, f"{sheets}{kept.pk}/change/", f"/admin/games/game/{game}/change/"):
        page = admin.get(path).text
        assert "Gran’s" in page
        assert kept.token not in page
    assert admin.get(f"{sheets}?token__startswith=a").status_code == 400
    charts = {chart.title: chart.total for chart in admin.get("/admin/").context["charts"]}
    assert charts["Games by house rules"] == "1"
    admin.post(sheets, {"action": "withdraw_links", "_selected_action": kept.pk})
    assert admin.get(link).status_code == 404
