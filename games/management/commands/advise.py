"""`advise`: prints a bot's next action for each record that it is given."""

import json
import random
import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

from django.core.management.base import BaseCommand, CommandParser

from games.bots import LEVELS, choose
from games.engine.action_format import action_to_json
from games.engine.errors import BadRecord
from games.engine.records import MAX_RECORD_BYTES, final_state, parse_record
from games.maps import built_in_maps


class Command(BaseCommand):
    help = "For each record on a line of standard input, prints a bot's action. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bot", required=True, choices=LEVELS)
        parser.add_argument("--seed", type=int, help="the same seed gives the same answers")

    def handle(self, *args: Any, **options: Any) -> None:
        for line in _lines(sys.stdin.buffer):
            self.stdout.write(json.dumps(_advice(line, options["bot"], options["seed"])))
            self.stdout.flush()


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Yields the lines. Of one that is too long, only enough is kept to have it refused."""
    while line := stream.readline(MAX_RECORD_BYTES + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_RECORD_BYTES)


def _advice(line: bytes, level: str, seed: int | None) -> dict[str, Any]:
    try:
        state = final_state(parse_record(line, built_in_maps()))
    except BadRecord as error:
        return {"error": error.message, "action": error.action}
    if state.seat is None:
        return {"error": "The game is over.", "action": None}
    return {"seat": state.seat, **action_to_json(choose(level, state, random.Random(seed)))}
