"""Reads the record files that are named on the command line."""

from pathlib import Path

from games.engine.errors import BadRecord
from games.engine.records import MAX_RECORD_BYTES, Record, parse_record
from games.maps import built_in_maps


def read_record_file(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            return parse_record(file.read(MAX_RECORD_BYTES + 1), built_in_maps())
    except OSError as error:
        why = f"The file can't be read: {error.strerror}."
        raise BadRecord(why) from None


def refusal_of(path: Path, error: BadRecord) -> str:
    where = "" if error.action is None else f" at action {error.action} (counting from 0)"
    return f"{path} is refused{where}: {error.message}"
