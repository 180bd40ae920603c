"""The record format, in and out. docs/developers/records.md describes it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.engine.action_format import action_to_json, read_action
from games.engine.actions import Action, Attack, Roll
from games.engine.board import Board
from games.engine.board_format import read_board
from games.engine.dice import SECRET_BYTES, ScriptedDice, dice_hash, die_at
from games.engine.errors import BadRecord, Malformed, Refusal
from games.engine.events import Event
from games.engine.fields import (
    decode_text,
    is_overfull,
    parse_json,
    read_list,
    read_number,
    read_object,
    read_text,
    read_word,
    shown,
)
from games.engine.rules import read_rules, rules_versions
from games.engine.setup import new_game
from games.engine.state import State
from games.engine.text import printable_name
from games.engine.turn import apply
from languages.formats import number
from languages.messages import Message

FORMAT = 1
MAX_RECORD_BYTES = 10 * 1024 * 1024
MAX_RECORD_ACTIONS = 50_000
_MAX_PLAYER_NAME = 200


@dataclass(frozen=True)
class Record:
    """A record whose heading has been checked. Its actions are checked as they are replayed."""

    players: tuple[str, ...]
    start: State
    actions: Sequence[object]
    dice_seed: bytes | None = None
    heading: Mapping[str, object] = field(default_factory=dict)  # as given, unknown keys too


class Step(NamedTuple):
    seat: int
    action: Action
    dice: list[int]
    events: list[Event]
    state: State  # after the action


def parse_record(raw: bytes, maps: Mapping[str, Board]) -> Record:
    """Reads a record's file, or raises BadRecord. It may name one of `maps` by id."""
    if len(raw) > MAX_RECORD_BYTES:
        raise BadRecord("A record can be at most {size} MB.", size=MAX_RECORD_BYTES // 2**20)
    try:
        if is_overfull(text := decode_text(raw)):
            raise Malformed(
                "A record can have at most {most} actions. This file holds far more than that.",
                most=number(MAX_RECORD_ACTIONS),
            )
        return read_record(parse_json(text), maps)
    except Malformed as error:
        raise BadRecord(error.reason) from None


def read_record(value: object, maps: Mapping[str, Board]) -> Record:
    try:
        return _read_heading(read_object(value, Message("A record")), maps)
    except Refusal as error:
        raise BadRecord(error.reason) from None


def replay(record: Record) -> Iterator[Step]:
    """Plays the record's actions one by one.

    Raises BadRecord on reaching an action that is malformed, illegal or has wrong dice.
    """
    state, dice_drawn = record.start, 0
    for index, entry in enumerate(record.actions):
        try:
            step = _play(state, read_object(entry, Message("An action")))
            if record.dice_seed is not None:
                _check_dice(record.dice_seed, dice_drawn, step.dice)
        except Refusal as error:
            raise BadRecord(error.reason, index) from None
        state, dice_drawn = step.state, dice_drawn + len(step.dice)
        yield step


def final_state(record: Record) -> State:
    state = record.start
    for step in replay(record):
        state = step.state
    return state


def entry_to_json(seat: int, action: Action, dice: Sequence[int]) -> dict[str, Any]:
    """One of a record's `actions`."""
    entry = {"seat": seat, **action_to_json(action)}
    return {**entry, "dice": list(dice)} if isinstance(action, Roll | Attack) else entry


def _read_heading(data: dict[str, Any], maps: Mapping[str, Board]) -> Record:
    _read_version(data.get("format"), "format", [FORMAT])
    version = _read_version(data.get("rules_version", 1), "rules_version", rules_versions())
    actions = read_list(data.get("actions"), Message('The record\'s "actions"'))
    if len(actions) > MAX_RECORD_ACTIONS:
        raise Malformed(
            "A record can have at most {most} actions.", most=number(MAX_RECORD_ACTIONS)
        )
    names = read_list(data.get("players"), Message('The record\'s "players"'))
    if isinstance(data.get("map"), dict):
        board = read_board(data["map"])
    else:
        board = maps[
            read_word(data.get("map"), Message("The map, unless it is given whole,"), maps)
        ]
    start = new_game(board, len(names), read_rules(data.get("house_rules"), version))
    players = tuple(
        printable_name(read_text(name, Message("A player's name"), _MAX_PLAYER_NAME))
        for name in names
    )
    return Record(players, start, actions, _read_seed(data), data)


def _read_version(value: object, key: str, known: list[int]) -> int:
    if value is None:
        raise Malformed('This isn\'t a game record: it has no "{key}".', key=key)
    if isinstance(value, bool) or value not in known:
        raise Malformed(
            'The record\'s "{key}" is {value}; only {versions} can be read here.',
            key=key,
            value=shown(value),
            versions=known,
        )
    return next(each for each in known if each == value)


def _read_seed(data: dict[str, Any]) -> bytes | None:
    if data.get("dice_seed") is None:
        return None
    try:
        seed = bytes.fromhex(data["dice_seed"])
    except (TypeError, ValueError):
        seed = b""
    if len(seed) != SECRET_BYTES:
        raise Malformed('"dice_seed" must be {length} hexadecimal digits.', length=SECRET_BYTES * 2)
    if str(data.get("dice_hash")).lower() != dice_hash(seed):
        raise Malformed('The dice check fails: "dice_hash" isn\'t the SHA-256 of "dice_seed".')
    return seed


def _play(state: State, entry: dict[str, Any]) -> Step:
    seat = read_number(entry.get("seat"), Message("The seat"), 0, len(state.hands) - 1)
    action = read_action(entry)
    thrown = [
        read_number(die, Message("A die"), 1, 6)
        for die in read_list(entry.get("dice", []), '"dice"')
    ]
    dice = ScriptedDice(thrown)
    state, events = apply(state, seat, action, dice)
    if dice.unused:
        raise Malformed("More dice are given for this action than it throws.")
    return Step(seat, action, thrown, events, state)


def _check_dice(seed: bytes, first: int, dice: list[int]) -> None:
    for index, die in enumerate(dice, start=first):
        if die != (due := die_at(seed, index)):
            raise Malformed(
                "The dice check fails: the secret gives a {due} here, not a {die}.",
                due=due,
                die=die,
            )
