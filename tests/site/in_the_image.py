"""The built image, run as compose.yaml says. Only `scripts/test-image` runs this file."""

import json
import os
import secrets
import shutil
import signal
import subprocess
from collections import namedtuple
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest

from tests.site.smoke import assert_serves_pages_and_moves
from tests.support.api_game import ApiGame
from tests.support.programs import ROOT, wait_for
from tests.support.servers import Postgres, Redis
from tests.support.site import Site
from tests.support.smtp import Smtp, links_in

IMAGE = "domination"
ROLES = ("web", "worker", "beat")
SITE_URL = "https://games.example.org"
PASSWORD = "p@ss/w$rd"  # with all that a URL or Compose might mangle

Process = namedtuple("Process", "id user")


def output(*command):
    return subprocess.check_output(command, text=True).strip()


def files_of(container):
    return Path(output("buildah", "mount", container))


def processes_of(container):
    """The oldest first, without the one by which buildah starts the command."""
    root, found = files_of(container), []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has just ended
            command = (process / "cmdline").read_text()
            if root.samefile(process / "root") and not command.startswith("buildah"):
                found.append(Process(int(process.name), process.stat().st_uid))
    return sorted(found)


def compose_services(folder, **settings):
    """What Compose makes of compose.yaml, and of .env.example with these lines added."""
    shutil.copy(ROOT / "compose.yaml", folder)
    added = "".join(f"{name}={value}\n" for name, value in settings.items())
    (folder / ".env").write_text((ROOT / ".env.example").read_text() + added)
    command = [*os.environ["COMPOSE"].split(), "config", "--format", "json"]
    bare = {name: os.environ[name] for name in ("PATH", "HOME")}  # others would outrank .env
    printed = subprocess.check_output(command, cwd=folder, env=bare, text=True)
    return json.loads(printed.replace("$$", "$"))["services"]


def add_owner(postgres, settings):
    """As PostgreSQL's image does: a user, their database, and no way in but their password."""
    user, password = settings["POSTGRES_USER"], settings["POSTGRES_PASSWORD"]
    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        connection.execute(f"CREATE ROLE {user} SUPERUSER LOGIN PASSWORD '{password}'")
        connection.execute(f"CREATE DATABASE {user} OWNER {user}")
        (rules,) = connection.execute("SHOW hba_file").fetchone()
        Path(rules).write_text("host all all all scram-sha-256\n")
        connection.execute("SELECT pg_reload_conf()")


class Containers(Site):
    """A container for each role. Commands run in web's, and requests come as from the proxy."""

    def __init__(self, folder, services):
        super().__init__(folder)
        self.services = services
        self.port = services["web"]["ports"][0]["target"]
        hosts = [f"--add-host={name}:127.0.0.1" for name in services]
        for name in services:
            if "build" in services[name]:
                output("buildah", "from", "--pull-never", "--name", name, *hosts, IMAGE)
        self.command = [*self.inside("web"), "domination"]

    def inside(self, role):
        service = self.services[role]
        options = [f"--env={name}={text}" for name, text in service.get("environment", {}).items()]
        options += [f"--user={service['user']}"] if "user" in service else []
        for volume in service.get("volumes", ()):
            assert volume["type"] == "bind"
            Path(volume["source"]).mkdir(exist_ok=True)  # Docker too makes it as root
            options.append(f"--volume={volume['source']}:{volume['target']}")
        return ["buildah", "run", *options, role, "--"]

    def up(self, role):
        for name, need in self.services[role].get("depends_on", {}).items():
            if need["condition"] == "service_completed_successfully":
                output(*self.inside(name), *self.services[name]["command"])
        self.spawn(role, [*self.inside(role), *self.services[role]["command"]])

    def stop(self, name):
        os.kill(processes_of(name)[0].id, signal.SIGTERM)  # buildah would pass on a kill instead
        return self.processes[name].wait(10)  # as long as Docker waits

    def is_healthy(self, role):
        image = json.loads(output("buildah", "inspect", "--type=image", IMAGE))
        _, *check = image["Docker"]["config"]["Healthcheck"]["Test"]
        return subprocess.run([*self.inside(role), *check], capture_output=True).returncode == 0

    def request(self, path, body=None, headers=None):
        proxy = {"Host": SITE_URL.removeprefix("https://"), "X-Forwarded-Proto": "https"}
        return super().request(path, body, proxy | {"X-Forwarded-For": "::1"} | (headers or {}))


@pytest.fixture
def smtp():
    with Smtp(login=("games", "pa$sword")) as server:
        yield server


@pytest.fixture
def site(tmp_path, smtp):
    services = compose_services(
        tmp_path,
        SECRET_KEY=secrets.token_hex(32),
        POSTGRES_PASSWORD=f"'{PASSWORD}'",
        EMAIL_URL=smtp.url.replace("%24", "$"),
    )
    postgres, redis = Postgres(), Redis()
    postgres.port, redis.port = 5432, 6379
    with postgres, redis, Containers(tmp_path, services) as site:
        add_owner(postgres, services["postgres"]["environment"])
        yield site
        print(site.log)


def test_the_image_plays_a_turn_to_its_mail(site, smtp):
    assert not list(files_of("web").rglob("secret_key")), "every site would have this key"
    assert not any(map(site.is_healthy, ROLES))

    for role in ROLES:
        site.up(role)
    site.wait_until_healthy("web")
    assert_serves_pages_and_moves(site)

    game = ApiGame(site, site.make_players("cat", "dan"))
    game.next_move()
    first = game.tokens[0]
    while game.next_move() and game.tokens[0] == first:
        game.play(1)
    name = game.view["seats"][game.view["your_seat"]]
    mail = smtp.wait_for(f"{name}@example.org", "your turn")
    assert any(link.startswith(SITE_URL) for link in links_in(mail))

    # Until it has this file, a container's check would pass by asking web, on the shared network.
    alive = [files_of(role) / "tmp/alive" for role in ("worker", "beat")]
    wait_for(lambda: all(map(Path.exists, alive)), "the worker and beat to be alive")
    assert all(map(site.is_healthy, ROLES))
    assert {process.user for role in ROLES for process in processes_of(role)} == {999}

    (backups,) = (Path(volume["source"]) for volume in site.services["web"]["volumes"])
    wait_for(lambda: list(backups.glob("*.backup")), "a backup outside the container")

    assert [site.stop(role) for role in ROLES] == [0, 0, 0]
    os.utime(alive[0], (0, 0))
    assert not site.is_healthy("worker")
