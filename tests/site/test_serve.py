"""`domination serve` with nothing configured: SQLite, no Redis, mail in files."""

import os
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api_game import ApiGame
from tests.support.following import address_of, follower
from tests.support.programs import free_port, is_listening, wait_for


def children_of(process):
    found = subprocess.run(["pgrep", "-P", str(process.pid)], capture_output=True, text=True)
    return [int(pid) for pid in found.stdout.split()]


def test_twenty_players_move_at_once_and_all_is_there_after_a_restart(new_site):
    site = new_site().start(from_nothing=True)
    assert site.url in site.log
    tokens = site.make_players(*(f"player{n}" for n in range(21)))
    against_bot = ApiGame(site, tokens[20:], bots=["easy"])

    def play(n):
        game = ApiGame(site, [tokens[n], tokens[(n + 1) % 20]], seed=n)
        game.play(6)
        return game

    with ThreadPoolExecutor(20) as pool:
        games = list(pool.map(play, range(20)))
    for _ in range(4):
        wait_for(against_bot.next_move, "the bot to move")
        against_bot.play(1)
    wait_for(lambda: list((site.data / "mail").glob("*.eml")), "a mail")
    wait_for(lambda: f"    {site.url}/" in site.log, "its link on the console")
    key = (site.data / "secret_key").read_text()

    address = address_of(site, games[0].id)
    pages = [follower(site, address).hold() for _ in range(2)]
    pages += [follower(site, address) for _ in range(50)]  # far more than it has threads
    for page in pages[2:]:
        page.values = pages[0].values
        page.ask()
    idle = follower(site, address)
    idle.ask()
    idle.answer()

    assert site.stop() == 0
    assert {page.answer()["pause"] for page in pages} == {2000}
    assert "SIGKILL" not in site.log
    assert not is_listening(site.port)
    assert "locked" not in site.log
    assert "Traceback" not in site.log

    site.start()
    assert (site.data / "secret_key").read_text() == key
    assert [game.view["version"] for game in games] == [game.look()["version"] for game in games]
    page = follower(site, address).hold()
    games[0].play(1)
    assert int(page.answer()["values"]["game"]) > int(idle.values["game"])
    site.manage("verify_games")


def test_a_process_that_dies_is_replaced_and_none_outlives_the_command(new_site):
    site = new_site().start()
    serve = site.processes["serve"]
    first = children_of(serve)
    assert len(first) == 2
    for pid in first:
        os.kill(pid, signal.SIGKILL)
    wait_for(lambda: len(set(children_of(serve)) - set(first)) == 2, "new processes")
    site.wait_until_healthy()

    serve.kill()
    wait_for(lambda: not is_listening(site.port), "the port to be given up")


@pytest.mark.parametrize("mail", [{}, {"EMAIL_URL": f"file://{__file__}/no-folder-fits-here"}])
def test_a_public_site_is_not_served_with_nowhere_for_its_mail(new_site, mail):
    site = new_site(SITE_URL="https://games.example.org", **mail)
    result = site.run("serve", "--port", str(free_port()))
    assert (result.returncode, "EMAIL_URL" in result.stderr) == (1, True)
    assert not (site.data / "domination.sqlite3").exists()


def test_https_behind_a_proxy(new_site, tmp_path):
    site = new_site(SITE_URL="https://games.example.org", EMAIL_URL=f"file://{tmp_path}/my%20mail")
    site.start("--only", "web")
    host = {"Host": "games.example.org"}
    proxied = host | {"X-Forwarded-Proto": "https"}
    site.make_players("ann", password="correct horse battery")

    assert site.request("/", headers=host).headers["Location"] == "https://games.example.org/"
    assert site.request("/", headers=proxied | {"Host": "other.example.org"}).status == 400
    form = site.request("/accounts/login/", headers=proxied)
    assert form.headers["Strict-Transport-Security"] == "max-age=31536000"
    cookie = form.headers["Set-Cookie"].split(";")[0].strip()

    def sign_in(password, address, name="ann"):
        body = f"login={name}&password={password}&csrfmiddlewaretoken={cookie.split('=')[1]}"
        headers = {"Cookie": cookie, "Origin": "https://games.example.org"}
        headers |= {"Content-Type": "application/x-www-form-urlencoded", "X-Forwarded-For": address}
        return site.request("/accounts/login/", body.encode(), proxied | headers)

    # One visitor's failures use up that visitor's limit, not the proxy's.
    assert any(sign_in("", "192.0.2.1").status == 429 for _ in range(100))
    signed_in = sign_in("correct+horse+battery", "192.0.2.2")
    assert signed_in.status == 302
    (session,) = [c for c in signed_in.headers.get_all("Set-Cookie") if "sessionid" in c]
    assert "Secure" in session

    too_large = site.request("/api/v1/games", b" " * 30_000_000, proxied)
    assert (too_large.status, list(too_large.json())) == (413, ["error"])

    printed = site.shell(
        "from accounts.mail.account_mail import queue_account_mail as queue;"
        "from games.notices.email.sending import send_due;"
        "queue('login_code', 'ann@example.org', {'code': 'SECRET'}); send_due()"
    )
    [mail] = (tmp_path / "my mail").glob("*.eml")
    assert ("SECRET" in mail.read_text(), "SECRET" in printed) == (True, False)


@pytest.mark.parametrize(
    ("variables", "arguments", "named"),
    [
        ({"EMAIL_URL": "mail.example.org"}, [], "EMAIL_URL"),
        ({"WEB_CONCURRENCY": "many"}, [], "WEB_CONCURRENCY"),
        ({"DATABASE_URL": "postgresql://127.0.0.1:{port}/nothing"}, [], "DATABASE_URL"),
        ({}, ["--data", f"{os.devnull}/impossible"], "DOMINATION_DATA"),
        ({}, ["--only", "worker"], "REDIS_URL"),
        ({}, ["--port", "{port}"], "--port"),
    ],
)
def test_the_start_stops_and_names_what_is_wrong(new_site, variables, arguments, named):
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        result = new_site().run(
            *("serve", "--port", str(free_port())),
            *(argument.format(port=port) for argument in arguments),
            **{name: value.format(port=port) for name, value in variables.items()},
        )
    assert result.returncode == 1
    assert named in result.stderr
    assert "Traceback" not in result.stderr
