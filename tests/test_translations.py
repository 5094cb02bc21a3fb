"""The catalogues are whole, and pages and tables are right in every language."""

import json
import re
import runpy
from html.parser import HTMLParser
from itertools import pairwise

import pytest
from babel.messages import Message
from django.conf import settings
from django.test import Client
from django.utils import translation
from django.utils.translation.trans_real import TranslationCatalog

from games import display
from games.table import Mode, Viewer
from tests.bones.tables import after, keep, opened, table_at
from tests.bones.test_whole_games import recorded_games
from tests.games import playing
from tests.games.remote import Socket, create_game
from tests.study.finishing import begin, finish

messages = runpy.run_path(str(settings.ASSETS_DIR / "scripts" / "messages"))
LANGUAGES = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
in_each_language = pytest.mark.parametrize("language", LANGUAGES)

# Attributes that a program reads, rather than a person.
MACHINE_READ = re.compile(
    r"href|action|src|id|class|min|max|width|height|points|viewbox|r|[cd]?[xy][12]?"
    r"|data-(credits|version|total|face|slot|box|move)"
)


@pytest.fixture(scope="module")
def source():
    return messages["source_messages"]()


@in_each_language
def test_every_message_in_the_source_has_a_sound_translation(source, language):
    catalog = messages["merged"](language, source)
    assert list(messages["faults"](catalog)) == [], "Run scripts/messages."


@in_each_language
def test_the_compiled_catalogue_is_up_to_date(source, language):
    stored = messages["po_file"](language).with_suffix(".mo").read_bytes()
    fresh = messages["compiled"](messages["merged"](language, source)) == stored
    assert fresh, "Run scripts/messages."


def test_no_message_hides_in_an_f_string_where_python_3_11_cannot_find_it(source):
    places = {place for message in source for place, _line in message.locations}
    inside = re.compile(r"""\bf"[^"\n]*\{[^"}\n]*(\b_|gettext\w*)\('""")
    files = (settings.ASSETS_DIR / place for place in places if place.endswith(".py"))
    assert [file for file in files if inside.search(file.read_text("utf-8"))] == []


def test_messages_are_found_in_every_kind_of_file(source):
    places = {place for message in source for place, _line in message.locations}
    assert places >= {
        "accounts/forms.py",
        "games/rules/bones.py",
        "templates/home.html",
        "templates/credits/mail/receipt_subject.txt",
        "templates/tables/bones.jinja",
    }


@pytest.mark.parametrize(
    ("message", "fault"),
    [
        (Message("Roll", ""), "untranslated"),
        (Message(("%(n)d die", "%(n)d dice"), ("%(n)d dé", "")), "untranslated"),
        (Message("Roll", "Lancer", flags=["fuzzy"]), "fuzzy"),
        (Message("Game %(id)s", "Partie %(n)s"), "placeholders differ"),
        (Message("Game %(id)s", "Partie"), "placeholders differ"),
        (Message("%(n)s%%", "%(n)s %"), "placeholders differ"),
        (Message("From {file}", "De {fichier}"), "placeholders differ"),
        (Message("<b>Roll</b>", "<b>Lancer"), "HTML tags differ"),
        (Message("“Roll”", '"Lancer"'), "has a straight quote or an angle bracket"),
        (Message("<b>%(a)s</b> %(b)d", "%(b)d <b>%(a)s</b>"), None),
    ],
)
def test_a_faulty_translation_is_named(message, fault):
    assert messages["fault"](message) == fault


@pytest.mark.parametrize(
    ("language", "mistake"), [("fr", r"\w'\w| [:;!?»]|« |[^\W\d][;!?]"), ("ro", "[şţŞŢãÃ]")]
)
def test_each_language_keeps_its_typography(source, language, mistake):
    catalog = messages["merged"](language, source)
    texts = ["|".join(m.string) if m.pluralizable else m.string for m in catalog if m.id]
    assert [text for text in texts if re.search(mistake, text)] == []


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("fr", ["0 crédit", "1 crédit", "2 crédits", "20 crédits", "101 crédits"]),
        ("ro", ["0 credite", "1 credit", "2 credite", "20 de credite", "101 credite"]),
    ],
)
def test_plurals_follow_the_language(language, expected):
    with translation.override(language):
        assert expected == [
            translation.ngettext("%(credits)s credit", "%(credits)s credits", n) % {"credits": n}
            for n in (0, 1, 2, 20, 101)
        ]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("asked", "language", "words"),
    [
        ("fr-CA,fr;q=0.9,en;q=0.8", "fr", "JOUER LA DÉMO"),
        ("de,ro;q=0.5", "ro", "JOACĂ UN DEMO"),
        ("de", "en", "PLAY DEMO GAME"),
    ],
)
def test_a_page_follows_the_browsers_language(client, asked, language, words):
    page = client.get("/", headers={"Accept-Language": asked}).text
    assert f'<html lang="{language}"' in page
    assert words in page


