import shutil

import pytest

from tests.release.describe import PACKAGES
from tests.support.programs import ROOT


@pytest.fixture
def copy(tmp_path):
    """Today's code, in which to plant breaks."""
    for name in (*PACKAGES, "docs", "templates"):
        shutil.copytree(ROOT / name, tmp_path / "code" / name)
    return tmp_path / "code"
