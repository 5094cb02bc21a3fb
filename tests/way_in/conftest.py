from tests.games.conftest import ana, bob, cleo, game  # noqa: F401
