"""Throwaway nginx, Caddy, PgBouncer and TLS Redis on loopback."""

import os
import re
import signal
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from domination_site.supervisor import end_with_parent
from tests.support.programs import ROOT, free_port, is_listening, require, wait_for


def make_certificate(folder: Path) -> tuple[Path, Path]:
    """A certificate for `localhost` that is its own authority, and its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    options += " -addext subjectAltName=DNS:localhost"
    command = [require("openssl"), *options.split(), "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key


def documented(start: str) -> str:
    """The block in docs/operators/deploying.md that starts so."""
    text = (ROOT / "docs/operators/deploying.md").read_text()
    (block,) = re.findall(rf"^```\w*\n({re.escape(start)}.*?)^```", text, re.DOTALL | re.MULTILINE)
    return str(block)


def _swap(text: str, old: str, new: str) -> str:
    assert old in text
    return text.replace(old, new)


@contextmanager
def _running(folder: Path, port: int, command: Sequence[str | Path]) -> Iterator[None]:
    log = folder / f"{port}.log"
    with log.open("w") as file:
        process = subprocess.Popen(
            command,
            env={"HOME": str(folder)},
            cwd=folder,
            stdout=file,
            stderr=file,
            start_new_session=True,
            preexec_fn=end_with_parent,
        )
    try:
        wait_for(lambda: process.poll() is not None or is_listening(port), f"{command[0]} to start")
        assert process.poll() is None, log.read_text()
        yield
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def nginx(folder: Path, port: int, site_port: int, location: str = "") -> Iterator[Path]:
    """Serves https://localhost:PORT, and gives the certificate to trust."""
    certificate, key = make_certificate(folder)
    location = _swap(location or documented("location /"), ":8000", f":{site_port}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; error_log stderr;
        {"user root;" if os.geteuid() == 0 else ""}
        events {{}}
        http {{
            access_log off;
            {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{
                listen 127.0.0.1:{port} ssl;
                ssl_certificate {certificate}; ssl_certificate_key {key};
                {location}
            }}
        }}""")
    with _running(
        folder, port, [require("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"]
    ):
        yield certificate


@contextmanager
def caddy(folder: Path, port: int, site_port: int) -> Iterator[Path]:
    """As `nginx`. It has no admin endpoint, asks for no certificate and installs none."""
    certificate, key = make_certificate(folder)
    site = _swap(
        _swap((ROOT / "deploy/Caddyfile").read_text(), ":8000", f":{site_port}"),
        "games.example.org {",
        f"https://localhost:{port} {{\nbind 127.0.0.1\ntls {certificate} {key}",
    )
    options = "admin off\nauto_https off\nskip_install_trust\nocsp_stapling off"
    (folder / "Caddyfile").write_text(f"{{\n{options}\n}}\n{site}")
    with _running(folder, port, [require("caddy"), "run", "--config", "Caddyfile"]):
        yield certificate


@contextmanager
def pgbouncer(folder: Path, postgres_port: int, mode: str) -> Iterator[int]:
    """Gives its port. It takes its connections in turn, as a busy one would."""
    port = free_port()
    lines = [
        "[databases]",
        f"* = host=127.0.0.1 port={postgres_port} user=postgres",
        "[pgbouncer]",
        *("listen_addr = 127.0.0.1", f"listen_port = {port}", "unix_socket_dir ="),
        *("auth_type = any", f"pool_mode = {mode}", "server_round_robin = 1"),
        "user = nobody" if os.geteuid() == 0 else "",  # it refuses to run as root
    ]
    (folder / "pgbouncer.ini").write_text("\n".join(lines))
    with _running(folder, port, [require("pgbouncer"), "pgbouncer.ini"]):
        yield port


@contextmanager
def tls_redis(folder: Path) -> Iterator[tuple[int, Path]]:
    """Gives its port and its certificate."""
    certificate, key = make_certificate(folder)
    port = free_port()
    options = ["--bind", "127.0.0.1", "--port", "0", "--tls-port", str(port), "--save", ""]
    options += ["--tls-cert-file", str(certificate), "--tls-key-file", str(key)]
    with _running(folder, port, [require("redis-server"), *options, "--tls-auth-clients", "no"]):
        yield port, certificate
