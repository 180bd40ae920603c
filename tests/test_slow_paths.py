from tests.support.programs import ROOT
from tests.support.speed import SLOW_PATHS


def test_no_slow_path_was_renamed():
    assert [path for path in SLOW_PATHS if not (ROOT / "tests" / path).exists()] == []
