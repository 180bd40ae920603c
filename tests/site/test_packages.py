"""The site, installed with pip and run far from the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.site.smoke import assert_serves_pages_and_moves
from tests.support.programs import ROOT, require


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture
def repository(tmp_path):
    """What a clone would hold if the work in this checkout were committed."""
    git, copy = require("git"), tmp_path / "repository"
    names = run(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(git, "init", "--quiet", cwd=copy)
    run(git, "add", "--all", cwd=copy)
    run(git, *author, "commit", "--quiet", "--no-gpg-sign", "--message", "All", cwd=copy)
    return copy


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_serves_the_whole_site(source, repository, tmp_path, new_site):
    if source == "wheel":
        run(
            sys.executable,
            "-m",
            "hatchling",
            "build",
            "-t",
            "wheel",
            "-d",
            tmp_path,
            cwd=repository,
        )
        (package,) = tmp_path.glob("*.whl")
    else:
        package = f"git+{repository.as_uri()}"
    # The dependencies are borrowed from this environment, so that the test needs no network.
    # A folder named in a .pth file has its own .pth files ignored, which hides the checkout.
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    run(home / "bin/python", "-m", "pip", "install", "--no-index", "--no-build-isolation", package)
    shutil.rmtree(repository)

    site = new_site(home / "bin/domination").start()
    assert Path(site.shell("import games; print(games.__file__)").strip()).is_relative_to(home)
    assert_serves_pages_and_moves(site)
    assert site.stop() == 0
