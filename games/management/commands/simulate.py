"""`simulate`: plays bots against each other."""

import json
import random
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.bots import LEVELS
from games.bots.matches import LAST_ROUND, RANDOM, Tally, chooser
from games.engine.board import Board
from games.engine.errors import Refusal
from games.engine.rules import PACES, STANDARD_RULES
from games.engine.setup import new_game
from games.maps import DEFAULT_MAP, built_in_maps
from games.maps.reading import read_map_at

_LEVELS = (*LEVELS, RANDOM)


class Command(BaseCommand):
    help = f"Plays bots against each other, up to round {LAST_ROUND}. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--games", type=int, required=True, metavar="N")
        parser.add_argument(
            "--bots",
            required=True,
            metavar="LEVEL,LEVEL,...",
            help=f"a level for each seat, of {', '.join(_LEVELS)}",
        )
        parser.add_argument("--map", default=DEFAULT_MAP, metavar="ID_OR_FILE")
        parser.add_argument(
            "--rolls",
            type=int,
            choices=PACES,
            default=1,
            metavar="N",
            help="in a turn: " + ", ".join(f"{rolls} ({pace})" for rolls, pace in PACES.items()),
        )
        parser.add_argument("--seed", type=int, help="the same seed gives the same games")
        parser.add_argument(
            "--rotate", action="store_true", help="move the bots on by one seat after each game"
        )
        parser.add_argument("--json", action="store_true", help="print one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        levels = [level.strip().lower() for level in options["bots"].split(",")]
        if unknown := [level for level in levels if level not in _LEVELS]:
            raise CommandError(f"{unknown[0]!r} is no level. Choose from {', '.join(_LEVELS)}.")
        if options["games"] < 1:
            raise CommandError("--games must be 1 or more.")
        rules = STANDARD_RULES.at_pace(options["rolls"])
        try:
            start = new_game(_board(options["map"]), len(levels), rules)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        seed = random.randrange(10**6) if options["seed"] is None else options["seed"]
        tally = Tally(start, [chooser(level) for level in levels], seed, options["rotate"])
        # With disable=None the bar shows only on a terminal.
        for _ in tqdm(range(options["games"]), unit="game", disable=None, leave=False):
            tally.play_game()
        summary = {"map": start.board.id, "rolls": rules.rolls, "bots": levels, "seed": seed}
        summary |= tally.summary()
        self.stdout.write(
            json.dumps(summary) if options["json"] else _in_words(summary, options["rotate"])
        )


def _board(id_or_file: str) -> Board:
    maps = built_in_maps()
    if id_or_file in maps:
        return maps[id_or_file]
    try:
        return read_map_at(Path(id_or_file))
    except Refusal as refusal:
        if refusal.code == "unreadable":
            raise CommandError(f"{refusal} The built-in maps are {', '.join(maps)}.") from None
        raise


def _in_words(summary: dict[str, Any], rotated: bool) -> str:
    levels = summary["bots"]
    counts = [
        (f"seat {seat}" if rotated else f"seat {seat} ({levels[seat]})", wins)
        for seat, wins in enumerate(summary["wins_by_seat"])
    ]
    if rotated:
        counts += zip(levels, summary["wins_by_bot"], strict=True)
    counts.append(("unfinished", summary["unfinished"]))
    games = f"{PACES[summary['rolls']]} games" if summary["rolls"] > 1 else "Games"
    return "\n".join(
        [
            f"{games} on {summary['map']}, with seed {summary['seed']}: {summary['games']:,}",
            *(f"  {label:<18}{n:>7,}{n / summary['games']:>8.1%}" for label, n in counts),
            f"{summary['mean_rounds']} rounds a game; "
            f"{summary['actions_per_cpu_second']:,} actions per CPU second",
        ]
    )
