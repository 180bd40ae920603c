"""Reads the fields that the game page posts. It checks their shape, and not the rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.http import QueryDict

from games.engine.action_format import read_action
from games.engine.actions import Action, Sail
from games.engine.cards import RESOURCES, Cards
from games.engine.errors import Malformed
from games.engine.fields import parse_json, read_list
from languages.messages import Message

MAX_ACTIONS_A_STEP = 20  # a house price of nine cards twice over, all from the bank, and the piece
_MOST_ARMIES_CARRIED = 5000

_Posted = Mapping[str, Any]


def read_whole(data: _Posted, name: str, default: int | None = None, most: int = 2**31 - 1) -> int:
    # Not a Form: building one would cost a tenth of all that a move may.
    text = str(data.get(name, "")).strip()
    if not text and default is not None:
        return default
    if text.isascii() and text.isdigit() and len(text) <= 16 and int(text) <= most:
        return int(text)
    raise Malformed("The form was incomplete or had a number that can't be right. Try again.")


def read_step(data: _Posted) -> list[Action]:
    """`move` is a JSON list of actions. `voyage` is a sailing whose armies were picked apart."""
    text = str(data.get("move") or data.get("voyage") or "")
    if not text:
        raise Malformed("Choose a move first.")
    entries = read_list(parse_json(text), Message("A move"))
    if not 1 <= len(entries) <= MAX_ACTIONS_A_STEP:
        raise Malformed(
            Message(
                "A move is 1 to {count} action.",
                "A move is 1 to {count} actions.",
                count=MAX_ACTIONS_A_STEP,
            )
        )
    actions = [read_action(entry) for entry in entries]
    if not data.get("move") and isinstance(sail := actions[-1], Sail):
        counts = [_read_carried(data, f"carry{level}:{sail.source}") for level in range(3)]
        armies = tuple(level for level, count in enumerate(counts) for _ in range(count))
        actions[-1] = replace(sail, armies=armies)
    return actions


def _read_carried(data: _Posted, name: str) -> int:
    """A count, or a 1 from each army that was left ticked."""
    values = data.getlist(name) if isinstance(data, QueryDict) else [data.get(name, "")]
    total = sum(read_whole({name: value}, name, 0) for value in values)
    return read_whole({name: total}, name, most=_MOST_ARMIES_CARRIED)


def read_side(data: _Posted, side: str) -> Cards:
    return tuple(read_whole(data, f"{side}_{resource}", 0) for resource in RESOURCES)
