"""The Dockerfile and compose.yaml, as far as they can be tried without a Docker engine."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.release.stored import outdated_database
from tests.site.smoke import assert_serves_pages_and_moves
from tests.support.programs import ROOT, require, wait_for

DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
TOOLS = Path(sys.executable).parent


def instructions(name):
    return re.findall(rf"^{name} (.*)$", DOCKERFILE, re.MULTILINE)


@pytest.mark.parametrize(
    "command",
    [
        "hadolint Dockerfile",
        "check-jsonschema --builtin-schema compose-spec compose.yaml",
        "shellcheck .ci/run deploy/build deploy/start"
        " scripts/lock scripts/serve scripts/setup scripts/test scripts/test-oldest",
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


def test_the_images_steps_and_commands_give_a_working_site(postgres, redis, smtp, new_site):
    site = new_site(
        TOOLS / "python",
        "-m",
        "domination_site",
        DATABASE_URL=outdated_database(postgres),
        REDIS_URL=redis.url,
        EMAIL_URL=smtp.url,
        SECRET_KEY=secrets.token_hex(32),
        HOST="127.0.0.1",
    )
    app = site.folder  # stands for /app
    let_in = (ROOT / ".dockerignore").read_text().split()
    for line in instructions("COPY"):
        *sources, target = line.split()
        for source in sources:
            assert f"!{Path(source).parts[0]}" in let_in
            (app / target).mkdir(exist_ok=True)
            if (ROOT / source).is_dir():
                shutil.copytree(ROOT / source, app / target, dirs_exist_ok=True)
            else:
                shutil.copy(ROOT / source, app / target)

    # `scripts/setup` made the environment that runs this test, so that one is used again.
    assert instructions("RUN")[:2] == ["scripts/setup site", "deploy/build"]
    site.environment |= {
        "PATH": f"{TOOLS}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(app),
        "STATIC_ROOT": str(app / "static"),
        "PORT": str(site.port),
    }
    subprocess.run(["deploy/build"], cwd=app, env=site.environment, check=True)
    assert not site.data.exists(), "a secret key would be built into the image"

    def is_healthy(role):
        check = json.loads(instructions("HEALTHCHECK")[0].partition("CMD")[2])
        environment = site.environment | {"ALIVE_FILE": str(app / f"{role}-alive"), "PORT": "0"}
        environment |= {"PORT": str(site.port)} if role == "web" else {}
        return subprocess.run(check, cwd=app, env=environment, capture_output=True).returncode == 0

    roles = ("worker", "beat", "web")
    assert not any(map(is_healthy, roles))
    for role in roles:
        site.spawn(role, SERVICES[role]["command"], ALIVE_FILE=str(app / f"{role}-alive"))
    site.wait_until_healthy("web")
    assert_serves_pages_and_moves(site)
    assert smtp.wait_for("ann@example.org")
    wait_for(lambda: all(map(is_healthy, roles)), "the health checks to pass")
    assert [site.stop(role) for role in roles] == [0, 0, 0]
    os.utime(app / "worker-alive", (0, 0))
    assert not is_healthy("worker")
    assert not is_healthy("web")
