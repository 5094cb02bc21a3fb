import pytest

from accounts.erasure import erase
from chat import conversation
from chat.models import Message, Report
from games.seats import ways_out
from games.table import Actor, Mode
from games.table.refusals import NoAccess, NotAllowed
from tests.games.playing import client_of, new_game, text_of
from tests.games.remote import Socket, create_game
from tests.games.test_sockets import post


@pytest.fixture
def table(make_user):
    ana, bob = make_user("ANA"), make_user("BOB")
    return new_game(ana, bob), ana, bob


def say(game, user, text, key=None):
    conversation.post(game, Actor(Mode.LIVE, user.pk), key or text, conversation.clean_text(text))


def test_a_message_is_there_after_a_reload_and_stays_text(table):
    game, ana, bob = table
    say(game, ana, "<script>美咲 🎲</script>")
    for page in ("live/", "chat/", "chat/1/report/"):
        html = client_of(bob).get(f"/games/{game}/{page}").content.decode()
        assert "&lt;script&gt;美咲 🎲&lt;/script&gt;" in html


def test_the_same_id_again_is_stored_once(table):
    game, ana, _ = table
    say(game, ana, "Hello"), say(game, ana, "Hello")
    assert Message.objects.count() == 1


@pytest.mark.postgres_too
def test_500_characters_of_any_script_fit(table):
    game, ana, _ = table
    say(game, ana, "🎲" * 500, key="a")
    assert len(Message.objects.get().text) == 500


@pytest.mark.parametrize(
    ("text", "cause"),
    [("x" * 501, "up to 500"), ("  ", "Type"), (5, "Type"), ("a\0", "not text"), ("\ud800", "not")],
    ids=range(5),
)
def test_what_is_no_message_is_refused(text, cause):
    with pytest.raises(NotAllowed, match=cause):
        conversation.clean_text(text)


def test_messages_are_rate_limited_for_each_user(table):
    game, ana, bob = table
    for number in range(conversation.MESSAGES_PER_WINDOW):
        say(game, ana, str(number))
    Message.objects.update(sent_at="2100-01-01T00:00Z")
    with pytest.raises(NotAllowed, match="Too many messages"):
        say(game, ana, "more")
    say(game, bob, "mine")
    Message.objects.update(sent_at="2020-01-01T00:00Z")
    say(game, ana, "more")


def test_only_those_with_a_seat_chat(table, make_user):
    with pytest.raises(NoAccess):
        say(table[0], make_user("CLEO"), "Hello")


def test_earlier_messages_come_in_pages(table, monkeypatch):
    game, ana, bob = table
    monkeypatch.setattr(conversation, "RECENT", 2)
    for word in ("alpha", "beta", "gamma"):
        say(game, ana, word)
    latest = text_of(client_of(bob).get(f"/games/{game}/chat/"))
    assert ("alpha" in latest, "?up_to=1" in latest) == (False, True)
    assert "alpha" in text_of(client_of(bob).get(f"/games/{game}/chat/?up_to=1"))


def test_a_report_keeps_a_copy_that_outlasts_the_game_and_can_block(table):
    game, ana, bob = table
    say(game, ana, "Rude")
    for _ in "12":
        client_of(bob).post(f"/games/{game}/chat/1/report/", {"block": "on"})
    assert "Rude" not in text_of(client_of(bob).get(f"/games/{game}/live/"))
    assert "Rude" in text_of(client_of(ana).get(f"/games/{game}/live/"))
    ways_out.delete(game, bob)
    assert not Message.objects.exists()
    assert list(Report.objects.values_list("author_name", "text")) == [("ANA", "Rude")]


def test_what_a_blocked_user_wrote_is_hidden_but_can_still_be_reported(table):
    game, ana, bob = table
    say(game, ana, "Rude")
    client = client_of(bob)
    client.get(f"/games/{game}/")
    client.post("/games/block/", {"username": "ANA"})
    history = text_of(client.get(f"/games/{game}/chat/"))
    assert ("Rude" in history, f"/games/{game}/chat/1/report/" in history) == (False, True)
    client.post(f"/games/{game}/chat/1/report/")
    assert Report.objects.get().text == "Rude"


@pytest.mark.parametrize("made_by_1_0", [False, True])
def test_a_report_never_points_at_a_newcomer_with_the_same_username(table, make_user, made_by_1_0):
    game, ana, bob = table
    say(game, ana, "Rude")
    client_of(bob).post(f"/games/{game}/chat/1/report/")
    if made_by_1_0:
        Report.objects.update(author=None)
    admin = client_of(make_user("ADMIN", is_staff=True, is_superuser=True))
    link = f'/admin/accounts/user/{ana.pk}/change/">ANA'
    assert f"{link}</a>" in text_of(admin.get("/admin/chat/report/"))
    erase(ana)
    make_user("ANA", email="newcomer@example.com")
    assert Report.objects.get().author_id == ana.pk
    assert f"{link} (account deleted)" in text_of(admin.get("/admin/chat/report/"))


def test_the_profile_blocks_and_unblocks_by_username(table):
    client = client_of(table[1])
    for name in ("ANA", "nobody", "\0"):
        assert "No other user" in text_of(
            client.post("/games/block/", {"username": name}, follow=True)
        )
    assert "Unblock" in text_of(client.post("/games/block/", {"username": " bob "}, follow=True))
    undone = client.post("/games/block/", {"username": "BOB", "undo": "yes"}, follow=True)
    assert "Unblock" not in text_of(undone)


def test_an_admin_removes_a_reported_message(table, make_user):
    game, ana, bob = table
    say(game, ana, "Rude")
    client_of(bob).post(f"/games/{game}/chat/1/report/")
    admin = client_of(make_user("ADMIN", is_staff=True, is_superuser=True))
    assert "Rude" in text_of(admin.get("/admin/chat/report/"))
    form = {"action": "remove_messages", "_selected_action": Report.objects.get().pk}
    assert "messages of ANA?" in text_of(admin.post("/admin/chat/report/", form))
    assert Message.objects.exists()
    form["post"] = "yes"
    admin.post("/admin/chat/report/", form)
    assert (Message.objects.exists(), Report.objects.get().handled) == (False, True)


def test_messages_blocks_and_removals_reach_open_tables(site):
    ana, bob = site.make_user("ANA"), site.make_user("BOB")
    admin = site.make_user("ADMIN", is_staff=True, is_superuser=True)
    game = create_game(site, ana, bob)
    hers, his = Socket.at_table(site, game, ana), Socket.at_table(site, game, bob)
    assert his.until("chat")["html"] == ""
    hers.say("First")
    assert "<bdi>First</bdi>" in his.until("chat")["html"]
    post(site, admin, "/admin/chat/message/1/delete/", post="yes")
    assert his.until("chat") == {"type": "chat", "revision": 2, "all": True, "html": ""}
    post(site, bob, "/games/block/", username="ANA")
    his.until("chat")
    hers.say("Second")
    assert his.until("chat") == {"type": "chat", "revision": 3, "all": False, "html": ""}
