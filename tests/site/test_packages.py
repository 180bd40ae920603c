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

OF_THE_INSTALLATION = ("RECORD", "direct_url.json")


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


def install(package, home, *options):
    """Into a new environment. Gives the contents of the files that the site's packages got."""
    # The dependencies are borrowed from this environment, so that the test needs no network.
    # A folder named in a .pth file has its own .pth files ignored, which hides the checkout.
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = [home / "bin/python", "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    run(*pip, *options, package)
    return {
        path.relative_to(packages): path.read_bytes()
        for path in packages.rglob("*")
        if path.is_file() and path.suffix != ".pyc" and path.name not in OF_THE_INSTALLATION
    }


def test_a_wheel_and_git_install_the_same_and_it_serves_the_site(repository, tmp_path, new_site):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=repository)
    (wheel,) = tmp_path.glob("*.whl")
    home = tmp_path / "venv"
    from_git = install(f"git+{repository.as_uri()}", tmp_path / "other", "--no-compile")
    assert install(wheel, home) == from_git
    shutil.rmtree(repository)

    site = new_site(home / "bin/domination", PATH=str(home / "bin")).start()  # so, no gettext
    assert Path(site.shell("import games; print(games.__file__)").strip()).is_relative_to(home)
    assert_serves_pages_and_moves(site)
    assert site.stop() == 0
