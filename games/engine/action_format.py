"""Actions to and from the JSON of records and the API, less `seat` and `dice`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.engine import actions
from games.engine.actions import PIECE_KINDS, Action
from games.engine.board_format import MAX_NAME_LENGTH
from games.engine.cards import RESOURCES, cards_to_json, read_cards
from games.engine.fields import Subject, read_list, read_number, read_object, read_text, read_word
from languages.messages import Message


class _Shape(NamedTuple):
    read: Callable[[object, Subject], Any]
    write: Callable[[Any], Any] = lambda value: value


def _read_level(value: object, what: Subject) -> int:
    return read_number(value, what, 0, 2)


def _read_levels(value: object, what: Subject) -> tuple[int, ...]:
    levels = read_list(value, what)
    # A cargo can hold thousands, so whole numbers are checked once for each that differs.
    plain = set(map(type, levels)) == {int}
    for level in dict.fromkeys(levels) if plain else levels:
        _read_level(level, Message("An army's level"))
    return tuple(sorted(levels))


_ISLAND = _Shape(lambda value, what: read_text(value, what, MAX_NAME_LENGTH))
_RESOURCE = _Shape(lambda value, what: read_word(value, what, RESOURCES))
_PIECE = _Shape(lambda value, what: read_word(value, what, PIECE_KINDS))
_SEAT = _Shape(lambda value, what: read_number(value, what, 0, 3))
_LEVEL = _Shape(_read_level)
_LEVELS = _Shape(_read_levels, list)
_CARDS = _Shape(read_cards, cards_to_json)

# The JSON keys of each action, in the order of its class's fields.
_FORMS: dict[str, tuple[type[Action], dict[str, _Shape]]] = {
    "place_castle": (actions.PlaceCastle, {"island": _ISLAND}),
    "roll": (actions.Roll, {}),
    "pick_wild": (actions.PickWild, {"resource": _RESOURCE}),
    "build": (actions.Build, {"piece": _PIECE, "island": _ISLAND}),
    "upgrade": (actions.Upgrade, {"island": _ISLAND, "army": _LEVEL}),
    "sail": (actions.Sail, {"from": _ISLAND, "to": _ISLAND, "armies": _LEVELS}),
    "bank_trade": (actions.BankTrade, {"give": _RESOURCE, "get": _RESOURCE}),
    "begin_combat": (actions.BeginCombat, {}),
    "attack": (actions.Attack, {"from": _ISLAND, "to": _ISLAND, "army": _LEVEL}),
    "end_turn": (actions.EndTurn, {}),
    "trade": (actions.Trade, {"with": _SEAT, "give": _CARDS, "get": _CARDS}),
    "resign": (actions.Resign, {}),
}
_NAMES = {kind: name for name, (kind, _) in _FORMS.items()}
_FIELDS = {
    # Translators: Both are English words in a file, as in '"island" in build'.
    (name, key): Message('"{key}" in {action}', key=key, action=name)
    for name, (_, shapes) in _FORMS.items()
    for key in shapes
}


def read_action(value: object) -> Action:
    """An action from its JSON. Unknown keys are ignored, `seat` and `dice` among them."""
    data = {"armies": [], **read_object(value, Message("An action"))}
    name = read_word(data.get("do"), Message('An action\'s "do"'), _FORMS)
    kind, shapes = _FORMS[name]
    return kind(*(shape.read(data.get(key), _FIELDS[name, key]) for key, shape in shapes.items()))


def action_to_json(action: Action) -> dict[str, Any]:
    name = _NAMES[type(action)]
    data = {"do": name}
    for (key, shape), field in zip(_FORMS[name][1].items(), action.__match_args__, strict=True):
        data[key] = shape.write(getattr(action, field))
    return data
