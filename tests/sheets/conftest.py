from tests.circles.conftest import ana, bob, cleo, family  # noqa: F401
