from tests.casual.conftest import clock

__all__ = ["clock"]
