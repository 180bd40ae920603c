"""`replay`: checks records, and tells their games in words."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from django.core.management.base import BaseCommand, CommandParser

from games.engine.errors import BadRecord
from games.engine.position import position_to_json
from games.engine.records import Record, final_state, replay
from games.history.records import RecordEnding, read_ending
from games.management.record_files import read_record_file, refusal_of
from games.narration import Narrator
from languages.formats import listed


class Command(BaseCommand):
    help = "Checks game records against the rules and their dice, and tells each game in words."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print only the last position")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        show = self._show_position if options["json"] else self._tell
        refused = [path for path in files if not show(path)]
        if refused:
            raise SystemExit(1)

    def _show_position(self, path: Path) -> bool:
        try:
            self.stdout.write(json.dumps(position_to_json(final_state(read_record_file(path)))))
        except BadRecord as error:
            self.stdout.write(json.dumps({"error": error.message, "action": error.action}))
            return False
        return True

    def _tell(self, path: Path) -> bool:
        try:
            for line in _story(read_record_file(path)):
                self.stdout.write(line)
        except BadRecord as error:
            self.stdout.write(refusal_of(path, error))
            return False
        return True


def _story(record: Record) -> Iterator[str]:
    state, dice = record.start, 0
    narrator = Narrator(state.board, record.players, **_ending_of(record))
    yield f"{listed(record.players)} on {state.board.name}"
    for step, given in zip(replay(record), record.actions, strict=True):
        by = str(cast(dict[str, Any], given).get("by"))
        yield from (f"  {sentence}" for sentence in narrator.sentences(step.events, by))
        if step.state.round != state.round:
            yield f"Round {step.state.round}"
        state, dice = step.state, dice + len(step.dice)
    if state.seat is not None:
        yield f"The record stops here, with {record.players[state.seat]} to move."
    if record.dice_seed:
        yield f"The dice check holds: the secret fits its hash and gives all {dice} dice."


def _ending_of(record: Record) -> RecordEnding:
    """Reads how the game ended, from the sound part of a record that may be damaged."""
    sound, state = 0, record.start
    with suppress(BadRecord):
        for step in replay(record):
            sound, state = sound + 1, step.state
    return read_ending(record.heading, record.actions[:sound], len(record.players), state.winner)