@pytest.mark.django_db
def test_the_switch_overrules_the_browser_and_stays_on_the_page():
    client = Client(headers={"Accept-Language": "fr"})
    switch = re.search(r'action="([^"]+)" aria-label="Langue"', client.get("/terms/").text)[1]
    answer = client.post(switch, {"language": "ro", "next": "/terms/"}, follow=True)
    assert "Folosind site-ul, accepți acești termeni." in answer.text
    assert "JOACĂ UN DEMO" in client.get("/").text


class MachineRead(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found += [(tag, *pair) for pair in attributes if MACHINE_READ.fullmatch(pair[0])]


@pytest.fixture
def missed(monkeypatch):
    """The messages that were asked for and that no catalogue, Django's included, has."""
    found, look_up = set(), TranslationCatalog.get
    own_names = {name for _code, name in settings.LANGUAGES}

    def get(catalog, key, default=None):
        answer = look_up(catalog, key, default)
        text = key[0] if isinstance(key, tuple) else key
        if answer is default and translation.get_language() in LANGUAGES:
            found.update({text} - own_names)
        return answer

    monkeypatch.setattr(TranslationCatalog, "get", get)
    return found


@pytest.mark.slow
def test_pages_change_their_words_but_not_the_numbers_that_programs_read(
    make_user, missed, monkeypatch
):
    monkeypatch.setattr("games.views.study.PATIENCE_SECONDS", 120)
    ana = make_user("ANA", credits=12_345)
    client = playing.client_of(ana)
    for game_id, kind in ((123_456, "yams"), (123_457, "bones")):
        finish(begin(kind, ana, "Zoë", id=game_id))
    paths = [
        f"/games/{game_id}/{page}"
        for game_id in (123_456, 123_457)
        for page in ("", "local/", "replay/", "review/", "check/", "chat/")
    ]
    paths += ["/", "/games/", "/profile/", "/credits/buy/", "/lemon/", "/lemon/daily/", "/bones/"]
    paths += ["/quick/daily/"]
    for path in paths:
        english = client.get(path)
        assert english.status_code == 200, path
        for language in LANGUAGES:
            page = client.get(path, headers={"Accept-Language": language}).text
            assert f'<html lang="{language}"' in page
            assert MachineRead(page).found == MachineRead(english.text).found, (language, path)
            if path == "/profile/":
                assert "data-credits>12345<" in page
            if path.endswith(("replay/", "review/")):
                assert "<polyline" in page
    assert missed == set()


@pytest.mark.slow
@in_each_language
def test_form_errors_from_django_and_allauth_are_translated(make_user, missed, language):
    visitor, member = Client(), playing.client_of(make_user("ANNABELLE"))
    fields = ["username", "name", "email", "login", "password", "oldpassword", "players"]
    fields += ["password1", "password2"]
    forms = [(visitor, f"/accounts/{page}/") for page in ("signup", "login", "password/reset")]
    forms += [(member, f"/accounts/{page}/") for page in ("email", "password/change")]
    forms += [(member, "/profile/name/"), (member, "/profile/delete/")]
    for client, path in forms:
        pages = [
            client.post(path, dict.fromkeys(fields, typed), headers={"Accept-Language": language})
            for typed in ("", "1234", "annabelle", "a\0", "x" * 5000)
        ]
        assert "errorlist" in pages[0].text, path
    assert missed == set()


def test_each_player_at_a_live_table_reads_their_own_language(site):
    ana, bob = site.make_user("ANA"), site.make_user("BOB")
    game = create_game(site, ana, bob)
    hers = Socket.at_table(site, game, ana, query="?language=fr")
    his = Socket.at_table(site, game, bob, query="?language=ro")
    assert his.move(playing.ROLL)["text"] == "ANA este la rând."
    assert hers.move(playing.keep(0))["text"] == "Lancez d’abord les dés."
    hers.move(playing.ROLL)
    assert "Gardez des dés" in hers.parts["status"]
    his.reach(1)
    assert "Aruncarea 1/3" in his.parts["status"]
    for socket, other in ((hers, "Aruncă"), (his, "Lancer")):
        assert other not in "".join(socket.parts.values())

    for count in range(1, 6):
        move = playing.keep(*range(count))
        hers.send({"type": "move", "id": f"k{count}", "version": count, "move": move})
        for socket in (hers, his):
            socket.reach(count + 1)
            assert socket.parts["dice"].count('aria-pressed="true"') == count
            assert len(socket.last_text.encode()) < 2000
    hers.close(), his.close()


def bytes_sent(before, position, language):
    old, new = (
        display.draw_parts(display.View(table_at(each), Viewer(Mode.LOCAL, 0), language))
        for each in (before, position)
    )
    message = display.update_message(table_at(position), display.changed_parts(old, new), 998)
    return len(json.dumps(message, separators=(",", ":"), ensure_ascii=False).encode())


@pytest.mark.slow
@in_each_language
def test_a_kept_die_in_bones_sends_under_2_kb(language):
    steps = [step for game in recorded_games() for step in pairwise(game) if step[1].round.kept]
    for total in (0, 440, 450, 455, 540, 545):
        for throw in ("11155", "12345", "11111"):
            kept = [after(throw, keep(*range(count)), ana=opened(total)) for count in range(6)]
            steps += [*pairwise(kept), *pairwise(reversed(kept))]
    assert max(bytes_sent(*step, language) for step in steps) < 2000
