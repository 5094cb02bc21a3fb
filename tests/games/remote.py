"""Games and sockets on a running site."""

import json
import secrets
import time

from websockets.sync.client import connect


def create_game(site, owner, *names, kind="yams", **options):
    return int(
        site.shell(f"""
            from tests.games.playing import new_game
            owner = User.objects.get(username={str(owner)!r})
            print(new_game(owner, *{list(map(str, names))!r}, kind={kind!r}, **{options!r}))
        """)
    )


def finish_yams(site, game_id, *users, turns=10_000):
    site.shell(f"""
        from tests.games.playing import finish_yams
        users = [User.objects.get(username=name) for name in {list(map(str, users))!r}]
        finish_yams({game_id}, *users, turns={turns})
    """)


class Socket:
    """Speaks as a page does, and keeps the table as a page would show it."""

    def __init__(self, site, path, session="", origin=None):
        self.connection = connect(
            site.url.replace("http", "ws", 1) + path,
            origin=origin or site.url,
            additional_headers={"Cookie": f"sessionid={session}"},
            proxy=None,
        ).__enter__()
        self.parts = {}
        self.version = None
        self.last_text = ""

    @classmethod
    def at_table(cls, site, game_id, user, mode="live", session=None, query=""):
        socket = cls(site, f"/ws/games/{game_id}/{mode}/{query}", session or site.session_key(user))
        socket.until("table")
        return socket

    def send(self, message):
        self.connection.send(json.dumps(message))

    def until(self, *types, where=lambda message: True):
        deadline = time.monotonic() + 30
        while True:
            self.last_text = self.connection.recv(deadline - time.monotonic())
            message = json.loads(self.last_text)
            if message["type"] == "table":
                self.parts |= message["parts"]
                self.version = message["version"]
            if message["type"] in types and where(message):
                return message

    def reach(self, version):
        if self.version < version:
            self.until("table", where=lambda message: message["version"] >= version)

    def ask(self, message):
        """Sends a message under a new id, unless it has one, and returns the answer."""
        self.send({"id": secrets.token_hex(8)} | message)
        return self.until("done", "refused", "stop", "busy")

    def move(self, move, **fields):
        return self.ask({"type": "move", "move": move, "version": self.version} | fields)

    def say(self, text, **fields):
        return self.ask({"type": "chat", "text": text} | fields)

    def close(self):
        self.connection.close()
