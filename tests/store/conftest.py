from tests.play.conftest import clock  # noqa: F401
