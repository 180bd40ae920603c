"""How a record is laid out in a file."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

_LINES_A_PIECE = 1000
_NEXT = ",\n"
_dump = json.JSONEncoder(ensure_ascii=False).encode


def in_pieces(heading: dict[str, Any], actions: Iterable[object]) -> Iterator[bytes]:
    """JSON with an action to a line, and never more than a piece of it in memory."""
    top = "".join(f" {_dump(key)}: {_dump(value)},\n" for key, value in heading.items())
    yield f'{{\n{top} "actions": [\n'.encode()
    lines = (f"{_NEXT if place else ''}  {_dump(each)}" for place, each in enumerate(actions))
    while piece := "".join(islice(lines, _LINES_A_PIECE)):
        yield piece.encode()
    yield b"\n ]\n}\n"
