from tests.games.remote import Socket, create_game
from tests.support.programs import wait_until


def test_a_table_that_cannot_be_loaded_does_not_stop_the_other_tables_beats(start_site):
    site = start_site(tracebacks_expected=True)
    ana, bob = site.make_user("ANA"), site.make_user("BOB")
    broken, sound = create_game(site, ana, bob), create_game(site, ana, bob)
    sockets = [Socket.at_table(site, broken, ana), Socket.at_table(site, sound, bob)]
    sockets[0].until("chat")
    site.shell(f"Game.objects.filter(pk={broken}).update(state='damaged', revision=99)")
    wait_until(lambda: "Traceback" in site.log(), "the damage to be met")
    site.shell(f"Game.objects.filter(pk={sound}).update(chat_revision=7)")
    assert sockets[1].until("beat", where=lambda beat: beat["chat"])["chat"] == 7
    for socket in sockets:
        socket.close()
