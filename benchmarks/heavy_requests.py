"""The dearest requests that each route can be sent. Import this once Django is set up."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from string import Formatter
from typing import Any, NamedTuple

from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.heavy_site import PASSWORD, HeavySite
from games.engine.board_format import board_to_json
from games.engine.records import MAX_RECORD_BYTES
from games.following.questions import game_address
from games.history.logs import GameLog
from games.history.playing_on import MAX_ENTRIES_COPIED
from games.history.summaries import keep_index
from games.lessons.practice_views import signer
from games.models import RecordPart
from games.store.boards import board_of
from games.store.table import load_table
from games.table.focus import PURCHASE_KINDS, SHEETS
from tests.support import big

_big: Any = big
_Body = dict[str, Any]

_QUERIES = {
    "games/{game_id}/": [
        *("", "island=i011", "island=i091", "island=i101", "island=i002&boat=i001"),
        *(f"show={sheet}" for sheet in (*SHEETS, *PURCHASE_KINDS)),
    ],
    "games/{game_id}/log/": ["", "page=20", "page=200"],
    "games/{game_id}/replay/": ["step=4999", "step=49999"],
    "games/{game_id}/picture.png": ["", "seq=4999"],
    "records/{record_id}/picture.png": ["step=4999", "step=49999"],
    "records/{record_id}/": ["step=4999", "step=49900", "step=49999"],
    "api/v1/games": ["limit=100", "limit=100&status=open", "limit=100&status=finished"],
    "api/v1/history": ["limit=100"],
}
_ACTIONS = [{"do": "end_turn"}, {"do": "resign"}, {"do": "sail", "from": "i001", "to": "i011"}]


class Try(NamedTuple):
    route: str
    about: str
    method: str
    path: str
    signed_in: bool
    body: Callable[[], _Body] = dict  # made only when it is sent
    prepare: Callable[[], object] = dict  # done before it, and not measured


def tries(route: str, site: HeavySite) -> Iterator[Try]:
    """The requests to send.

    Raises LookupError for a route that has a part which the site gives no value for.
    """
    names = [name for _, name, _, _ in Formatter().parse(route) if name]
    known: dict[str, dict[str, Any]] = {
        **site.arguments,
        "game_id": {about: pk for about, (pk, _) in site.games.items()},
    }
    if unknown := set(names) - set(known):
        raise LookupError(f"/{route} is left out: heavy_site.py has no {', '.join(unknown)}.")
    for chosen in product(*(known[name].items() for name in names)):
        values = {name: value for name, (_, value) in zip(names, chosen, strict=True)}
        about, path = " ".join(filter(None, dict(chosen))), "/" + route.format(**values)
        if route.endswith("/try/{moves}/"):
            path = _ended_try(path.removesuffix("x/"))
        version = dict(site.games.values()).get(str(values.get("game_id")), 0)
        queries = _QUERIES.get(route, [""])
        if route == "changes/":
            queries = [
                game_address(game_id).partition("?")[2] for game_id, _ in site.games.values()
            ]
        for query in queries:
            yield Try(route, f"{about} {query}".strip(), "GET", f"{path}?{query}", True)
        yield Try(route, f"{about} visitor".strip(), "GET", f"{path}?{queries[-1]}", False)
        if about == "longest" and route.endswith(("{game_id}/replay/", "{game_id}/story/")):
            index = partial(_index, values["game_id"])
            yield Try(route, "longest, indexed", "GET", f"{path}?step=49999", True, prepare=index)
        for what, body in _bodies(route, version, site).items():
            method = "PUT" if route.endswith(("/orders", "/plan")) else "POST"
            yield Try(route, f"{about} {what}".strip(), method, path, True, body)
        if route.startswith("accounts/"):
            yield Try(route, "visitor", "POST", path, False, _bodies(route, 0, site)[""])


def _bodies(route: str, version: int, site: HeavySite) -> dict[str, Callable[[], _Body]]:
    """One body has what most routes need. Those that can take something dear get that too."""
    usual: _Body = {"version": version, "give": {"wood": 1}, "get": {"brick": 1}}
    if not route.startswith("api/"):
        usual = {
            **dict.fromkeys(["password", "oldpassword", "proof"], PASSWORD),
            **dict.fromkeys(["text", "notes", "reason"], "word " * 99),
            **dict.fromkeys(["give_wood", "get_brick", "days", "shared", "muted", "roll"], 1),
            "version": version,
            "login": "red",
            "option": "pause",
            "withdraw": site.arguments["offer_id"][""],
        }

    def each(field: str, values: list[Any], **more: Any) -> dict[str, Callable[[], _Body]]:
        return {str(one)[:24]: partial(dict, usual, **more, **{field: one}) for one in values}

    match route:
        case "games/{game_id}/move/":
            return each("move", [json.dumps([action]) for action in _ACTIONS])
        case "api/v1/games/{game_id}/actions":
            return each("action", _ACTIONS)
        case "games/{game_id}/plan/":
            return each("plan", ["fill", "play_now"])
        case "games/{game_id}/play-on/":
            return each("step", [MAX_ENTRIES_COPIED, 49_000], seat=0, level="hard")
        case "games/new/":
            options = {"seats": 2, "turn_minutes": 60, "access": "open", "player_2": "hard"}
            return each("map", [site.arguments["key"]["densest"]], **options)
        case "games/{game_id}/settings/":
            return each("map", [site.arguments["key"]["densest"]], seats=2, turn_minutes=60)
        case "games/{game_id}/host/":
            return each("do", ["add_bot"], level="hard")
        case "games/{game_id}/invite/":
            return each("name", ["dara@example.org"])
        case "api/v1/games/{game_id}/invitations":
            return each("to", [["dara@example.org"]])
        case "staff/games/{game_id}/act/":
            return each("do", ["rebuild_game", "abandon_game"])
        case "staff/players/{user_id}/act/":
            return each("do", ["suspend", "remove_name"])
        case "api/v1/games":
            return {
                "map to lay out": lambda: {"seats": 2, "bots": ["hard"], "map": _unplaced_map()},
                "refused": lambda: {"seats": 2, "turn_hours": 0, "map": _unplaced_map()},
            }
        case "api/v1/tournaments":
            return each("name", ["Spring"], seats=2)
        case "maps/":
            return {"map to lay out": lambda: {"file": _file(_unplaced_map())}}
        case "records/":
            return {
                "most armies": lambda: {"record": _file(_record(site, "most armies"))},
                "filler": lambda: {
                    "record": _file({"actions": [[]] * (MAX_RECORD_BYTES // 3 - 9)})
                },
            }
    return {"": usual.copy}


def _ended_try(home: str) -> str:
    """The address of a try that is over, and so is judged."""
    return f"{home}{signer(home).sign_object([[{'do': 'end_turn'}]])}/"


def _index(game_id: str) -> None:
    """As the requests do that only show their progress."""
    while keep_index(GameLog(load_table(game_id))):
        pass
    board_of.cache_clear()


def _record(site: HeavySite, about: str) -> _Body:
    """Read back from its upload, since to play it again would take longer than the request."""
    parts = RecordPart.objects.filter(record=str(site.arguments["record_id"][about]))
    actions = [action for part in parts.order_by("number") for action in part.actions]
    return {**_big.big_record(0), "actions": actions}


def _unplaced_map() -> _Body:
    data = board_to_json(_big.big_board())
    for island in data["islands"]:
        del island["x"], island["y"]
    return data


def _file(value: object) -> SimpleUploadedFile:
    return SimpleUploadedFile("big.json", json.dumps(value, separators=(",", ":")).encode())
