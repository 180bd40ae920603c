"""`review`: prints a bot's opinion of recorded games."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.analysis import Answer, Review, advice_in, cost_a_turn, grade_of, reason_for, review
from games.engine.errors import BadRecord
from games.engine.records import Record
from games.management.record_files import read_record_file, refusal_of
from languages.formats import listed


class Command(BaseCommand):
    help = "Tells each player's luck and costliest turns in game records. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print a line for each record")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        refused = [path for path in files if not self._show(path, options["json"])]
        if refused:
            raise SystemExit(1)

    def _show(self, path: Path, as_json: bool) -> bool:
        try:
            record = read_record_file(path)
            found = review(record)
        except BadRecord as error:
            refusal = {"error": error.message, "action": error.action}
            self.stdout.write(json.dumps(refusal) if as_json else refusal_of(path, error))
            return False
        for mistake in found["mistakes"]:
            mistake["reason"] = reason_for(mistake)
            _word_advice(mistake)
        self.stdout.write(json.dumps(found) if as_json else "\n".join(_told(record, found)))
        self.stdout.flush()
        return True


def _word_advice(answer: Answer) -> None:
    answer["advice"] = advice_in(answer)
    for each in answer["then"]:
        _word_advice(each)


def _told(record: Record, found: Review) -> Iterator[str]:
    yield f"{listed(record.players)} on {record.start.board.name}"
    yield "A bot's opinion, in percentage points of the chance to win."
    if found["judged_from"]:
        yield f"The game is long, so it is judged from round {found['judged_from']} on."
    for name, seat in zip(record.players, found["seats"], strict=True):
        luck, cost = round(100 * seat["luck"]), 100 * cost_a_turn(seat)
        yield f"{name}: the dice gave {luck:+} in all, choices cost {cost:.1f} a turn"
        for mistake in seat["costliest"]:
            lost, where = mistake["lost"], f"Round {mistake['round']}, action {mistake['action']}"
            points, had = round(100 * lost), round(100 * mistake["chance"])
            yield f"  {where}: {grade_of(lost)}, {points} points of {had}"
            yield f"    Better: {mistake['advice']}"
            yield from _sequels(mistake, " " * 6)
            yield f"    {mistake['reason']}"


def _sequels(answer: Answer, indent: str) -> Iterator[str]:
    for each in answer["then"]:
        yield f"{indent}If it {'wins' if each['won'] else 'fails'}: {each['advice']}"
        yield from _sequels(each, f"{indent}  ")
