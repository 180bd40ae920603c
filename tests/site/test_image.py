"""The files that deploy the site. `scripts/test-image` builds and runs the image."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import ROOT, require

TOOLS = Path(sys.executable).parent


@pytest.mark.parametrize(
    "command",
    [
        "hadolint Dockerfile",
        "check-jsonschema --builtin-schema compose-spec compose.yaml",
        "shellcheck .ci/run deploy/build deploy/domination deploy/start scripts/lock scripts/serve"
        " scripts/setup scripts/test scripts/test-image scripts/test-oldest",
    ],
    ids=lambda command: command.split()[0],
)
def test_the_linter_finds_nothing(command, monkeypatch):
    monkeypatch.setenv("PATH", str(TOOLS), prepend=os.pathsep)
    program, *arguments = command.split()
    assert subprocess.run([require(program), *arguments], cwd=ROOT).returncode == 0


def test_a_container_does_not_start_without_its_settings(new_site):
    result = new_site(ROOT / "deploy/start").run("web")
    assert result.returncode == 1
    assert "SECRET_KEY is not set" in result.stderr
