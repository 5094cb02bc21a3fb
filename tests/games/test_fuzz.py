"""Whatever arrives in a move form or on a socket gets an answer, never a traceback."""

import json
import random

import pytest

from games.play.attempts import read_object
from games.rules.errors import MalformedMove
from tests.games.playing import ROLL, client_of, new_game
from tests.games.remote import Socket, create_game

ATOMS = [None, True, 0, 1, 4, -1, 1.5, 10**30, "", "any:N1", "\0", "\ud800", "%s", "<b>", "é" * 600]
MOVES = ["roll", "keep", "choose", "pass", "bank", "step"]


def junk(choices, depth=0):
    if depth < 2 and choices.random() < 0.3:
        items = [junk(choices, depth + 1) for _ in range(choices.randrange(3))]
        return choices.choice([items, {str(item)[:5]: item for item in items}])
    return choices.choice(ATOMS)


def nearly(choices, right):
    return right if choices.random() < 0.8 else junk(choices)


def nearly_a_move(choices):
    keys = choices.sample(["slots", "singles", "box", "to", "seat"], 3)
    move = {"move": nearly(choices, choices.choice(MOVES))} | {key: junk(choices) for key in keys}
    return nearly(choices, move)


@pytest.mark.slow
@pytest.mark.postgres_too
@pytest.mark.parametrize("kind", ["yams", "bones"])
def test_move_forms(ana, kind):
    client, choices, version = client_of(ana), random.Random(1), 0
    url = f"/games/{new_game(ana, 'Bo', kind=kind)}/local/"
    statuses = set()
    for number in range(150):
        form = {
            "move": json.dumps(nearly_a_move(choices)),
            "id": ascii(nearly(choices, number)),
            "version": ascii(nearly(choices, version)),
        }
        accept = choices.choice(["application/json"] * 4 + ["text/html"])
        response = client.post(url, form, headers={"Accept": accept})
        statuses.add(response.status_code)
        if accept == "application/json":
            version = response.json()[0]["version"]
    assert version > 0
    assert max(statuses) < 500


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 5000, "deeper than 8"),
        (" " * 20_000, "longer than 16384"),
        ('{"a": ' + "9" * 5000 + "}", "not a JSON object"),
        ("[]", "not a JSON object"),
    ],
)
def test_input_past_a_limit_is_refused_by_name(text, cause):
    with pytest.raises(MalformedMove, match=cause):
        read_object(text)


def test_brackets_inside_text_are_no_nesting():
    message = {"text": '\\"' + "[{" * 100}
    assert read_object(json.dumps(message)) == message


def test_socket_messages(site):
    ana, choices = site.make_user("ANA"), random.Random(2)
    socket = Socket.at_table(site, create_game(site, ana, "Bo"), ana)
    for raw in ("", "nonsense", "[" * 9000, b"\xff\x00"):
        socket.connection.send(raw)
        assert socket.until("refused")["text"]
    for number in range(300):
        socket.ask(
            {
                "type": nearly(choices, choices.choice(["move", "move", "chat"])),
                "id": nearly(choices, f"id{number}"),
                "version": nearly(choices, socket.version),
                "move": nearly_a_move(choices),
                "text": junk(choices),
            }
        )
    socket.move({"move": "pass", "to": 1})
    assert socket.move(ROLL, version=-1)["type"] == "refused"
    assert socket.version > 0
