"""Runs the `domination` command, which is also manage.py."""

import argparse
import atexit
import gc
import os
import sys

from django.core.management import execute_from_command_line

from domination_site import environment


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError("must be a number from 1 to 65535")
    return int(text)


def add_serve_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, default=8000, metavar="N", help="default: 8000")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--data", metavar="DIR", help="default: $DOMINATION_DATA, or ./data")
    parser.add_argument(
        "--only",
        choices=["web", "worker", "beat"],
        help="become this one process, for containers and service managers",
    )


def _export_serve_arguments() -> None:
    """Puts `serve`'s arguments into the environment, since Django reads settings first."""
    parser = argparse.ArgumentParser(prog="domination serve", add_help=False)
    add_serve_arguments(parser)
    options, _ = parser.parse_known_args(sys.argv[2:])
    if options.data:
        os.environ["DOMINATION_DATA"] = options.data
    os.environ["DOMINATION_DATA"] = folder = str(environment.data_dir())
    host = "127.0.0.1" if options.host == "0.0.0.0" or ":" in options.host else options.host
    defaults = {"SITE_URL": f"http://{host}:{options.port}", "STATIC_ROOT": f"{folder}/static"}
    for name, default in defaults.items():
        if not environment.text(name):
            os.environ[name] = default
    # gunicorn reads this one too, and dies of one that is empty or in quotes.
    if processes := environment.text("WEB_CONCURRENCY"):
        os.environ["WEB_CONCURRENCY"] = processes
    else:
        os.environ.pop("WEB_CONCURRENCY", None)


def main() -> None:
    # Looking for garbage took a fifth of each migration, and of each short command at its exit.
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "domination_site.settings")
    if sys.argv[1:2] == ["serve"]:
        _export_serve_arguments()
    execute_from_command_line(sys.argv)
