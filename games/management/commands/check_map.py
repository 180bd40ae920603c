"""`check_map`: reads a map file as the upload page would."""

import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine.board_format import board_to_json
from games.engine.errors import Refusal
from games.engine.setup import seat_counts
from games.maps.reading import DEFAULT_NAME, read_edition_at
from languages.formats import listed


class Command(BaseCommand):
    help = "Reads a map, JSON or CSV, as the upload page would. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help="print the map as JSON")
        parser.add_argument("--name", default=DEFAULT_NAME, help="for a file that gives none")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            board, _ = read_edition_at(options["file"], options["name"])
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        if options["json"]:
            self.stdout.write(json.dumps(board_to_json(board)))
            return
        players = listed([str(seats) for seats in seat_counts(board)]).replace(" and ", " or ")
        self.stdout.write(
            f"{board.name}: {len(board.islands)} islands and {len(board.lanes)} lanes, "
            f"for {players} players."
        )
        for one, other in board.diagonals:
            names = board.islands[one].name, board.islands[other].name
            self.stdout.write(f"Two players can start on {listed(names)}.")
