"""A line in a sentence, leaving out the sailing and bank trades that only serve it."""

from collections import Counter

from games._review.lines import Line
from games.engine.actions import Action, Attack, Build, PickWild, Sail, Upgrade
from games.engine.building import PIECE_NAMES
from games.engine.cards import listed
from games.engine.state import State

_PLURALS = {"boat": "boats", "army": "armies"}


def advice_for(state: State, line: Line) -> str:
    parts = [f"take {each.resource}" for each in line.actions if isinstance(each, PickWild)]
    if bought := purchases(state, line):
        parts.append(f"build {listed(bought)}")
    if upgrades := sum(isinstance(action, Upgrade) for action in line.actions):
        parts.append("upgrade an army" if upgrades == 1 else f"buy {upgrades} upgrades")
    parts += [
        f"attack {name_of(state, each.target)}" for each in line.actions if isinstance(each, Attack)
    ]
    if not isinstance(line.actions[-1], Attack):
        parts += _last_voyages(state, line)
        if not parts:
            parts = ["stop attacking" if state.phase == "combat" else "keep the cards"]
            return f"{parts[0].capitalize()} and end the turn."
    sentence = ", then ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
    return f"{sentence[0].upper()}{sentence[1:]}."


def purchases(state: State, line: Line) -> list[str]:
    """As in "a city on Cinder". A village that becomes a city at once isn't told apart."""
    builds = Counter(action for action in line.actions if isinstance(action, Build))
    return [
        f"{pieces(build.piece, count)} on {name_of(state, build.island)}"
        for build, count in builds.items()
        if build.piece != "village" or Build("city", build.island) not in builds
    ]


def pieces(piece: str, count: int) -> str:
    names: dict[str, str] = {str(kind): name for kind, name in PIECE_NAMES.items()}
    return names[piece] if count == 1 else f"{count} {_PLURALS.get(piece, f'{piece}s')}"


def name_of(state: State, island: str) -> str:
    return state.board.islands[island].name


def _last_voyages(state: State, line: Line) -> list[str]:
    """Where the sailing after the last purchase or attack leaves boats and armies."""
    tail: list[Action] = []
    for action in line.actions[:-1]:
        tail = [*tail, action] if isinstance(action, Sail) else []
    ends = dict.fromkeys(action.target for action in tail if isinstance(action, Sail))
    posts = []
    for island in ends:
        if (held := line.last.islands.get(island)) and (held.armies or held.boats):
            what = pieces("army", len(held.armies)) if held.armies else pieces("boat", held.boats)
            posts.append(f"{what} on {name_of(state, island)}")
    return [f"leave {listed(posts)}"] if posts else []
