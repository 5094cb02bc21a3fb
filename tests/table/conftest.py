from tests.games.conftest import ana, bob, cleo, game

__all__ = ["ana", "bob", "cleo", "game"]
