import pytest
from django.template import Context, Template

from chat import conversation, unread
from chat.models import REACTIONS, Message
from games.models import Game
from games.seats import blocks
from games.table import Actor, Mode
from games.table.refusals import NotAllowed
from tests.games.playing import client_of, new_game
from tests.games.remote import Socket, create_game

CLAP = "👏"


@pytest.fixture
def table(make_user):
    users = [make_user(name) for name in ("ANA", "BOB", "CLEO")]
    return new_game(*users), *users


def say(game, user, text):
    key = f"key{Message.objects.count()}"
    conversation.post(game, Actor(Mode.LIVE, user.pk), key, conversation.clean_text(text))


def marked_at_table(game, user):
    return client_of(user).get(f"/games/{game}/live/").content.decode().count(' unread"')


@pytest.mark.postgres_too
def test_each_user_has_their_own_count_until_they_read(table):
    game, ana, bob, cleo = table
    say(game, ana, "One"), say(game, ana, "Two"), say(game, bob, "Three")
    assert [unread.counts(user.pk, [game]) for user in (ana, bob, cleo)] == [
        {game: n} for n in (1, 2, 3)
    ]
    unread.mark_read(game, Actor(Mode.LIVE, cleo.pk), 2)
    unread.mark_read(game, Actor(Mode.LIVE, cleo.pk), 1)
    assert (unread.counts(cleo.pk, [game]), marked_at_table(game, cleo)) == ({game: 1}, 1)
    assert (unread.counts(bob.pk, [game]), marked_at_table(game, bob)) == ({game: 2}, 2)
    client_of(bob).get(f"/games/{game}/chat/?up_to=999")
    assert unread.counts(bob.pk, [game]) == {}
    say(game, ana, "Four")
    assert unread.counts(bob.pk, [game]) == {game: 1}


def test_reactions_and_blocked_or_removed_lines_are_never_unread(table):
    game, ana, bob, cleo = table
    blocks.block(bob, ana)
    say(game, ana, "Rude"), say(game, cleo, CLAP), say(game, cleo, "Sorry")
    conversation.remove(Message.objects.filter(text="Sorry"))
    assert (unread.counts(bob.pk, [game]), marked_at_table(game, bob)) == ({}, 0)
    assert unread.counts(cleo.pk, [game]) == {game: 1}


def test_chat_from_before_reading_was_noted_counts_as_read(table):
    game, ana, bob, _ = table
    Message.objects.create(game_id=game, number=1, author=ana, key="old", text="Last year")
    Game.objects.update(chat_revision=1)
    assert (unread.counts(bob.pk, [game]), marked_at_table(game, bob)) == ({}, 0)
    say(game, ana, "Today")
    assert (unread.counts(bob.pk, [game]), marked_at_table(game, bob)) == ({game: 1}, 1)


def test_one_query_counts_for_any_number_of_games(table, django_assert_num_queries):
    first, ana, bob, _ = table
    second, third = new_game(ana, bob), new_game(ana, bob)
    say(first, ana, "Hello"), say(second, ana, "Hello"), say(third, ana, "Hello")
    page = Template("{% load chat %}{% unread_games user ids as unread %}{{ unread|length }}")
    with django_assert_num_queries(1):
        assert page.render(Context({"user": bob, "ids": [first, third]})) == "2"


def test_reactions_and_messages_share_one_limit(table):
    game, ana, *_ = table
    for number in range(conversation.MESSAGES_PER_WINDOW):
        say(game, ana, [*REACTIONS][number % len(REACTIONS)])
    Message.objects.update(sent_at="2100-01-01T00:00Z")
    for text in (CLAP, "Hello"):
        with pytest.raises(NotAllowed, match="Too many messages"):
            say(game, ana, text)


def test_a_socket_marks_what_was_read_but_not_what_is_yet_to_come(site):
    ana, bob = site.make_user("ANA"), site.make_user("BOB")
    game = create_game(site, ana, bob)
    lobby = Socket(site, "/ws/games/", site.session_key(bob))
    hers, his = Socket.at_table(site, game, ana), Socket.at_table(site, game, bob)
    lobby.until("changed"), his.until("chat")
    hers.say("One")
    assert "seat-0 unread" in his.until("chat")["html"]
    lobby.until("changed")
    for nonsense in ("1", None, True, -1, 1.5):
        assert "not the number" in his.ask({"type": "chat-read", "number": nonsense})["text"]
    his.send({"type": "chat-read", "number": 10**12})
    his.send({"type": "chat-sync"})
    assert "unread" not in his.until("chat")["html"]
    hers.say("Two")
    assert (
        site.shell(f"from chat.unread import counts; print(counts({bob.id}, [{game}]))")
        == f"{{{game}: 1}}"
    )
